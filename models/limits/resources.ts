import type { Platform } from '../catalog/index.ts';
import { keysOf, memoize, memoizeWeakly } from '../collections.ts';
import type { SizedVms } from '../demand/index.ts';
import { countOf, type HostModel, type PoolInputs } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import type { VmGroup } from '../scenario/index.ts';
import { perHost } from './kept.ts';
import { fitsInto, type Item } from './packing/bins.ts';

type OnPlatform = Pick<PoolInputs, 'platform'>;

/** Something that a VM takes from its host whatever its load. */
interface ResourceRule {
  /** What a host has for VMs, within the pool's limit. */
  offered: (host: HostModel) => number;
  taken: (group: SizedVms, inputs: OnPlatform) => number;
}

/** vCPUs, or Kubernetes CPUs, that the allocation rule admits on one host; Infinity without a rule. */
export function schedulableCpus({ inputs, cores, logicalCpus }: HostModel): number {
  const { vcpuPerCore, vcpuPerThread } = inputs.limits;
  const byRatio = Math.min((vcpuPerCore ?? Infinity) * cores, (vcpuPerThread ?? Infinity) * logicalCpus);
  if (!inputs.platform.schedulesByRequests) return Math.floor(byRatio + SLACK);
  return Math.min(byRatio, logicalCpus * (1 - inputs.overhead));
}

const cpusAskedBy = ({ vcpus, requestMillicores }: VmGroup, { platform }: OnPlatform) =>
  platform.schedulesByRequests && requestMillicores !== undefined ? requestMillicores / 1000 : vcpus;

/** Each entry is a limit of its own, and packing, balancing and density read them all. */
export const RESOURCE_RULES = {
  memory: {
    offered: ({ group, inputs, reservedGiB }) =>
      Math.max(0, (group.memoryGiB * inputs.limits.memoryPct) / 100 - reservedGiB),
    taken: ({ memoryGiB, vcpus }, { platform: { vmOverhead } }) =>
      vmOverhead
        ? memoryGiB * (1 + vmOverhead.memoryShare) +
          (vmOverhead.memoryMiB + vcpus * vmOverhead.memoryMiBPerVcpu) / 1024
        : memoryGiB,
  },
  allocation: {
    offered(host) {
      const { platform, controllerVm } = host.inputs;
      const admitted = Math.min(schedulableCpus(host), platform.maxVcpusPerHost ?? Infinity);
      const resident = sumBy(
        host.inputs.onEachHost,
        (group) => group.count * cpusAskedBy(group, host.inputs),
      );
      return Math.max(0, admitted - (controllerVm?.vcpus ?? 0) - resident);
    },
    taken: cpusAskedBy,
  },
  'vm-count': {
    offered: ({ inputs }) =>
      Math.max(0, (inputs.limits.vmsPerHost ?? Infinity) - Math.ceil(countOf(inputs.onEachHost) - SLACK)),
    taken: ({ fraction = 1 }) => fraction,
  },
} satisfies Record<string, ResourceRule>;

export type Resource = keyof typeof RESOURCE_RULES;
export const RESOURCES = keysOf(RESOURCE_RULES);
export const MEMORY = RESOURCES.indexOf('memory');
const RULES: ResourceRule[] = Object.values(RESOURCE_RULES);

/** In the order of `RESOURCES`, as are all amounts. */
export const roomOn = perHost((host) => RULES.map((rule) => rule.offered(host)));

/** A pod is held back only by its request; a VM needs a logical CPU for every vCPU. */
export const widestOn = (host: HostModel): number =>
  host.inputs.platform.schedulesByRequests ? RESOURCE_RULES.allocation.offered(host) : host.logicalCpus;

const widthOf = (group: VmGroup, inputs: OnPlatform) => RESOURCE_RULES.allocation.taken(group, inputs);

export const isNarrowEnough = (host: HostModel, group: VmGroup): boolean =>
  widthOf(group, host.inputs) <= widestOn(host) + SLACK;

export const itemOf = (group: SizedVms, inputs: OnPlatform): Item => ({
  count: group.count,
  size: RULES.map((rule) => rule.taken(group, inputs)),
  width: widthOf(group, inputs),
});

/** Whole VMs of one shape that an empty host has every resource for. */
export const placesWithRoom = (host: HostModel, item: Item): number =>
  fitsInto({ room: roomOn(host), width: widestOn(host) }, item);

/** Keeps what follows from a pool's VMs and its platform alone, under any load, settings and coefficients. */
export function perVms<T>(compute: (vms: SizedVms[], inputs: OnPlatform) => T): (inputs: PoolInputs) => T {
  const known = memoizeWeakly((vms: VmGroup[]) =>
    memoize((platform: Platform) => compute(vms, { platform })),
  );
  return ({ vms, platform }) => known(vms)(platform);
}

/** What a pool's VMs take in all, and the most that any one takes. */
export const footprintOf = perVms((vms, inputs) => {
  const total = RULES.map(() => 0);
  const largest = RULES.map(() => 0);
  let widest = 0;
  for (const group of vms) {
    if (group.count === 0) continue;
    widest = Math.max(widest, widthOf(group, inputs));
    RULES.forEach((rule, at) => {
      const taken = rule.taken(group, inputs);
      total[at] = (total[at] ?? 0) + group.count * taken;
      largest[at] = Math.max(largest[at] ?? 0, taken);
    });
  }
  return { total, largest, widest };
});

export const takesEveryWidth = perHost((host) => footprintOf(host.inputs).widest <= widestOn(host) + SLACK);
