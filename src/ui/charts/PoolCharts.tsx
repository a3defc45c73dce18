import { memo } from 'react';
import { mergeTargetOf } from '#models/estate';
import type { Pool } from '#models/scenario';
import { capitalized, counted, limitName, wordsOf, type HostsPlot } from '#models/wording';
import { poolsInScope, selectedPool, useStore, type State } from '../store/store.ts';
import type { Background } from '../store/use-background.ts';
import { useSelected, type Selected } from '../store/use-selected.ts';
import { ChartCard } from './ChartCard.tsx';
import { HostsChart, HostsTable } from './HostsChart.tsx';
import { ReadyChart, ReadyTable } from './ReadyChart.tsx';
import { SumChoice, useIsSummed } from './SumChoice.tsx';
import { useHostsPlot, useReadyPlot, useScopeHostsPlot } from './use-plots.ts';

function ReadyCard(selected: Selected) {
  const { pool, sizing } = selected;
  const ready = useReadyPlot(selected);
  const plot = ready.found?.output;
  const noCurves = plot === null && <p className="muted">There is no load to plot, or no host left.</p>;
  return (
    <ChartCard
      title={`${capitalized(limitName('ready', sizing.plan.platform))} against load: ${pool.name}`}
      work={ready}
      chart={(width, height) =>
        noCurves || (plot && <ReadyChart plot={plot} sizing={sizing} width={width} height={height} />)
      }
      table={() => noCurves || (plot && <ReadyTable plot={plot} sizing={sizing} />)}
    />
  );
}

function HostsCard({ title, work }: { title: string; work: Background<unknown, HostsPlot> }) {
  const plot = work.found?.output;
  return (
    <ChartCard
      title={title}
      work={work}
      action={<SumChoice />}
      chart={(width, height) => plot && <HostsChart plot={plot} width={width} height={height} />}
      table={() => plot && <HostsTable plot={plot} />}
    />
  );
}

function PoolHostsCard(selected: Selected) {
  const hosts = `${capitalized(wordsOf(selected.sizing.plan.platform).host)}s`;
  return (
    <HostsCard title={`${hosts} needed per policy: ${selected.pool.name}`} work={useHostsPlot(selected)} />
  );
}

const ScopeHostsCard = memo(function ScopeHostsCard({ name }: { name: string }) {
  return <HostsCard title={`Hosts needed per policy: ${name}`} work={useScopeHostsPlot()} />;
});

/** A pool that is merged away has nothing to plot, so the one that runs its VMs stands in. */
function chartedPool(state: State): Pool | undefined {
  const pool = selectedPool(state);
  return pool && (mergeTargetOf(state.scenario, pool.id) ?? pool);
}

/**
 * Hosts add up over the scope. Ready time does not, so its chart names the one pool that it shows.
 * The markers move in the same frame as the figures, and the rest waits for the worker anyway.
 */
export function PoolCharts() {
  const selected = useSelected(chartedPool);
  const count = useStore((state) => poolsInScope(state).length);
  const isAll = useStore((state) => state.scope === 'all');
  const isSummed = useIsSummed();
  if (selected?.sizing.plan.askedCores === 0 && count === 1)
    return <p className="muted">The charts appear once the pool has a load.</p>;
  return (
    selected && (
      <>
        {selected.sizing.plan.askedCores > 0 && <ReadyCard {...selected} />}
        {isSummed ? (
          <ScopeHostsCard name={isAll ? 'all pools' : counted(count, 'ticked pool')} />
        ) : (
          <PoolHostsCard {...selected} />
        )}
      </>
    )
  );
}
