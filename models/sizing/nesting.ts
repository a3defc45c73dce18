import { WORKLOAD_IDS } from '../catalog/index.ts';
import { groupBy, memoize, memoizeWeakly, required } from '../collections.ts';
import {
  couldBeNode,
  estateOf,
  including,
  pairOf,
  poolBelow,
  poolIn,
  poolsInside,
  type Estate,
  type EstatePool,
} from '../estate/index.ts';
import {
  countOf,
  guestDemand,
  standaloneInputs,
  type Corner,
  type HostModel,
  type Inheritance,
  type PoolInputs,
} from '../host/index.ts';
import {
  askedCores,
  balanced,
  deliveredCores,
  fleetOf,
  overHosts,
  reservedCores,
  runningOf,
  type Running,
} from '../limits/index.ts';
import { clamp, sumBy, weightedMean } from '../math.ts';
import { ranked } from '../rank.ts';
import type { Pool, Scenario, SideName, VmGroup } from '../scenario/index.ts';

/** The nodes of an inner pool as VMs of the pool below. */
interface Nodes {
  groups: VmGroup[];
  /** The useful work in each core that they ask for, and what they keep for themselves. */
  usefulPerCore: number;
  keptCores: number;
}

const workOf = (group: VmGroup) => group.count * group.vcpus * group.utilizationPct;

function busiestWorkload(vms: VmGroup[]): VmGroup['workload'] {
  const byWorkload = [...groupBy(vms, ({ workload }) => workload)];
  const scored = ranked(byWorkload, ([id, groups]) => [-sumBy(groups, workOf), WORKLOAD_IDS.indexOf(id)]);
  return scored[0]?.[0] ?? 'general';
}

/** A node takes what the VM that is listed for it takes. */
function sizeAsListed(
  { logicalCpus, group }: HostModel,
  listed: VmGroup[],
): Pick<VmGroup, 'memoryGiB' | 'storageGiB'> {
  const alike = listed.filter((vms) => couldBeNode(vms, logicalCpus, group));
  const meanOf = (groups: VmGroup[], field: 'memoryGiB' | 'storageGiB') =>
    weightedMean(
      groups,
      ({ count }) => count,
      (vms) => vms[field] ?? 0,
    ) ?? undefined;
  return {
    memoryGiB: Math.max(group.memoryGiB, meanOf(alike, 'memoryGiB') ?? 0),
    storageGiB: meanOf(alike.length > 0 ? alike : listed, 'storageGiB'),
  };
}

/** They are as busy as their own guests make them. */
function nodesOf(inner: EstatePool, inputs: PoolInputs, outerLoad: number, listed: VmGroup[]): Nodes {
  const running = balanced(fleetOf(inputs).filter(({ count }) => count > 0));
  const workload = busiestWorkload(inputs.vms);
  const groups = running.map(({ host, count, vms }) => ({
    id: `${inner.id}/${host.group.id}`,
    name: `${inner.name} nodes`,
    workload,
    count,
    vcpus: host.logicalCpus,
    ...sizeAsListed(host, listed),
    // The outer pool's load scales its own VMs, not these.
    utilizationPct:
      (100 * Math.min(1, (guestDemand(host, vms) + host.reservedCores) / host.logicalCpus)) / outerLoad,
    referenceCpu: host.group.cpu,
    // Their guest mitigations are in that utilization already.
    mitigations: [],
    isNode: true,
  }));
  const guestCores = overHosts(running, guestDemand);
  return {
    groups,
    usefulPerCore: guestCores > 0 ? askedCores(inputs) / guestCores : 1,
    keptCores: reservedCores(running),
  };
}

function withInnerPools(estate: Estate, pool: EstatePool, corner: Corner) {
  const own = standaloneInputs(estate, pool, corner);
  const load = Math.max(1e-6, own.load);
  const listed = groupBy(own.vms, (group) => group.nodesOf);
  const nodes: Map<string, Nodes> = new Map(
    poolsInside(estate, pool).map((inner) => [
      inner.id,
      nodesOf(inner, withInnerPools(estate, inner, corner).inputs, load, listed.get(inner.id) ?? []),
    ]),
  );
  // The nodes stand in for the VMs that are listed for them.
  const ownVms = own.vms.filter((group) => !nodes.has(group.nodesOf ?? ''));
  const vms = [...ownVms, ...[...nodes.values()].flatMap(({ groups }) => groups)];
  return { inputs: nodes.size > 0 ? { ...own, load, vms } : own, ownVms, nodes };
}

