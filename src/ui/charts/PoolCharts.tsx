import { memo } from 'react';
import type { Pool, Scenario } from '#models';
import { capitalized } from '#models/explain/format.ts';
import { readyFrame, type readyPlot } from '#models/explain/ready-plot.ts';
import { limitName, wordsOf } from '#models/explain/words.ts';
import { contextOf } from '../store/families.ts';
import { useBackground, useSameContent } from '../store/use-background.ts';
import { useSelected, type Selected } from '../store/use-selected.ts';
import { engineWorker } from '../store/workers.ts';
import { ChartCard } from './ChartCard.tsx';
import { HostsChart, HostsTable } from './HostsChart.tsx';
import { ReadyChart, ReadyTable } from './ReadyChart.tsx';

type ReadyJob = Parameters<typeof readyPlot>;

const plotReady = (job: ReadyJob) => engineWorker('charts').readyPlot(...job);
const plotHosts = ({ scenario, pool }: { scenario: Scenario; pool: Pool }) =>
  engineWorker('charts').hostsPlot(scenario, pool);

/** The pool without what a chart varies itself, so that dragging that does not recompute the chart. */
function without(scenario: Scenario, pool: Pool, changes: Partial<Pool>) {
  const bare = { ...pool, ...changes, plan: { ...pool.plan, htPolicy: undefined } };
  const context = contextOf(scenario, pool).scenario;
  return {
    scenario: { ...context, pools: context.pools.map((each) => (each === pool ? bare : each)) },
    pool: bare,
  };
}

const Charts = memo(function Charts({ scenario, pool, sizing }: Selected) {
  const atAnyLoad = without(scenario, pool, { loadPct: undefined });
  const ready = useBackground(
    plotReady,
    useSameContent<ReadyJob>([atAnyLoad.scenario, atAnyLoad.pool, readyFrame(pool, sizing)]),
  );
  const hosts = useBackground(plotHosts, useSameContent(without(scenario, pool, {})));
  const { platform } = sizing.plan;
  const noCurves = ready.value === null && (
    <p className="muted">There is no load to plot, or no host left.</p>
  );
  return (
    <>
      <ChartCard
        title={`${capitalized(limitName('ready', platform))} against load: ${pool.name}`}
        isStale={ready.isStale}
        chart={(width, height) =>
          noCurves ||
          (ready.value && <ReadyChart plot={ready.value} sizing={sizing} width={width} height={height} />)
        }
        table={() => noCurves || (ready.value && <ReadyTable plot={ready.value} sizing={sizing} />)}
      />
      <ChartCard
        title={`${capitalized(wordsOf(platform).host)}s needed per policy`}
        isStale={hosts.isStale}
        chart={(width, height) =>
          hosts.value && <HostsChart plot={hosts.value} width={width} height={height} />
        }
        table={() => hosts.value && <HostsTable plot={hosts.value} />}
      />
    </>
  );
});

export function PoolCharts() {
  const { selected } = useSelected();
  return selected && <Charts {...selected} />;
}
