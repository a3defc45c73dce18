import { SLACK, firstPassing } from '../math.ts';
import { cpuBudget, mixRoom } from './fleet.ts';
import { guestDemand, type Host } from './host.ts';
import { readyPctOf } from './host-state.ts';
import { isNarrowEnough, type Resource } from './room.ts';

export const HOST_LIMITS = ['vm-width', 'memory', 'allocation', 'vm-count', 'cpu', 'ready'] as const;
export type HostLimit = (typeof HOST_LIMITS)[number];

/** VMs of the mix that one host carries under each limit alone; Infinity where the limit never binds. */
export type Densities = Record<HostLimit, number>;

const MOST_VMS_PER_HOST = 1_000_000;

function lastPassing(passes: (vms: number) => boolean, guess: number, most = MOST_VMS_PER_HOST): number {
  const firstFailing = firstPassing((vms) => !passes(vms), 1, most, guess + 1);
  return firstFailing === null ? Infinity : firstFailing - 1;
}

/** Ready time rises with the VMs, so every answer settles all counts on one side of it without a queue to solve. */
export function keepsReadyLimit(host: Host, vms: number): boolean {
  const known = host.solved.readyLimit;
  if (vms <= known.keptAt || vms >= known.brokenAt) return vms <= known.keptAt;
  const isKept = readyPctOf(host, vms) <= host.setup.limits.readyPct + SLACK;
  if (isKept) known.keptAt = vms;
  else known.brokenAt = vms;
  return isKept;
}

function resourceDensity(host: Host, resource: Resource): number {
  const holdsEach = host.mix.largest[resource] <= host.room[resource] + SLACK;
  return holdsEach ? Math.floor(mixRoom(host, resource) + SLACK) : 0;
}

function densitiesBesideReady(host: Host): Omit<Densities, 'ready'> {
  const cpuGuess = cpuBudget(host, 0) / Math.max(SLACK, guestDemand(host, 1));
  return {
    'vm-width': host.guests.every(({ group }) => isNarrowEnough(host, group)) ? Infinity : 0,
    memory: resourceDensity(host, 'memory'),
    allocation: resourceDensity(host, 'allocation'),
    'vm-count': resourceDensity(host, 'vm-count'),
    cpu: lastPassing((vms) => guestDemand(host, vms) <= cpuBudget(host, vms) + SLACK, cpuGuess),
  };
}

export function densitiesOf(host: Host): Densities {
  const others = densitiesBesideReady(host);
  return { ...others, ready: lastPassing((vms) => keepsReadyLimit(host, vms), others.cpu) };
}

/** The most VMs of the mix within every limit. A pool without VMs has no mix, and so no density. */
export function densityOf(host: Host): number {
  if (host.vmCount === 0) return 0;
  const most = Math.min(MOST_VMS_PER_HOST, ...Object.values(densitiesBesideReady(host)));
  // The search for hosts will ask about one VM more, so starting there answers both.
  return Math.min(most, lastPassing((vms) => keepsReadyLimit(host, vms), most, most + 1));
}