const kindOf = ({ workload, vcpus, memoryGiB, referenceCpu }: VmGroup) =>
  JSON.stringify([workload, vcpus, memoryGiB, referenceCpu]);

/** The nodes of all inner pools but one, as one group of each kind, so that the work for each pool does not grow with their number. */
function otherNodes(all: VmGroup[]): (own: VmGroup[]) => VmGroup[] {
  const kinds = [...groupBy(all, kindOf)].map(([kind, groups]) => ({
    kind,
    like: required(groups[0], 'node group'),
    count: countOf(groups),
    work: sumBy(groups, workOf),
  }));
  return (own) => {
    const ownByKind = groupBy(own, kindOf);
    return kinds.flatMap(({ kind, like, ...total }) => {
      const mine = ownByKind.get(kind) ?? [];
      const count = total.count - countOf(mine);
      const utilizationPct = Math.max(0, total.work - sumBy(mine, workOf)) / (count * like.vcpus);
      return count > 0 ? { ...like, id: kind, count, utilizationPct } : [];
    });
  };
}

/** What a pool passes on to each pool inside it, by that pool's id. */
function inheritances(estate: Estate, pool: EstatePool, corner: Corner): (id: string) => Inheritance | null {
  const { inputs, ownVms, nodes } = withInnerPools(estate, pool, corner);
  const inherited = inheritedBy(estate, pool, corner);
  const running = runningOf({ ...inputs, inherited });
  const nodesBeside = otherNodes([...nodes.values()].flatMap(({ groups }) => groups));
  const { hosts, platform, hypervisorVersion, oldMicrocode, mitigations } = inputs;
  const hardware = inherited?.hardware ?? { hosts, platform, hypervisorVersion, oldMicrocode, mitigations };
  return memoize((id) => {
    const own = nodes.get(id);
    if (!own) return null;
    const { groups, usefulPerCore, keptCores } = own;
    const served = (on: Running) => sumBy(groups, (group) => deliveredCores(on, group.id));
    const useful = (cores: number) => Math.max(0, cores - keptCores) * usefulPerCore;
    // Its nodes run flat out, with and without this pool's settings.
    const busy = groups.map((group) => ({ ...group, utilizationPct: 100 / inputs.load }));
    const vms = [...ownVms, ...nodesBeside(groups), ...busy];
    const flatOut = { ...inputs, vms, inherited: inherited && { ...inherited, mostWork: Infinity } };
    const fleet = fleetOf(flatOut);
    const hindered = served(runningOf(flatOut, fleet));
    const unhindered = served(
      runningOf({ ...flatOut, htPolicy: 'shared', mitigations: [], inherited: null }),
    );
    const mostWork = useful(served(running));
    return {
      speed: unhindered > 0 ? clamp(hindered / unhindered, 1e-3, 1) : 1,
      hasSiblingThreads: fleet.some(({ host }) =>
        host.guests.some(({ group, pairing }) => pairing > 0 && busy.includes(group)),
      ),
      hardware,
      mostWork,
      mostCapacity: Math.max(mostWork, useful(Math.min(hindered, inherited?.mostCapacity ?? Infinity))),
    };
  });
}

const keptInheritances = memoizeWeakly((estate: Estate) =>
  memoize((pool: EstatePool) => memoize((corner: Corner) => inheritances(estate, pool, corner))),
);

function inheritedBy(estate: Estate, pool: EstatePool, corner: Corner): Inheritance | null {
  const below = poolBelow(estate, pool);
  return below ? keptInheritances(estate)(below)(corner)(pool.id) : null;
}

/** A pool in its estate: inner pools add their nodes as VMs, and the pool below passes on its loss. */
export function poolInputs(estate: Estate, pool: EstatePool, corner: Corner = 'typical'): PoolInputs {
  const inputs =
    poolsInside(estate, pool).length > 0
      ? withInnerPools(estate, pool, corner).inputs
      : standaloneInputs(estate, pool, corner);
  const inherited = inheritedBy(estate, pool, corner);
  return inherited ? { ...inputs, inherited } : inputs;
}

/** For a pool of the file, which may differ from the scenario's own. On a side that lacks it, it has no hosts and no VMs. */
export function inputsOf(scenario: Scenario, pool: Pool, side: SideName): PoolInputs {
  const edited = including(scenario, pool);
  const estate = estateOf(edited, side);
  return poolInputs(estate, poolIn(estate, pool.id) ?? emptied(pairOf(edited, pool.id).latest));
}

const emptied = (pool: EstatePool): EstatePool => ({
  ...pool,
  runsOn: undefined,
  hosts: pool.hosts.map((group) => ({ ...group, count: 0 })),
  vms: [],
});
