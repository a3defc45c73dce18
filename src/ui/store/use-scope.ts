import { useRef } from 'react';
import { shallow } from 'zustand/shallow';
import type { Pool } from '#models';
import { poolsInScope, useStore, type State } from './store.ts';

const isSameButForLoad = (a: Pool, b: Pool | undefined) =>
  a === b || shallow({ ...a, loadPct: 0 }, { ...b, loadPct: 0 });

/** Pools whose `loadPct` may be out of date, for controls that need not redraw while Utilization is dragged. */
export function usePoolSettings(select: (state: State) => Pool[] = poolsInScope): Pool[] {
  const last = useRef<Pool[]>([]);
  return useStore((state) => {
    const pools = select(state);
    const isSame =
      pools.length === last.current.length &&
      pools.every((pool, index) => isSameButForLoad(pool, last.current[index]));
    if (!isSame) last.current = pools;
    return last.current;
  });
}
