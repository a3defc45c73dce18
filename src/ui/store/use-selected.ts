import { useDeferredValue, useMemo } from 'react';
import type { Pool, PoolSizing, Scenario } from '#models';
import { useResults } from './results.ts';
import { selectedPool, useStore } from './store.ts';

export interface Selected {
  scenario: Scenario;
  pool: Pool;
  sizing: PoolSizing;
}

/** The selected pool with its figures, deferred so that a heavy view never holds up a slider. */
export function useSelected(): { selected: Selected | null; isStale: boolean } {
  const scenario = useStore((state) => state.scenario);
  const pool = useStore(selectedPool);
  const sizing = useResults(({ byId }) => byId.get(pool?.id ?? ''));
  const latest = useMemo(
    () => (pool && sizing ? { scenario, pool, sizing } : null),
    [scenario, pool, sizing],
  );
  const selected = useDeferredValue(latest);
  return { selected, isStale: selected !== latest };
}
