import { SLACK, wholeTimes } from '../math.ts';
import type { VmGroup } from '../scenario/types.ts';
import type { Host } from './host.ts';
import type { Setup } from './setup.ts';

/** What a VM takes from a host whatever its load. */
export const RESOURCES = ['memory', 'allocation', 'vm-count'] as const;
export type Resource = (typeof RESOURCES)[number];
export type Amounts = Record<Resource, number>;

type Shape = Pick<Host, 'setup' | 'group' | 'cores' | 'logicalCpus'>;

/** vCPUs, or Kubernetes CPUs, that the allocation rule admits on one host; Infinity without a rule. */
export function schedulableCpus({ setup, cores, logicalCpus }: Shape): number {
  const { vcpuPerCore, vcpuPerThread } = setup.limits;
  const byRatio = Math.min((vcpuPerCore ?? Infinity) * cores, (vcpuPerThread ?? Infinity) * logicalCpus);
  if (!setup.platform.schedulesByRequests) return Math.floor(byRatio + SLACK);
  return Math.min(byRatio, logicalCpus * (1 - setup.overhead));
}

export function roomOn(host: Shape): Amounts {
  const { limits, controllerVm } = host.setup;
  return {
    memory: Math.max(0, (host.group.memoryGiB * limits.memoryPct) / 100 - (controllerVm?.memoryGiB ?? 0)),
    allocation: Math.max(0, schedulableCpus(host) - (controllerVm?.vcpus ?? 0)),
    'vm-count': limits.vmsPerHost ?? Infinity,
  };
}

export function sizeOf({ platform }: Setup, group: VmGroup): Amounts {
  const request = platform.schedulesByRequests ? group.requestMillicores : undefined;
  return {
    memory: group.memoryGiB,
    allocation: request === undefined ? group.vcpus : request / 1000,
    'vm-count': 1,
  };
}

/** A pod is held back only by its request; a VM needs a logical CPU for every vCPU. */
export function isNarrowEnough(host: Host, group: VmGroup): boolean {
  if (!host.setup.platform.schedulesByRequests) return group.vcpus <= host.logicalCpus;
  return wholeTimes(host.room.allocation, sizeOf(host.setup, group).allocation) > 0;
}
