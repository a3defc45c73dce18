import { required } from '../collections.ts';
import { isSameData } from '../fingerprint.ts';
import type { Plan, Pool, Scenario } from '../scenario/index.ts';

const indexes = new WeakMap<object, Map<string, unknown>>();

/** Kept for each list, which is never changed in place. */
export function poolsById<Item extends { id: string }>(pools: Item[]): Map<string, Item> {
  let index = indexes.get(pools);
  if (!index) indexes.set(pools, (index = new Map(pools.map((pool) => [pool.id, pool]))));
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a WeakMap cannot tie its value's type to its key's
  return index as Map<string, Item>;
}

export const poolById = (scenario: Scenario, id: string): Pool =>
  required(poolsById(scenario.pools).get(id), `pool ${id}`);

export const parentOf = (scenario: Scenario, pool: Pool): Pool | undefined =>
  pool.splitFrom === undefined ? undefined : poolsById(scenario.pools).get(pool.splitFrom);

/** Keeps the identity of whatever did not change. */
export function mapPools(scenario: Scenario, change: (pool: Pool) => Pool): Scenario {
  const pools = scenario.pools.map(change);
  return pools.some((pool, index) => pool !== scenario.pools[index]) ? { ...scenario, pools } : scenario;
}

export const withPool = (scenario: Scenario, changed: Pool): Scenario =>
  mapPools(scenario, (pool) => (pool.id === changed.id ? changed : pool));

/** Sets fields, and removes those given as `undefined`. Gives the same object back if nothing changes. */
export function patched<T extends object>(target: T, patch: Partial<T>): T {
  const entries = Object.entries(patch);
  if (entries.every(([key, value]) => isSameData(Reflect.get(target, key), value))) return target;
  const result = { ...target, ...patch };
  for (const [key, value] of entries) if (value === undefined) Reflect.deleteProperty(result, key);
  return result;
}

export function patchedPlan(pool: Pool, patch: Partial<Plan>): Pool {
  const plan = patched(pool.plan, patch);
  return plan === pool.plan ? pool : { ...pool, plan };
}

/** For a list that the file leaves out when it is empty. */
export const unlessEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
