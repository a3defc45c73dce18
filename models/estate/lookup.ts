import { groupBy, memoizeWeakly, required, unique } from '../collections.ts';
import { isSameData } from '../fingerprint.ts';
import { SIDES, type Pool, type Scenario, type SideName } from '../scenario/index.ts';
import { poolById, poolsById } from './file-pools.ts';
import { poolAsWritten, resolve } from './resolve.ts';
import { isPlanOnly } from './settings.ts';
import type { Estate, EstatePool, GroupList, GroupRef, PlacedHosts, PlacedVms, PoolPair } from './types.ts';

export const estateOf = (scenario: Scenario, side: SideName): Estate =>
  resolve(scenario)[side === 'plan' ? 'plan' : 'today'];

export const poolIn = (estate: Estate, id: string): EstatePool | undefined => poolsById(estate.pools).get(id);

export const plannedPool = (scenario: Scenario, id: string): EstatePool =>
  required(poolIn(resolve(scenario).plan, id), `pool ${id} in the plan`);

export function pairOf(scenario: Scenario, id: string): PoolPair {
  const pool = poolById(scenario, id);
  const [today, plan] = SIDES.map((side) => poolIn(estateOf(scenario, side), id));
  return { id, name: pool.name, today, plan, latest: plan ?? poolAsWritten(pool) };
}

export const pairsOf = (scenario: Scenario): PoolPair[] =>
  scenario.pools.map(({ id }) => pairOf(scenario, id));

const nestedPools = memoizeWeakly((estate: Estate) => groupBy(estate.pools, (pool) => pool.runsOn));

/** The pools whose hosts are VMs of this one. */
export const poolsInside = (estate: Estate, pool: EstatePool): EstatePool[] =>
  nestedPools(estate).get(pool.id) ?? [];

export const poolBelow = (estate: Estate, pool: EstatePool): EstatePool | undefined =>
  pool.runsOn === undefined ? undefined : poolIn(estate, pool.runsOn);

export const isHardware = (pool: Pick<EstatePool, 'runsOn'>): boolean => pool.runsOn === undefined;

export const isNested = (estate: Estate, pool: EstatePool): boolean =>
  !isHardware(pool) || poolsInside(estate, pool).length > 0;

const poolOf = (scenario: Scenario, { side, poolId }: GroupRef) => poolIn(estateOf(scenario, side), poolId);

export const findHosts = (scenario: Scenario, ref: GroupRef): PlacedHosts | undefined =>
  poolOf(scenario, ref)?.hosts.find(({ id }) => id === ref.id);

export const findVms = (scenario: Scenario, ref: GroupRef): PlacedVms | undefined =>
  poolOf(scenario, ref)?.vms.find(({ id }) => id === ref.id);

export const findGroup = (scenario: Scenario, ref: GroupRef): PlacedHosts | PlacedVms | undefined =>
  ref.list === 'hosts' ? findHosts(scenario, ref) : findVms(scenario, ref);

/** Whether the plan has other groups than today, however the file says so. */
export const planDiffersIn = ({ today, plan }: PoolPair, list: GroupList): boolean =>
  !today || !plan || !isSameData(today[list], plan[list]);

/** The lists that a plan holds whole, and that a correction to today therefore does not reach. */
export const detachedLists = (pool: Pool): GroupList[] =>
  (['hosts', 'vms'] as const).filter((list) => pool.plan[list] !== undefined && !pool.isNew);

/** The pools whose load scales the VMs of these: themselves and, for one that only the plan has, those that its VMs come from. */
export function loadOwners(scenario: Scenario, pools: Pool[]): Pool[] {
  const ids = pools.flatMap((pool) => {
    if (!isPlanOnly(pool)) return pool.id;
    const sources = poolIn(resolve(scenario).plan, pool.id)?.vms.flatMap(
      ({ origin }) => origin?.poolId ?? [],
    );
    return [pool.id, ...(sources ?? []), pool.splitFrom ?? pool.id];
  });
  return unique(ids).flatMap((id) => poolsById(scenario.pools).get(id) ?? []);
}

/** The group whose shape any added host has: the one that the user picked, or else the first. */
export const groupToAdd = <Group extends { id: string }>(pool: {
  hosts: Group[];
  extraHostGroup?: string;
}): Group => required(pool.hosts.find(({ id }) => id === pool.extraHostGroup) ?? pool.hosts[0], 'host group');

/** The same group on the other side, if it is there. Of one that the plan has split, the part that kept its id. */
export function counterpartOf(scenario: Scenario, ref: GroupRef): GroupRef | undefined {
  if (ref.side === 'plan') {
    const { poolId, id } = findGroup(scenario, ref)?.origin ?? ref;
    const today = { ...ref, side: 'baseline', poolId, id } as const;
    return findGroup(scenario, today) && today;
  }
  for (const pool of resolve(scenario).plan.pools) {
    const groups: (PlacedHosts | PlacedVms)[] = pool[ref.list];
    const found = groups.find(
      ({ id, origin = { poolId: pool.id, id } }) => origin.poolId === ref.poolId && origin.id === ref.id,
    );
    if (found) return { ...ref, side: 'plan', poolId: pool.id, id: found.id };
  }
  return undefined;
}

export const sideIn = (pair: PoolPair, side: SideName): EstatePool | undefined =>
  side === 'plan' ? pair.plan : pair.today;

/** The pools as planned or, if the plan merges them all away, as they are written. */
export function plansIn(pairs: PoolPair[]): EstatePool[] {
  const planned = pairs.flatMap(({ plan }) => plan ?? []);
  return planned.length > 0 ? planned : pairs.map(({ latest }) => latest);
}
