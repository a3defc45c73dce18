import { GUEST_MITIGATION_IDS, type MitigationId } from '../catalog/index.ts';
import { flatMap, memoizeWeakly, required } from '../collections.ts';
import { fingerprintOf } from '../fingerprint.ts';
import { MAX_ID_LENGTH, type HostGroup, type Pool, type Scenario, type VmGroup } from '../scenario/index.ts';
import { poolsById } from './file-pools.ts';
import { HOST_GROUPS, VM_GROUPS, piecesOf } from './group-changes.ts';
import { isPlanOnly, plannedCalibration, plannedSettings, todaysSettings, traitsOf } from './settings.ts';
import type { EstatePool, Estates, Origin, PlacedHosts, PlacedVms, PoolSettings } from './types.ts';

export const loadPctOf = (pool: Pool): number => pool.loadPct ?? 100;

/** A spread would give each group, or pool, a hidden class of its own, and the engine's loops over them would be twice as slow. */
const underLoad = (group: VmGroup, pool: Pool): PlacedVms =>
  Object.assign({}, group, { load: (loadPctOf(pool) / 100) * ((group.loadPct ?? 100) / 100) });

/** The pool whose load a listed group follows. Those that a split took from its parent are still the parent's work. */
export const loadOwnerOf = (pool: Pool, parent: Pool | undefined, groupId: string): Pool =>
  parent?.vms.some(({ id }) => id === groupId) ? parent : pool;

/** Results keep their identity while what they rest on does, so that whatever is cached by them lasts. */
function keptWhileSame<Result>() {
  const known = new WeakMap<object, { basis: unknown[]; result: Result }>();
  return (key: object, basis: unknown[], compute: () => Result): Result => {
    const entry = known.get(key);
    if (entry?.basis.length === basis.length && entry.basis.every((part, index) => part === basis[index]))
      return entry.result;
    const result = compute();
    known.set(key, { basis, result });
    return result;
  };
}

export const poolAsWritten = memoizeWeakly((pool: Pool): EstatePool =>
  Object.assign(traitsOf(pool, undefined), todaysSettings(pool), {
    vms: pool.vms.map((group) => underLoad(group, pool)),
  }),
);

/** The groups that one pool of the file sends to one pool of the plan, which is mostly itself. */
interface Consignment {
  from: Pool;
  /** What its guests run, unless they have settings of their own. */
  guestMitigations: MitigationId[];
  hosts: HostGroup[];
  vms: PlacedVms[];
}

const keepsTodaysVms = ({ plan }: Pool) => !plan.vms && !plan.newVms && !plan.vmChanges;

const keptConsignments = keptWhileSame<Map<string, Consignment>>();

const consignmentsOf = (pool: Pool, parent: Pool | undefined) =>
  keptConsignments(pool, [parent], () => {
    const guestMitigations = plannedSettings(pool, parent).mitigations.filter((id) =>
      GUEST_MITIGATION_IDS.includes(id),
    );
    const byPool = new Map<string, Consignment>();
    function sentTo(id = pool.id): Consignment {
      const consignment = byPool.get(id) ?? { from: pool, guestMitigations, hosts: [], vms: [] };
      byPool.set(id, consignment);
      return consignment;
    }
    sentTo(pool.id);
    for (const { group, to } of piecesOf(pool, HOST_GROUPS).values()) sentTo(to).hosts.push(group);
    // The same list as today's, so that both sides share whatever is kept for it.
    if (!parent && keepsTodaysVms(pool)) sentTo(pool.id).vms = poolAsWritten(pool).vms;
    else
      for (const { group, to, rootId } of piecesOf(pool, VM_GROUPS).values())
        sentTo(to).vms.push(underLoad(group, loadOwnerOf(pool, parent, rootId)));
    return byPool;
  });

/** Groups from other pools remember where they are from, and get another id only if theirs is taken here. */
function gathered<Group extends { id: string }>(
  pool: Pool,
  arrivals: { from: Pool; groups: Group[] }[],
): (Group & { origin?: Origin })[] {
  const own = flatMap(arrivals, ({ from, groups }) => (from === pool ? groups : []));
  const others = arrivals.filter(({ from }) => from !== pool);
  if (others.length === 0) return own;
  const taken = new Set(own.map(({ id }) => id));
  const guests = flatMap(others, ({ from, groups }) =>
    groups.map((group) => {
      const id = taken.has(group.id)
        ? `${fingerprintOf(from.id)}-${group.id}`.slice(0, MAX_ID_LENGTH)
        : group.id;
      taken.add(id);
      return Object.assign({}, group, { id, origin: { poolId: from.id, id: group.id } });
    }),
  );
  return [...own, ...guests];
}

/** A guest's patches are inside it, so it keeps them in a pool that has fewer, unless that pool's plan turns them off. */
function vmsArriving(
  { from, vms, guestMitigations }: Consignment,
  pool: Pool,
  settings: PoolSettings,
): PlacedVms[] {
  const kept = guestMitigations.filter(
    (id) => !settings.mitigations.includes(id) && !pool.plan.mitigationsOff?.includes(id),
  );
  if (from === pool || kept.length === 0) return vms;
  const mitigations = GUEST_MITIGATION_IDS.filter(
    (id) => kept.includes(id) || settings.mitigations.includes(id),
  );
  return vms.map((group) => (group.mitigations ? group : { ...group, mitigations }));
}

/** Stands for the shape of a pool that the plan leaves without any host group. The file does not hold it. */
export const BARE_SHAPE_ID = '';

