import { groupBy, memoize, memoizeWeakly, required } from '../collections.ts';
import { atLevel, levelsOfPart } from '../demand/index.ts';
import {
  estateOf,
  including,
  pairOf,
  poolBelow,
  poolIn,
  poolsInside,
  type Estate,
  type EstatePool,
} from '../estate/index.ts';
import { countOf, standaloneInputs, type Corner, type Inheritance, type PoolInputs } from '../host/index.ts';
import { deliveredCores, fleetOf, runningOf, type Running } from '../limits/index.ts';
import { clamp, sumBy } from '../math.ts';
import type { Pool, Scenario, SideName, VmGroup } from '../scenario/index.ts';
import { withInnerPools, workOf, type Nodes, type WithInnerPools } from './nodes.ts';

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

/** The pool while the nodes of one inner pool are at their own percentile. */
function inHoursOf({ inputs, history }: WithInnerPools, { overTime }: Nodes): PoolInputs {
  if (!history || !overTime) return inputs;
  const percentile = overTime.percentile;
  const levels = levelsOfPart(
    { ...history, percentile },
    history.series.map(({ id }) => Number(id === overTime.load.id)),
  );
  const vms = inputs.vms.map((group) => {
    const sized = history.levels.get(group.history ?? '');
    return sized ? atLevel({ ...group, level: sized.level }, levels[sized.at] ?? 1) : group;
  });
  return { ...inputs, vms, history: null };
}

/** What a pool passes on to each pool inside it, by that pool's id. */
function inheritances(estate: Estate, pool: EstatePool, corner: Corner): (id: string) => Inheritance | null {
  const outer = withInnerPools(estate, pool, corner);
  const inherited = inheritedBy(estate, pool, corner);
  const nodeIds = new Set([...outer.nodes.values()].flatMap(({ groups }) => groups.map(({ id }) => id)));
  const surroundingsIn = memoize((inputs: PoolInputs) => {
    const nodes = new Map(inputs.vms.filter(({ id }) => nodeIds.has(id)).map((group) => [group.id, group]));
    return {
      nodes,
      ownVms: inputs.vms.filter(({ id }) => !nodeIds.has(id)),
      running: runningOf({ ...inputs, inherited }),
      nodesBeside: otherNodes([...nodes.values()]),
    };
  });
  const { hosts, platform, hypervisorVersion, oldMicrocode, mitigations } = outer.inputs;
  const hardware = inherited?.hardware ?? { hosts, platform, hypervisorVersion, oldMicrocode, mitigations };
  return memoize((id) => {
    const own = outer.nodes.get(id);
    if (!own) return null;
    const { groups, usefulPerCore, keptCores } = own;
    const inputs = inHoursOf(outer, own);
    const { nodes, ownVms, running, nodesBeside } = surroundingsIn(inputs);
    const inThoseHours = groups.map((group) => required(nodes.get(group.id), 'node group'));
    const served = (on: Running) => sumBy(groups, (group) => deliveredCores(on, group.id));
    const useful = (cores: number) => Math.max(0, cores - keptCores) * usefulPerCore;
    // Its nodes run flat out, with and without this pool's settings.
    const busy = groups.map((group) => ({ ...group, utilizationPct: 100 / inputs.load }));
    const vms = [...ownVms, ...nodesBeside(inThoseHours), ...busy];
    const flatOut = {
      ...inputs,
      vms,
      history: null,
      inherited: inherited && { ...inherited, mostWork: Infinity },
    };
    const fleet = fleetOf(flatOut);
    const hindered = served(runningOf(flatOut, fleet));
    const unhindered = served(
      runningOf({ ...flatOut, htPolicy: 'shared', mitigations: [], inherited: null }),
    );
    const asSized = sumBy(groups, workOf) / sumBy(inThoseHours, workOf) || 1;
    // A pool whose hosts are yet to be bought holds nothing back.
    const mostWork = countOf(hosts) === 0 ? Infinity : useful(served(running) * asSized);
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
