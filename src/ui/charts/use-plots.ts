import type { Remote } from 'comlink';
import { shallow, useShallow } from 'zustand/shallow';
import { isPlanOnly } from '#models/estate';
import type { Pool, Scenario } from '#models/scenario';
import { readyFrame, type HostsPlot, type ReadyFrame, type ReadyPlot } from '#models/wording';
import { useIsDragging } from '../store/dragging.ts';
import type { EngineJobs } from '../store/engine.worker.ts';
import { contextOf, growsAlike, type PoolsOf } from '../store/families.ts';
import { BATCH, useResults } from '../store/results.ts';
import { apartFromLoadAndPolicy, apartFromPolicy, areAlike, type Likeness } from '../store/same-pools.ts';
import { poolsInScope, useStore } from '../store/store.ts';
import { useBackground, useKept, type BackgroundJob } from '../store/use-background.ts';
import type { Selected } from '../store/use-selected.ts';
import { engineScheduler, longestWait } from '../store/workers.ts';
import { isSameScope, scopePlot } from './scope-plot.ts';

interface Context {
  scenario: Scenario;
  pool: Pool;
}

/** The pool without what a chart varies itself, so that dragging that cannot change the chart. */
function without({ scenario, pool }: Context, changes: Partial<Pool>): [Scenario, Pool] {
  const bare = { ...pool, ...changes, plan: { ...pool.plan, htPolicy: undefined } };
  return [{ ...scenario, pools: scenario.pools.map((each) => (each === pool ? bare : each)) }, bare];
}

const plotsAlike = (kept: Context, latest: Context, isAlike: Likeness) =>
  kept.pool.id === latest.pool.id &&
  areAlike(
    kept.scenario.pools,
    latest.scenario.pools,
    (before, after) => after === latest.pool && isAlike(before, after),
  );

type ReadyJob = Context & { frame: ReadyFrame };
type ChartJob<Input, Output> = BackgroundJob<Remote<EngineJobs>, Input, Output>;

// Neither chart waits behind the other, or behind a whole estate. Their workers stay warm between views.
const [readyScheduler, hostsScheduler] = [engineScheduler(), engineScheduler()];

/** A drag replots every few frames, since on a small machine the workers take time from the figures. */
const REDRAW_MS = 40;
const REDRAW_SEVERAL_MS = longestWait(250);

/** The worker places the marker of a pool that has no utilization today, or no host in the plan. */
const isPlacedByWorker = ({ pool, frame }: ReadyJob) => isPlanOnly(pool) || frame.addedHosts > 0;

const plotReady: ChartJob<ReadyJob, ReadyPlot | null> = (jobs) => (job) =>
  isPlacedByWorker(job)
    ? jobs.readyPlot(job.scenario, job.pool, job.frame)
    : jobs.readyPlot(...without(job, { loadPct: undefined }), job.frame);
const plotHosts: ChartJob<Context, HostsPlot> = (jobs) => (job) => jobs.hostsPlot(...without(job, {}));

export function useReadyPlot({ scenario, pool, sizing }: Selected) {
  const frame = readyFrame(pool, sizing);
  const isDragging = useIsDragging();
  // New axes take several frames to draw, so a drag may widen them and only its end narrows them.
  const utilizationUpToPct = useKept(frame.utilizationUpToPct, (kept, latest) => isDragging && kept > latest);
  const job = useKept(
    { ...contextOf(scenario, pool), frame: { ...frame, utilizationUpToPct } },
    (kept, latest) =>
      plotsAlike(kept, latest, isPlacedByWorker(latest) ? Object.is : apartFromLoadAndPolicy) &&
      shallow(kept.frame, latest.frame),
  );
  // Where pools trade VMs, every point of a curve has a mix of its own to work out.
  const isHeavy = job.scenario.pools.length > 1;
  return useBackground(readyScheduler, plotReady, job, isHeavy ? REDRAW_SEVERAL_MS : REDRAW_MS);
}

export function useHostsPlot({ scenario, pool }: Selected) {
  const job = useKept(
    contextOf(scenario, pool),
    (kept, latest) => plotsAlike(kept, latest, apartFromPolicy) && growsAlike(kept.scenario, latest.scenario),
  );
  return useBackground(hostsScheduler, plotHosts, job, REDRAW_MS);
}

const plotPools: ChartJob<PoolsOf, HostsPlot> = (jobs) => (job, onProgress) =>
  scopePlot(job, (missing) => jobs.hostsPlots(missing, onProgress));

/** For all the pools in scope, apart from those whose hosts are VMs. */
export function useScopeHostsPlot() {
  const scenario = useStore((state) => state.scenario);
  const pools = useStore(
    useShallow((state) => poolsInScope(state).filter((pool) => pool.runsOn === undefined)),
  );
  const isDragging = useIsDragging((isOn) => isOn && pools.length > BATCH);
  // A headline that takes several batches comes first.
  const isWaiting = useResults(({ staleIds }) => staleIds.size > BATCH) || isDragging;
  const job = useKept({ scenario, pools }, (kept, latest) => isWaiting || isSameScope(kept, latest));
  const work = useBackground(hostsScheduler, plotPools, job, REDRAW_SEVERAL_MS);
  const isBehind = isWaiting && work.status === 'current' && !isSameScope(job, { scenario, pools });
  return isBehind ? { ...work, status: 'running' as const } : work;
}