/** A group without hosts stays only as the shape to buy: a new pool's own, the chosen one, or the last. */
function hostsInUse(pool: Pool, parent: Pool | undefined, hosts: PlacedHosts[]): PlacedHosts[] {
  const isShape = ({ id, origin }: PlacedHosts) =>
    id === pool.extraHostGroup || (!origin && pool.isNew && !parent);
  const inUse = hosts.filter((group) => group.count > 0 || isShape(group));
  if (inUse.length > 0) return inUse;
  return hosts.length > 0
    ? hosts.slice(0, 1)
    : [{ ...required(pool.hosts[0], 'host group'), id: BARE_SHAPE_ID, count: 0 }];
}

interface Arrival {
  consignment: Consignment;
  bringsHosts: boolean;
}

const keptVms = keptWhileSame<Map<string, PlacedVms[]>>();

/** A search tries many settings and hosts for one merged pool, and its VMs stay the same list throughout. */
function vmsInPlan(pool: Pool, settings: PoolSettings, arrivals: Arrival[]): PlacedVms[] {
  const sent = arrivals.map(({ consignment }) => consignment).filter(({ vms }) => vms.length > 0);
  const gather = () =>
    gathered(
      pool,
      sent.map((each) => ({ from: each.from, groups: vmsArriving(each, pool, settings) })),
    );
  const foreign = sent.find(({ from }) => from !== pool);
  if (!foreign) return sent[0]?.vms ?? [];
  const byPatches = keptVms(foreign, [pool.id, ...sent], () => new Map());
  const patches = [settings.mitigations, pool.plan.mitigationsOff ?? []]
    .map((ids) => GUEST_MITIGATION_IDS.filter((id) => ids.includes(id)).join())
    .join(' ');
  const vms = byPatches.get(patches) ?? gather();
  byPatches.set(patches, vms);
  return vms;
}

const keptPlans = keptWhileSame<EstatePool>();

function poolInPlan(
  pool: Pool,
  parent: Pool | undefined,
  below: string | undefined,
  arrivals: Arrival[],
): EstatePool {
  const basis = [
    parent,
    below,
    ...flatMap(arrivals, ({ consignment, bringsHosts }) => [consignment, bringsHosts]),
  ];
  return keptPlans(pool, basis, () => {
    const settings = plannedSettings(pool, parent);
    const hosts = arrivals.map(({ consignment: { from, hosts: groups }, bringsHosts }) => ({
      from,
      groups: bringsHosts ? groups : [],
    }));
    const traits = traitsOf(pool, parent);
    return Object.assign(traits, {
      hosts: hostsInUse(pool, parent, gathered(pool, hosts)),
      vms: vmsInPlan(pool, settings, arrivals),
      ...plannedCalibration(traits.calibration, (parent ?? pool).platform, settings.platform),
      ...settings,
      ...(below !== undefined && { runsOn: below }),
    });
  });
}

/** Follows merges to the pool that is left. Hosts come along only if every merge on the way brings them, and nodes never become hardware. */
function survivorOf(byId: Map<string, Pool>, start: Pool): { pool: Pool; bringsHosts: boolean } {
  let pool = start;
  let bringsHosts = true;
  for (let steps = 0; steps < byId.size; steps++) {
    const next = byId.get(pool.plan.mergeInto ?? '');
    if (!next) break;
    bringsHosts &&= pool.plan.bringHosts === true && (pool.runsOn === undefined || next.runsOn !== undefined);
    pool = next;
  }
  return { pool, bringsHosts };
}

/** The pool that runs a merged pool's VMs in the end, however many merges lie between. */
export const mergeTargetOf = ({ pools }: Scenario, id: string): Pool | undefined => {
  const byId = poolsById(pools);
  const start = byId.get(id);
  return start?.plan.mergeInto === undefined ? undefined : survivorOf(byId, start).pool;
};

const keptWithoutNodes = keptWhileSame<EstatePool>();

/** VMs that are listed as the nodes of a pool go when that pool is merged away. */
function withoutMergedNodes(pool: EstatePool, byId: Map<string, Pool>): EstatePool {
  const gone = pool.vms.filter(({ nodesOf }) => nodesOf && byId.get(nodesOf)?.plan.mergeInto !== undefined);
  if (gone.length === 0) return pool;
  return keptWithoutNodes(pool, gone, () =>
    Object.assign({}, pool, { vms: pool.vms.filter((group) => !gone.includes(group)) }),
  );
}

function plannedPools(pools: Pool[]): EstatePool[] {
  const byId = poolsById(pools);
  const parentOf = (pool: Pool) => byId.get(pool.splitFrom ?? '');
  const arrivals = new Map<Pool, Arrival[]>();
  for (const from of pools) {
    for (const [to, consignment] of consignmentsOf(from, parentOf(from))) {
      const { pool, bringsHosts } = survivorOf(byId, byId.get(to) ?? from);
      const known = arrivals.get(pool) ?? [];
      known.push({ consignment, bringsHosts });
      arrivals.set(pool, known);
    }
  }
  return flatMap(pools, (pool) => {
    const here = arrivals.get(pool);
    const below = byId.get(pool.runsOn ?? '');
    if (!here) return [];
    const planned = poolInPlan(pool, parentOf(pool), below && survivorOf(byId, below).pool.id, here);
    return [withoutMergedNodes(planned, byId)];
  });
}

/** The file as two estates. A scenario is never changed in place, so the result is kept. */
export const resolve: (scenario: Scenario) => Estates = memoizeWeakly(({ pools, history }: Scenario) => ({
  today: { pools: pools.filter((pool) => !isPlanOnly(pool)).map(poolAsWritten), history },
  plan: { pools: plannedPools(pools), history },
}));
