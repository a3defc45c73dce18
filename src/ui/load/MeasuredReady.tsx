import { memo, useEffect, useState } from 'react';
import { narrowedTo, poolsById } from '#models/estate';
import { fixed, momentText, type MeasuredReadyPlot } from '#models/wording';
import type { ChartSize } from '../charts/chart-style.ts';
import { Table } from '../controls/Table.tsx';
import { removeCalibration } from '../edits/assumptions.ts';
import { editPool } from '../store/history.ts';
import { useStore } from '../store/store.ts';
import { TimeChart } from './TimeChart.tsx';
import { loadScheduler } from './use-load.ts';

export const MeasuredReadyChart = memo(function MeasuredReadyChart({
  plot,
  ...size
}: ChartSize & { plot: MeasuredReadyPlot }) {
  const legend = [
    { label: plot.labels.measured, colour: 'var(--muted)', line: {} },
    { label: plot.labels.modelled, colour: 'var(--accent)', line: { dashes: '4 2' } },
  ];
  const traces = [
    { points: plot.measured, stroke: 'var(--muted)' },
    { points: plot.modelled, stroke: 'var(--accent)', strokeDasharray: '4 2', strokeWidth: 1.5 },
  ];
  return <TimeChart label={plot.title} axis={plot.axis} unit="%" legend={legend} traces={traces} {...size} />;
});

export const MeasuredReadyTable = ({ plot }: { plot: MeasuredReadyPlot }) => (
  <Table
    label={plot.title}
    head={['From', `${plot.labels.measured}, %`, `${plot.labels.modelled}, %`]}
    rows={plot.measured.map(({ time, value }, at) => [
      momentText(time),
      fixed(value, 2),
      fixed(plot.modelled[at]?.value ?? null, 2),
    ])}
  />
);

const scheduler = loadScheduler();

export function CalibrationOffer({ plot, poolId }: { plot: MeasuredReadyPlot; poolId: string }) {
  const isCalibrated = useStore(
    ({ scenario }) => poolsById(scenario.pools).get(poolId)?.calibration?.ready?.history !== undefined,
  );
  const [outcome, setOutcome] = useState<{ text: string; isApplied: boolean } | 'running'>();
  useEffect(() => scheduler.cancel, []);
  function calibrate() {
    const scenario = narrowedTo(useStore.getState().scenario, { id: poolId });
    setOutcome('running');
    scheduler.submit({
      run: (jobs) => jobs.calibrate({ scenario, poolId }),
      onOutcome(result) {
        const { text, ready } =
          'output' in result ? result.output : { text: result.failure, ready: undefined };
        setOutcome({ text, isApplied: ready !== undefined });
        if (ready) editPool(poolId, (pool) => (pool.calibration = { ...pool.calibration, ready }));
      },
    });
  }
  const said =
    outcome === 'running'
      ? 'Calibrating…'
      : outcome?.isApplied === isCalibrated || !outcome?.isApplied
        ? outcome?.text
        : '';
  return (
    <div className="toolbar load-offer">
      <p>
        {plot.summary} {plot.unfit} <span role="status">{said}</span>
      </p>
      {isCalibrated ? (
        <button onClick={() => removeCalibration(poolId, 'ready')}>Remove calibration</button>
      ) : (
        !plot.unfit && <button onClick={calibrate}>Calibrate from this history</button>
      )}
    </div>
  );
}
