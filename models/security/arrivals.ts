import { memoizeWeakly } from '../collections.ts';
import { poolIn, type Estate, type EstatePool, type PlacedVms } from '../estate/index.ts';

/** A group of the plan, and what it is today. New VMs in a pool of today are taken to be like that pool's. */
export interface Arrival {
  group: PlacedVms;
  home: EstatePool | undefined;
  former: PlacedVms | undefined;
}

const groupsOf = memoizeWeakly(({ vms }: EstatePool) => ({
  byId: new Map(vms.map((group) => [group.id, group])),
  byName: new Map(vms.map((group) => [group.name, group])),
}));

/** A part split off a group, or a group that a plan lists afresh, has another id and the same name. */
function arrivalOf(today: Estate, pool: EstatePool, group: PlacedVms): Arrival {
  const { poolId, id } = group.origin ?? { poolId: pool.id, id: group.id };
  const home =
    poolIn(today, poolId) ?? today.pools.find((each) => groupsOf(each).byId.get(id)?.name === group.name);
  if (home?.vms === pool.vms) return { group, home, former: group };
  const known = home && groupsOf(home);
  return { group, home, former: known?.byId.get(id) ?? known?.byName.get(group.name) };
}

export const arrivalsIn = (today: Estate, pool: EstatePool): Arrival[] =>
  pool.vms.filter(({ count }) => count > 0).map((group) => arrivalOf(today, pool, group));
