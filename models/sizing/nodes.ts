/** A pool's VMs, with the nodes of the pools inside it among them. */
import { WORKLOAD_IDS } from '../catalog/index.ts';
import { groupBy } from '../collections.ts';
import {
  DEFAULT_PERCENTILE,
  historyOf,
  type DerivedSeries,
  type FollowingVms,
  type PoolHistory,
} from '../demand/index.ts';
import { couldBeNode, poolsInside, type Estate, type EstatePool } from '../estate/index.ts';
import {
  guestDemand,
  standaloneInputs,
  type Corner,
  type HostModel,
  type PoolInputs,
} from '../host/index.ts';
import { askedCores, balanced, fleetOf, overHosts, reservedCores } from '../limits/index.ts';
import { sumBy, weightedMean } from '../math.ts';
import { ranked } from '../rank.ts';
import type { VmGroup } from '../scenario/index.ts';
import { nodeLoadOf } from './node-load.ts';

/** The nodes of an inner pool as VMs of the pool below. */
export interface Nodes {
  groups: VmGroup[];
  /** Null unless the pool's VMs have a history. */
  overTime: { load: DerivedSeries; percentile: number } | null;
  /** The useful work in each core that they ask for, and what they keep for themselves. */
  usefulPerCore: number;
  keptCores: number;
}

export const workOf = (group: VmGroup) => group.count * group.vcpus * group.utilizationPct;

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
function nodesOf(
  inner: EstatePool,
  { inputs, history }: WithInnerPools,
  outerLoad: number,
  listed: VmGroup[],
): Nodes {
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
  const load = history && nodeLoadOf(`${inner.id}/nodes`, running, history);
  const guestCores = overHosts(running, guestDemand);
  return {
    groups,
    overTime: history && load?.weights.size ? { load, percentile: history.percentile } : null,
    usefulPerCore: guestCores > 0 ? askedCores(inputs) / guestCores : 1,
    keptCores: reservedCores(running),
  };
}

/** With their demand at a level of 1, at which the mean node is always busy. */
function following({ groups, overTime }: Nodes, load: number): FollowingVms[] {
  const meanPct = load * (sumBy(groups, workOf) / sumBy(groups, ({ count, vcpus }) => count * vcpus));
  return groups.map((group) => ({
    ...group,
    load,
    ...(overTime && {
      history: overTime.load.id,
      follows: overTime.load,
      utilizationPct: meanPct > 0 ? (100 * group.utilizationPct) / meanPct : 100 / load,
    }),
  }));
}

export interface WithInnerPools {
  inputs: PoolInputs;
  /** With the nodes among its VMs. */
  pool: EstatePool;
  history: PoolHistory | null;
  /** By the id of their pool. */
  nodes: Map<string, Nodes>;
}

export function withInnerPools(estate: Estate, pool: EstatePool, corner: Corner): WithInnerPools {
  const own = standaloneInputs(estate, pool, corner);
  const load = Math.max(1e-6, own.load);
  const listed = groupBy(own.vms, (group) => group.nodesOf);
  const nodes = new Map(
    poolsInside(estate, pool).map((inner) => [
      inner.id,
      nodesOf(inner, withInnerPools(estate, inner, corner), load, listed.get(inner.id) ?? []),
    ]),
  );
  if (nodes.size === 0) return { inputs: own, pool, history: historyOf(estate, pool), nodes };
  // The nodes stand in for the VMs that are listed for them.
  const ownVms = pool.vms.filter((group) => !nodes.has(group.nodesOf ?? ''));
  const all = [...nodes.values()];
  const percentiles = all.flatMap(({ overTime }) => overTime?.percentile ?? []);
  const hasOwnHistory = ownVms.some(({ history }) => history !== undefined);
  const usual = hasOwnHistory || percentiles.length === 0 ? [DEFAULT_PERCENTILE] : [];
  const joined = {
    ...pool,
    // Unless it is told otherwise, it covers as much of the time as the pools inside it do.
    percentile: pool.percentile ?? Math.max(...percentiles, ...usual),
    vms: [...ownVms, ...all.flatMap((each) => following(each, load))],
  };
  return {
    inputs: standaloneInputs(estate, joined, corner),
    pool: joined,
    history: historyOf(estate, joined),
    nodes,
  };
}
