import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { sizePool, type Pool, type PoolSizing, type Scenario, type Sizing } from '#models';
import { totalsOf } from '#models/engine/size.ts';
import { messageOf } from '../../host/decode.ts';
import { contextOf, familyOf } from './families.ts';
import { selectedPool, useStore } from './store.ts';
import { engineWorker } from './workers.ts';

/** More changed pools than this go to the worker, in batches small enough to drop when the next edit comes. */
const MOST_ON_MAIN_THREAD = 4;
const BATCH = 8;

export interface Results {
  /** The latest figures known for each pool. Those of a pool in `staleIds` are from before an edit, or missing. */
  byId: Map<string, PoolSizing>;
  staleIds: Set<string>;
  failure: string | null;
}

export const useResults = create<Results>(() => ({ byId: new Map(), staleIds: new Set(), failure: null }));

/** By identity: an edit makes a new pool object, and undo brings the old one back. */
const cache = new WeakMap<Pool, { family: Pool[]; sizing: PoolSizing }>();

function cached(scenario: Scenario, pool: Pool): PoolSizing | undefined {
  const entry = cache.get(pool);
  return entry && shallow(entry.family, familyOf(scenario, pool)) ? entry.sizing : undefined;
}

const keep = (scenario: Scenario, pool: Pool, sizing: PoolSizing) =>
  cache.set(pool, { family: familyOf(scenario, pool), sizing });

const unsized = (scenario: Scenario) => scenario.pools.filter((pool) => !cached(scenario, pool));

function publish(scenario: Scenario): void {
  const previous = useResults.getState().byId;
  const results: Results = { byId: new Map(), staleIds: new Set(), failure: null };
  for (const pool of scenario.pools) {
    const current = cached(scenario, pool);
    const latest = current ?? previous.get(pool.id);
    if (latest) results.byId.set(pool.id, latest);
    if (!current) results.staleIds.add(pool.id);
  }
  useResults.setState(results);
}

let isWorking = false;

async function sizeTheRest(): Promise<void> {
  if (isWorking) return;
  isWorking = true;
  try {
    for (;;) {
      const { scenario } = useStore.getState();
      const batch = unsized(scenario).slice(0, BATCH);
      if (batch.length === 0) return;
      const sizings = await engineWorker('estate').sizePools(batch.map((pool) => contextOf(scenario, pool)));
      batch.forEach((pool, index) => sizings[index] && keep(scenario, pool, sizings[index]));
      if (useStore.getState().scenario === scenario) publish(scenario);
    }
  } finally {
    isWorking = false;
    publish(useStore.getState().scenario);
  }
}

async function refresh(): Promise<void> {
  const state = useStore.getState();
  const { scenario } = state;
  try {
    const changed = unsized(scenario);
    const now =
      changed.length <= MOST_ON_MAIN_THREAD
        ? changed
        : changed.filter((pool) => pool === selectedPool(state));
    try {
      for (const pool of now) keep(scenario, pool, sizePool(scenario, pool));
    } finally {
      publish(scenario);
    }
    if (now.length < changed.length) await sizeTheRest();
  } catch (error) {
    useResults.setState({ failure: messageOf(error) });
  }
}

export function keepResultsCurrent(): void {
  useStore.subscribe((state, previous) => {
    // Pool ids repeat from one file to the next, and another file's figures are no stand-in.
    if (state.scenario !== previous.scenario && state.past.length + state.future.length === 0)
      useResults.setState({ byId: new Map() });
    if (state.scenario.pools !== previous.scenario.pools || state.poolId !== previous.poolId) void refresh();
  });
}

/** The estate's figures, stale or not; null until every pool has some. */
export function estateSizing(scenario: Scenario, byId: Results['byId']): Sizing | null {
  const pools = scenario.pools.flatMap((pool) => byId.get(pool.id) ?? []);
  return pools.length === scenario.pools.length ? { pools, totals: totalsOf(scenario, pools) } : null;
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
