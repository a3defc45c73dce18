import { useDeferredValue, useMemo } from 'react';
import type { Pool, PoolSizing, Scenario } from '#models';
import { useResults } from './results.ts';
import { selectedPool, useStore } from './store.ts';

export interface Selected {
  scenario: Scenario;
  pool: Pool;
  sizing: PoolSizing;
}

/** The selected pool with its figures. */
export function useLatestSelected(): Selected | null {
  const scenario = useStore((state) => state.scenario);
  const pool = useStore(selectedPool);
  const sizing = useResults(({ byId }) => byId.get(pool?.id ?? ''));
  return useMemo(() => (pool && sizing ? { scenario, pool, sizing } : null), [scenario, pool, sizing]);
}

/** Deferred, so that a heavy view never holds up a slider. */
export function useSelected(): { selected: Selected | null; isStale: boolean } {
  const latest = useLatestSelected();
  const selected = useDeferredValue(latest);
  return { selected, isStale: selected !== latest };
}
