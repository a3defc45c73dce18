import { groupBy, required } from '../collections.ts';
import {
  capacityOf,
  contentionOf,
  countedCores,
  deliveredOn,
  guestDemand,
  perMeanVm,
  type Contention,
  type HostModel,
  type PoolInputs,
} from '../host/index.ts';
import { sumBy } from '../math.ts';
import type { LoadedBatch } from './balance.ts';
import { fleetOf, withoutLargest, type Fleet } from './fleet.ts';
import { perMix } from './kept.ts';
import { RESOURCE_RULES } from './resources.ts';
import { balanced } from './whole-spread.ts';
import { overWholeVms, ownLoadOf, unevenLoad, waitingOn } from './whole-vms.ts';

/** The hosts as entered, with the spares out and the VMs spread over the rest. Empty when no host is left. */
export type Running = LoadedBatch[];

export const runningOf = (inputs: PoolInputs, fleet: Fleet = fleetOf(inputs)): Running =>
  balanced(withoutLargest(fleet, inputs.spareHosts));

export const overHosts = (running: Running, valueOf: (host: HostModel, vms: number) => number): number =>
  sumBy(running, ({ host, count, vms }) => count * valueOf(host, vms));

const overUnevenHosts: typeof overHosts = (running, valueOf) =>
  sumBy(running, (batch) => {
    const own = ownLoadOf(batch);
    return batch.count * overWholeVms(own, (vms) => valueOf(own.host, vms));
  });

export const percent = (part: number, whole: number): number | null =>
  whole > 0 ? (100 * part) / whole : null;

export const capacityCores = (running: Running): number =>
  overHosts(running, (host, vms) => capacityOf(host, vms).cores);
export const reservedCores = (running: Running): number => overHosts(running, (host) => host.reservedCores);
export const demandCores = (running: Running): number =>
  overHosts(running, guestDemand) + reservedCores(running);
export const utilizationPct = (running: Running): number | null =>
  percent(demandCores(running), capacityCores(running));

/** Whether each kind of host serves all that is asked even where it is fullest, which spares a look at the others. */
function servesAll(running: Running): boolean {
  return [...groupBy(running.map(ownLoadOf), ({ host }) => host.mix).values()].every((batches) => {
    const { host } = required(batches[0], 'batch');
    const fullest = Math.max(...batches.map((batch) => unevenLoad(batch).fullest));
    return deliveredOn(host, fullest) >= fullest * host.inputs.load * usefulPerVm(host) * (1 - 1e-12);
  });
}

const usefulPerVm = perMix((host) =>
  perMeanVm(host, ({ group }) => (group.vcpus * group.utilizationPct) / 100),
);

function workDone(running: Running, groupId?: string): number {
  return groupId === undefined && running.length > 2 && servesAll(running)
    ? overHosts(running, (host, vms) => vms * host.inputs.load * usefulPerVm(host))
    : overUnevenHosts(running, (host, vms) => deliveredOn(host, vms, groupId));
}

/** A pool whose nodes are VMs delivers no more than the pool below serves them. */
export function deliveredCores(running: Running, groupId?: string): number {
  const work = workDone(running, groupId);
  const most = running[0]?.host.inputs.inherited?.mostWork;
  return most === undefined || work === 0 ? work : work * Math.min(1, most / workDone(running));
}

export const contention = (running: Running, figure: keyof Contention): number =>
  overUnevenHosts(running, (host, vms) => contentionOf(host, vms)[figure]);

export function readyPct(running: Running): number | null {
  if (running.length === 0) return null;
  const vcpus = sumBy(running, (batch) => {
    const { host, vms } = ownLoadOf(batch);
    return batch.count * vms * host.mix.width;
  });
  return (
    percent(
      sumBy(running, (batch) => batch.count * waitingOn(ownLoadOf(batch))),
      vcpus,
    ) ?? 0
  );
}

/** What the platform's own CPU counter would read. One over threads stops at 100; one over cores passes it. */
export function counterPct({ platform }: PoolInputs, running: Running): number | null {
  if (platform.counter.over === 'cores')
    return percent(
      overHosts(running, countedCores),
      overHosts(running, (host) => host.cores),
    );
  const threads = overHosts(running, (host) => host.logicalCpus);
  return percent(Math.min(threads, contention(running, 'running') + reservedCores(running)), threads);
}

export function memoryPct(inputs: PoolInputs, running: Running): number | null {
  const configured =
    sumBy(inputs.vms, (group) => group.count * RESOURCE_RULES.memory.taken(group, inputs)) +
    overHosts(running, (host) => host.reservedGiB);
  return percent(
    configured,
    overHosts(running, (host) => host.group.memoryGiB),
  );
}

/** Useful work that the VMs ask for, in their reference cores. */
export const askedCores = ({ vms, load }: PoolInputs): number =>
  sumBy(vms, (group) => (group.count * group.vcpus * group.utilizationPct * load) / 100);

/** Useful work that the hosts could deliver, with overheads and mitigations paid; in reference cores. */
export function usefulCapacity(running: Running): number {
  const own = overHosts(running, (host, vms) => {
    const { demand } = host.mix;
    const useful = usefulPerVm(host);
    return Math.max(0, capacityOf(host, vms).cores - host.reservedCores) * (demand > 0 ? useful / demand : 1);
  });
  return Math.min(own, running[0]?.host.inputs.inherited?.mostCapacity ?? Infinity);
}

export function vcpuPerCore({ vms }: PoolInputs, left: Fleet): number | null {
  const cores = sumBy(left, ({ host, count }) => count * host.cores);
  return cores > 0 ? sumBy(vms, (group) => group.count * group.vcpus) / cores : null;
}
