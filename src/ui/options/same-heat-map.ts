import { shallow } from 'zustand/shallow';
import { loadOwners, loadPctOf } from '#models/estate';
import type { Scoped } from '../plan/shared/planning.worker.ts';
import { apartFromLoad, apartFromLoadAndPolicy } from '../store/same-pools.ts';

/** The slider rounds each load to six digits. */
const SAME_FACTOR = 1e-4;

/** The map tries every policy and scales the loads itself, so neither slider changes a cell of it. */
export function hasSameHeatMap(before: Scoped, after: Scoped): boolean {
  const { pools, ...rest } = after.scenario;
  const { pools: formerPools, ...formerRest } = before.scenario;
  if (!shallow(before.poolIds, after.poolIds) || !shallow(formerRest, rest)) return false;
  const inScope = new Set(after.poolIds);
  const scaled = new Set(
    loadOwners(
      after.scenario,
      pools.filter(({ id }) => inScope.has(id)),
    ),
  );
  let common: number | undefined;
  return (
    formerPools.length === pools.length &&
    pools.every((pool, index) => {
      const former = formerPools[index];
      if (!former || !(inScope.has(pool.id) ? apartFromLoadAndPolicy : apartFromLoad)(former, pool))
        return false;
      if (!scaled.has(pool)) return loadPctOf(pool) === loadPctOf(former);
      const factor = loadPctOf(pool) / loadPctOf(former);
      common ??= factor;
      return Math.abs(factor / common - 1) < SAME_FACTOR;
    })
  );
}
