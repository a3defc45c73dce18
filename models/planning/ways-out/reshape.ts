import { PLATFORMS, type WorkloadId } from '../../catalog/index.ts';
import { tidy, type EstatePool, type PlacedVms } from '../../estate/index.ts';
import { SLACK } from '../../math.ts';
import { BOUNDS, type Scenario, type VmGroup } from '../../scenario/index.ts';
import { choicesOf } from '../choices.ts';
import type { NewLayout } from '../edits.ts';
import { needOf, needOfInputs, plannedInputs } from '../need.ts';
import type { Lever, Step } from './lever.ts';

/** Work that a broker or load balancer spreads over however many VMs there are. */
const FARMS: WorkloadId[] = ['rdsh', 'web', 'java', 'compute'];
export const isFarm = (group: VmGroup): boolean => FARMS.includes(group.workload);

export const busyPct = (group: PlacedVms): number => group.utilizationPct * group.load;

/** Share of its vCPUs that a group needs if each may be `targetPct` busy. The file holds no vCPU above 100%. */
const neededShare = (group: PlacedVms, targetPct: number) =>
  Math.max(busyPct(group) / targetPct, group.utilizationPct / 100);

const atLeastOne = (value: number) => Math.max(1, Math.ceil(value - SLACK));

/** The user's limit, and gentler targets that may be enough. */
function targetsOf(scenario: Scenario): number[] {
  const { busiestVcpuPct } = choicesOf(scenario);
  return [0.5, 0.75, 1].map((share) => share * busiestVcpuPct);
}

function stepFor(
  kind: 'fewer-vms' | 'narrower-vms' | 'right-size',
  pool: EstatePool,
  layoutOf: (group: PlacedVms) => Partial<NewLayout>,
): Step[] {
  const groups = pool.vms.flatMap((group) => {
    const { id, count, vcpus } = { ...group, ...(group.count > 0 && layoutOf(group)) };
    return count === group.count && vcpus === group.vcpus ? [] : { id, count, vcpus };
  });
  return groups.length > 0 ? [{ edit: { kind, poolId: pool.id, groups } }] : [];
}

export const fewerVms: Lever = (scenario, pool) =>
  targetsOf(scenario).flatMap((targetPct) =>
    stepFor('fewer-vms', pool, (group) => {
      // Two are kept, so that the service outlives one of them.
      const count = Math.max(2, atLeastOne(group.count * neededShare(group, targetPct)));
      return isFarm(group) && count < group.count ? { count } : {};
    }),
  );

/** Groups of which even one VM is too much for any number of the pool's hosts. */
export function stuckGroups(scenario: Scenario, poolId: string): VmGroup[] {
  if (needOf(scenario, poolId).extraHosts !== null) return [];
  const inputs = plannedInputs(scenario, poolId);
  return inputs.vms.filter(
    (group) =>
      group.count > 0 && needOfInputs({ ...inputs, vms: [{ ...group, count: 1 }] }).extraHosts === null,
  );
}

const SPLITS = [2, 3, 4, 8, 16];
/** A farm is split by choice no further than this; a VM that cannot run at all may be. */
const NARROWEST_BY_CHOICE = 2;

export const narrowerVms: Lever = (scenario, pool) => {
  const stuck = stuckGroups(scenario, pool.id);
  const candidates = new Set((stuck.length > 0 ? stuck : pool.vms.filter(isFarm)).map(({ id }) => id));
  const narrowest = stuck.length > 0 ? BOUNDS.podCpus.min : NARROWEST_BY_CHOICE;
  const rounded = PLATFORMS[pool.platform].schedulesByRequests ? tidy : Math.ceil;
  return SPLITS.flatMap((parts) =>
    stepFor('narrower-vms', pool, (group) => {
      const vcpus = rounded(group.vcpus / parts);
      const isAllowed = candidates.has(group.id) && vcpus >= narrowest && vcpus < group.vcpus;
      return isAllowed ? { count: group.count * parts, vcpus } : {};
    }),
  );
};

const REQUEST_STEP_MILLICORES = 10;
export const requestOf = (group: VmGroup): number => group.requestMillicores ?? 1000 * group.vcpus;

function lowerRequests(pool: EstatePool, targetPct: number): Step[] {
  const groups = pool.vms.flatMap((group) => {
    const needed = (1000 * group.vcpus * busyPct(group)) / targetPct;
    const requestMillicores = REQUEST_STEP_MILLICORES * atLeastOne(needed / REQUEST_STEP_MILLICORES);
    return group.count > 0 && requestMillicores < requestOf(group) ? { id: group.id, requestMillicores } : [];
  });
  return groups.length > 0 ? [{ edit: { kind: 'lower-requests', poolId: pool.id, targetPct, groups } }] : [];
}

const removeVcpus = (pool: EstatePool, targetPct: number): Step[] =>
  stepFor('right-size', pool, (group) => ({
    vcpus: Math.min(group.vcpus, atLeastOne(group.vcpus * neededShare(group, targetPct))),
  }));

export const rightSize: Lever = (scenario, pool) => {
  const shrink = PLATFORMS[pool.platform].schedulesByRequests ? lowerRequests : removeVcpus;
  return targetsOf(scenario).flatMap((targetPct) => shrink(pool, targetPct));
};
