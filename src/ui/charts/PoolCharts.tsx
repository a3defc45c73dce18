import { memo, type ReactNode } from 'react';
import { create } from 'zustand';
import { mergeTargetOf } from '#models/estate';
import type { Pool } from '#models/scenario';
import { capitalized, counted, limitName, wordsOf, type HostsPlot } from '#models/wording';
import { ON_ONE_SCREEN } from '../store/sizing-cost.ts';
import { poolsInScope, selectedPool, useStore, type State } from '../store/store.ts';
import type { Background } from '../store/use-background.ts';
import { useSelected, type Selected } from '../store/use-selected.ts';
import { ChartCard } from './ChartCard.tsx';
import { HostsChart, HostsTable } from './HostsChart.tsx';
import { ReadyChart, ReadyTable } from './ReadyChart.tsx';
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

interface HostsProps {
  title: string;
  work: Background<unknown, HostsPlot>;
  action: ReactNode;
}

function HostsCard({ work, ...head }: HostsProps) {
  const plot = work.found?.output;
  return (
    <ChartCard
      {...head}
      work={work}
      chart={(width, height) => plot && <HostsChart plot={plot} width={width} height={height} />}
      table={() => plot && <HostsTable plot={plot} />}
    />
  );
}

function PoolHostsCard({ action, ...selected }: Selected & Pick<HostsProps, 'action'>) {
  const hosts = `${capitalized(wordsOf(selected.sizing.plan.platform).host)}s`;
  const title = `${hosts} needed per policy: ${selected.pool.name}`;
  return <HostsCard title={title} work={useHostsPlot(selected)} action={action} />;
}

const ScopeHostsCard = memo(function ScopeHostsCard({ name, action }: { name: string; action: ReactNode }) {
  return <HostsCard title={`Hosts needed per policy: ${name}`} work={useScopeHostsPlot()} action={action} />;
});

/** Outlives the view, so that coming back finds the same chart. */
const useWantsSum = create<boolean>(() => false);

/** A pool that is merged away has nothing to plot, so the one that runs its VMs stands in. */
function chartedPool(state: State): Pool | undefined {
  const pool = selectedPool(state);
  return pool && (mergeTargetOf(state.scenario, pool.id) ?? pool);
}

/**
 * Hosts add up over the scope. Ready time does not, so its chart names the one pool that it shows.
 * The sum of more pools than one screen holds cannot follow a drag, and is plotted when the user asks for it.
 * The markers move in the same frame as the figures, and the rest waits for the worker anyway.
 */
export function PoolCharts() {
  const selected = useSelected(chartedPool);
  const count = useStore((state) => poolsInScope(state).length);
  const isAll = useStore((state) => state.scope === 'all');
  const hasHardware = useStore((state) =>
    poolsInScope(state).some((pool) => pool.runsOn === undefined && pool.plan.mergeInto === undefined),
  );
  const wantsSum = useWantsSum();
  const isMany = count > ON_ONE_SCREEN.pools && hasHardware;
  const choice = isMany && (
    <button className="link chart-toggle" data-repeats onClick={() => useWantsSum.setState(!wantsSum)}>
      {wantsSum ? 'One pool' : `All ${counted(count, 'pool')}`}
    </button>
  );
  if (selected?.sizing.plan.askedCores === 0 && count === 1)
    return <p className="muted">The charts appear once the pool has a load.</p>;
  return (
    selected && (
      <>
        {selected.sizing.plan.askedCores > 0 && <ReadyCard {...selected} />}
        {count > 1 && hasHardware && (wantsSum || !isMany) ? (
          <ScopeHostsCard name={isAll ? 'all pools' : counted(count, 'ticked pool')} action={choice} />
        ) : (
          <PoolHostsCard {...selected} action={choice} />
        )}
      </>
    )
  );
}
