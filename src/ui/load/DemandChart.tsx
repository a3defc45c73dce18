import { memo } from 'react';
import { groupBy } from '#models/collections.ts';
import { momentText, short, type LimitLine, type LoadPlot } from '#models/wording';
import { POLICY_DASHES, policyColour, type ChartSize } from '../charts/chart-style.ts';
import { Table } from '../controls/Table.tsx';
import { TimeChart, type Trace } from './TimeChart.tsx';

const styleOf = ({ policy, isToday }: LimitLine) =>
  policy
    ? { colour: policyColour(policy), dashes: POLICY_DASHES[policy] }
    : { colour: isToday ? 'var(--text)' : 'var(--good)', dashes: isToday ? '6 2' : '12 3 2 3' };

const SAME_HEIGHT = 0.005;

/** Lines that would hide each other are drawn as the first of them, under all their names. */
function distinctLines(all: LimitLine[]): LimitLine[] {
  const drawn = all.filter(({ cores }) => cores !== null);
  const firstAt = (line: LimitLine) =>
    drawn.find(({ cores }) => Math.abs((cores ?? 0) - (line.cores ?? 0)) <= SAME_HEIGHT * (cores ?? 0)) ??
    line;
  return [...groupBy(drawn, firstAt)].map(([first, alike]) => ({
    ...first,
    label: alike.map(({ label }) => label).join(', '),
  }));
}

export const DemandChart = memo(function DemandChart({ plot, ...size }: ChartSize & { plot: LoadPlot }) {
  const { axis, demand, demandToday, sized, limit } = plot;
  const lines = distinctLines(plot.lines);
  const isEverOver = limit.over.some(({ value }) => (value ?? 0) > 0);
  const legend = [
    { label: demandToday ? 'In the plan' : 'Demand', colour: 'var(--fill)' },
    ...(isEverOver ? [{ label: 'Over', colour: 'var(--bad)' }] : []),
    ...(demandToday ? [{ label: 'Demand today', colour: 'var(--muted)', line: {} }] : []),
    { label: sized.label, colour: 'var(--accent)', line: {} },
    ...lines.map((line) => ({
      label: line.label,
      colour: styleOf(line).colour,
      line: { dashes: styleOf(line).dashes },
    })),
  ];
  const level = (value: number | null, stroke: string, strokeDasharray?: string): Trace => ({
    points: [axis.from, axis.to].map((time) => ({ time, value })),
    stroke,
    strokeDasharray,
    strokeWidth: 1.5,
  });
  const traces: Trace[] = [
    { points: demand, from: 0, type: 'stepAfter', fill: 'var(--fill)', fillOpacity: 0.75 },
  ];
  if (isEverOver) {
    const from = demand.map(({ value }, at) => (value ?? 0) - (limit.over[at]?.value ?? 0));
    traces.push({ points: demand, from, type: 'stepAfter', fill: 'var(--bad)' });
  }
  if (demandToday) traces.push({ points: demandToday, type: 'stepAfter', stroke: 'var(--muted)' });
  traces.push(
    ...lines.toReversed().map((line) => level(line.cores, styleOf(line).colour, styleOf(line).dashes)),
    level(sized.cores, 'var(--accent)'),
  );
  return (
    <TimeChart
      label="Demand over time, against each limit"
      axis={axis}
      unit=""
      legend={legend}
      traces={traces}
      {...size}
    />
  );
});

export const DemandTable = ({ plot }: { plot: LoadPlot }) => (
  <Table
    label="Demand over time"
    head={['From', 'Highest demand, cores']}
    rows={plot.demand.map(({ time, value }) => [momentText(time), short(value)])}
  />
);
