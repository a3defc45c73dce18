import { groupBy, required } from '../collections.ts';
import { poolsById, type EstatePool, type PlacedVms } from '../estate/index.ts';
import type { Scenario } from '../scenario/index.ts';
import { scaledVms } from './scaled-vms.ts';

export const yearsPlannedFor = ({ planning }: Pick<Scenario, 'planning'>): number => planning?.years ?? 3;

type Growing = Pick<Scenario, 'planning' | 'pools'>;

export const growthPctOf = ({ planning }: Growing, pool: Pick<EstatePool, 'growthPctPerYear'>): number =>
  pool.growthPctPerYear ?? planning?.growth?.pctPerYear ?? 0;

/** VMs that come from a pool with a growth of its own keep it. */
const growthOfGroup = (scenario: Growing, pool: EstatePool, { origin }: PlacedVms) =>
  (origin && poolsById(scenario.pools).get(origin.poolId)?.growthPctPerYear) ?? growthPctOf(scenario, pool);

export const fastestGrowthPct = (scenario: Growing, pool: EstatePool): number =>
  pool.vms.reduce((most, group) => Math.max(most, growthOfGroup(scenario, pool, group)), 0);

const factorOf = (pctPerYear: number, months: number) => (1 + pctPerYear / 100) ** (months / 12);

/** The VMs at the end of the years planned for, in fractions. Whole ones would each bring a licence's minimum along. */
export function grownCounts(scenario: Growing, pool: EstatePool): PlacedVms[] {
  if (scenario.planning?.growth?.of === 'load' || fastestGrowthPct(scenario, pool) === 0) return pool.vms;
  const months = 12 * yearsPlannedFor(scenario);
  return pool.vms.map((group) =>
    group.perHost
      ? group
      : Object.assign({}, group, {
          count: group.count * factorOf(growthOfGroup(scenario, pool, group), months),
        }),
  );
}

/** A search asks for the same VMs at the horizon under every setup that it tries. */
const lastScaled = new WeakMap<PlacedVms[], { factor: number; scaled: PlacedVms[] }>();

function keptScaled(vms: PlacedVms[], factor: number): PlacedVms[] {
  const last = lastScaled.get(vms);
  const scaled = last?.factor === factor ? last.scaled : scaledVms(vms, factor);
  lastScaled.set(vms, { factor, scaled });
  return scaled;
}

/** The pool so many months on. Growth compounds monthly. */
export function grownPool(scenario: Growing, pool: EstatePool, months: number): EstatePool {
  if (months === 0 || fastestGrowthPct(scenario, pool) === 0) return pool;
  const byGrowth = groupBy(pool.vms, (group) => growthOfGroup(scenario, pool, group));
  const parts = [...byGrowth].map(([pctPerYear, groups]) => {
    const factor = factorOf(pctPerYear, months);
    return scenario.planning?.growth?.of === 'load'
      ? groups.map((group) => Object.assign({}, group, { load: group.load * factor }))
      : keptScaled(byGrowth.size > 1 ? groups : pool.vms, factor);
  });
  return { ...pool, vms: parts.length === 1 ? required(parts[0], 'VMs') : parts.flat() };
}
