import { SLACK, firstPassing } from '../math.ts';
import { cpuBudget, mixRoom } from './fleet.ts';
import { guestDemand, type Host } from './host.ts';
import { readyPctOf } from './host-state.ts';
import { RESOURCES, isNarrowEnough, roomOn, sizeOf, type Resource } from './room.ts';

export const HOST_LIMITS = ['vm-width', 'memory', 'allocation', 'vm-count', 'cpu', 'ready'] as const;
export type HostLimit = (typeof HOST_LIMITS)[number];

/** VMs of the mix that one host carries under each limit alone; Infinity where the limit never binds. */
export type Densities = Record<HostLimit, number>;

const MOST_VMS_PER_HOST = 1_000_000;

function lastPassing(passes: (vms: number) => boolean, guess: number): number {
  const firstFailing = firstPassing((vms) => !passes(vms), 1, MOST_VMS_PER_HOST, guess + 1);
  return firstFailing === null ? Infinity : firstFailing - 1;
}

function resourceDensity(host: Host, resource: Resource): number {
  const room = roomOn(host)[resource];
  const holdsEach = host.guests.every(({ group }) => sizeOf(host.setup, group)[resource] <= room + SLACK);
  return holdsEach ? Math.floor(mixRoom(host, resource) + SLACK) : 0;
}

export function densitiesOf(host: Host): Densities {
  const cpuGuess = cpuBudget(host, 0) / Math.max(SLACK, guestDemand(host, 1));
  const cpu = lastPassing((vms) => guestDemand(host, vms) <= cpuBudget(host, vms) + SLACK, cpuGuess);
  const [memory = 0, allocation = 0, count = 0] = RESOURCES.map((resource) =>
    resourceDensity(host, resource),
  );
  return {
    'vm-width': host.guests.every(({ group }) => isNarrowEnough(host, group)) ? Infinity : 0,
    memory,
    allocation,
    'vm-count': count,
    cpu,
    ready: lastPassing((vms) => readyPctOf(host, vms) <= host.setup.limits.readyPct + SLACK, cpu),
  };
}

/** A pool without VMs has no mix, and so no density. */
export const densityWithin = (host: Host, densities: Densities): number =>
  host.vmCount === 0 ? 0 : Math.min(MOST_VMS_PER_HOST, ...Object.values(densities));
