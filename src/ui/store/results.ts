import type { Remote } from 'comlink';
import { create } from 'zustand';
import { familyOf, narrowedTo } from '#models/estate';
import type { Pool, Scenario } from '#models/scenario';
import { sizePool, totalsOf, type PoolSizing, type Sizing } from '#models/sizing';
import { messageOf } from '../../host/decode.ts';
import type { EngineJobs } from './engine.worker.ts';
import { choicesBehindFigures, contextOfAll } from './families.ts';
import { areFewEnough, fitsInAFrame, forgetDurations, noteDuration, timed } from './sizing-cost.ts';
import { selectedPool, useStore } from './store.ts';
import { sizedOnce } from './visited.ts';
import { engineScheduler, longestWait } from './workers.ts';

export const BATCH = 24;
/** One batch can still follow a drag that never pauses. More would never catch up. */
const LONGEST_WAIT_MS = longestWait(250);

export interface Results {
  /** The latest figures known for each pool. Those of a pool in `staleIds` are from before an edit, or missing. */
  byId: Map<string, PoolSizing>;
  staleIds: Set<string>;
  failure: string | null;
}

export const useResults = create<Results>(() => ({ byId: new Map(), staleIds: new Set(), failure: null }));

const basisOf = (scenario: Scenario, pool: Pool): unknown[] => [
  ...choicesBehindFigures(scenario),
  ...familyOf(scenario, pool),
];

/** It runs for every pool at every move, where zustand's `shallow` would build two maps each time. */
const isSameBasis = (before: unknown[], after: unknown[]) =>
  before.length === after.length && before.every((part, index) => part === after[index]);

/** By identity: an edit makes a new pool object, and undo brings the old one back. */
const cache = new WeakMap<Pool, { basis: unknown[]; sizing: PoolSizing }>();

function cached(scenario: Scenario, pool: Pool): PoolSizing | undefined {
  const entry = cache.get(pool);
  return entry && isSameBasis(entry.basis, basisOf(scenario, pool)) ? entry.sizing : undefined;
}

function keep(scenario: Scenario, pool: Pool, sizing: PoolSizing): void {
  cache.set(pool, { basis: basisOf(scenario, pool), sizing });
}

function noted({ value, ms }: { value: PoolSizing; ms: number }): PoolSizing {
  noteDuration(value.id, ms);
  return value;
}

const unsized = (scenario: Scenario) => scenario.pools.filter((pool) => !cached(scenario, pool));

/** `outdated` were sized for an earlier edit, and are still nearer than the figures before them. */
function publish(outdated: PoolSizing[] = []): void {
  const { scenario } = useStore.getState();
  const previous = new Map([
    ...useResults.getState().byId,
    ...outdated.map((sizing) => [sizing.id, sizing] as const),
  ]);
  const results: Results = { byId: new Map(), staleIds: new Set(), failure: null };
  for (const pool of scenario.pools) {
    const current = cached(scenario, pool);
    const latest = current ?? previous.get(pool.id);
    if (latest) results.byId.set(pool.id, latest);
    if (!current) results.staleIds.add(pool.id);
  }
  useResults.setState(results);
}

const scheduler = engineScheduler();
/** What the worker is sizing, unless a newer task waits. */
let underWay: { scenario: Scenario; pools: Pool[] } | null = null;

/** The selected pool goes first, and alone unless one batch brings the whole headline up to date. */
function nextBatch(): Pool[] {
  const state = useStore.getState();
  const waiting = unsized(state.scenario);
  const selected = selectedPool(state);
  if (state.scope !== 'pool' && waiting.length <= BATCH) return waiting;
  return selected && waiting.includes(selected) ? [selected] : waiting.slice(0, BATCH);
}

const isUnderWay = (scenario: Scenario, pool: Pool) =>
  underWay !== null &&
  underWay.pools.includes(pool) &&
  isSameBasis(basisOf(underWay.scenario, pool), basisOf(scenario, pool));

async function sizeBatch(jobs: Remote<EngineJobs>): Promise<PoolSizing[]> {
  const { scenario, opened } = useStore.getState();
  const pools = nextBatch();
  underWay = { scenario, pools };
  const sized = await jobs.sizePools(contextOfAll(scenario, pools));
  pools.forEach((pool, index) => sized[index] && keep(scenario, pool, noted(sized[index])));
  return useStore.getState().opened === opened ? sized.map(({ value }) => value) : [];
}

