import { useRef } from 'react';
import type { Pool } from '#models';
import { poolsInScope, useStore, type State } from './store.ts';

export const isSameApartFrom = (field: keyof Pool, before: Pool[], after: Pool[]): boolean =>
  before.length === after.length &&
  before.every((pool, index) => {
    const other = after[index];
    const agree = (key: string) => key === field || Reflect.get(pool, key) === Reflect.get(other ?? {}, key);
    return (
      pool === other ||
      (other !== undefined && Object.keys(pool).every(agree) && Object.keys(other).every(agree))
    );
  });

/** Pools whose `loadPct` may be out of date, for controls that need not redraw while Utilization is dragged. */
export function usePoolSettings(select: (state: State) => Pool[] = poolsInScope): Pool[] {
  const last = useRef<Pool[]>([]);
  return useStore((state) => {
    const pools = select(state);
    if (!isSameApartFrom('loadPct', last.current, pools)) last.current = pools;
    return last.current;
  });
}