function sizeTheRest(waitsForPauseUpToMs: number): void {
  const { scenario } = useStore.getState();
  const batch = nextBatch();
  if (batch.length > 0 && batch.every((pool) => isUnderWay(scenario, pool))) return;
  underWay = null;
  // An empty batch replaces a waiting one. Cancelling would end a worker whose code is warm.
  if (batch.length === 0 && !scheduler.isBusy()) return;
  scheduler.submit({
    run: sizeBatch,
    waitsForPauseUpToMs,
    onOutcome(outcome) {
      underWay = null;
      if ('failure' in outcome) {
        if (!scheduler.isBusy()) useResults.setState({ failure: outcome.failure });
        return;
      }
      if (!scheduler.isBusy()) sizeTheRest(0);
      publish(outcome.output);
    },
  });
}

/** Of the pools that lack figures: those that cannot wait, and those of them that the main thread sizes. */
function workIn(scenario: Scenario) {
  const selectedId = selectedPool(useStore.getState())?.id;
  const changed = unsized(scenario);
  const urgent = areFewEnough(changed) ? changed : changed.filter(({ id }) => id === selectedId);
  // Narrowed, since resolving every pool that a slider has moved would take the frame.
  const relatives = narrowedTo(scenario, ...urgent);
  const size = (pool: Pool) => sizedOnce(scenario, pool, () => noted(timed(() => sizePool(relatives, pool))));
  return { changed, urgent, now: urgent.filter((pool) => fitsInAFrame(relatives, pool)), size };
}

/** Uses the time between two moves for positions that a drag is likely to reach, one pool a task. An edit ends it. */
export async function sizeAhead(positions: (() => Scenario)[]): Promise<void> {
  const { scenario } = useStore.getState();
  const whenIdle = <Result>(work: () => Result): Promise<Result | null> =>
    window.scheduler.postTask(() => (useStore.getState().scenario === scenario ? work() : null), {
      priority: 'background',
    });
  for (const scenarioAt of positions) {
    const work = await whenIdle(() => workIn(scenarioAt()));
    if (!work) return;
    // A failure is shown if the drag does get there.
    await Promise.allSettled(work.now.map((pool) => whenIdle(() => work.size(pool))));
    // One pool keeps up with a drag when it is a step ahead.
    if (work.now.length <= 1) return;
  }
}

function refresh(): void {
  const { scenario } = useStore.getState();
  const { changed, urgent, now, size } = workIn(scenario);
  try {
    for (const pool of now) keep(scenario, pool, size(pool));
  } catch (error) {
    publish();
    return useResults.setState({ failure: messageOf(error) });
  }
  publish();
  // Other pools wait for a pause, since on a small machine the worker takes time from the drag.
  sizeTheRest(now.length < urgent.length ? 0 : changed.length <= BATCH ? LONGEST_WAIT_MS : Infinity);
}

export function keepResultsCurrent(): void {
  useStore.subscribe((state, previous) => {
    // Pool ids repeat from one file to the next, and another file's figures are no stand-in.
    if (state.opened !== previous.opened) {
      useResults.setState({ byId: new Map() });
      forgetDurations();
      scheduler.cancel();
      underWay = null;
    }
    if (
      state.scenario.pools !== previous.scenario.pools ||
      state.scenario.planning !== previous.scenario.planning ||
      selectedPool(state) !== selectedPool(previous)
    )
      refresh();
  });
}

/** The estate's figures, stale or not; null until every pool has some. */
export function estateSizing(scenario: Scenario, byId: Results['byId']): Sizing | null {
  const pools = scenario.pools.flatMap((pool) => byId.get(pool.id) ?? []);
  return pools.length === scenario.pools.length ? { pools, totals: totalsOf(pools) } : null;
}

/** Resolves once every figure is current, or with null if the model failed. */
export function settledSizing(): Promise<Sizing | null> {
  return new Promise((resolve) => {
    const stop = useResults.subscribe(check);
    function check({ byId, staleIds, failure }: Results) {
      if (staleIds.size > 0 && failure === null) return;
      stop();
      resolve(failure === null ? estateSizing(useStore.getState().scenario, byId) : null);
    }
    check(useResults.getState());
  });
}

export const usePoolSizing = (poolId: string | undefined): PoolSizing | undefined =>
  useResults(({ byId }) => byId.get(poolId ?? ''));
