import { SLACK, sumBy } from '../math.ts';
import type { VmGroup } from '../scenario/types.ts';
import { capacityOf } from './capacity.ts';
import { hostOf, type Host } from './host.ts';
import { pack, type Item, type Packing } from './packing.ts';
import { RESOURCES, isNarrowEnough, sizeOf, type Resource } from './room.ts';
import { countOf, type Setup } from './setup.ts';

export interface Batch {
  host: Host;
  count: number;
}
export type Fleet = Batch[];

/** A batch with the mean number of VMs on each of its hosts. */
export interface LoadedBatch extends Batch {
  vms: number;
}

export const fleetOf = (setup: Setup): Fleet =>
  setup.hosts.map((group) => ({ host: hostOf(setup, group), count: group.count }));

/** The shape of any host that is added. */
export const extraBatch = (fleet: Fleet): Batch | undefined =>
  fleet.find(({ host }) => host.group.id === host.setup.extraHostGroup) ?? fleet[0];

const power = (host: Host) => host.cores * host.cpu.coreSpeed;
const byCpu = (a: Host, b: Host) => power(b) - power(a) || b.group.memoryGiB - a.group.memoryGiB;
const byMemory = (a: Host, b: Host) => b.group.memoryGiB - a.group.memoryGiB || power(b) - power(a);

function without(fleet: Fleet, count: number, firstOut: (a: Host, b: Host) => number): Fleet {
  const kept = fleet.map((batch) => ({ host: batch.host, count: batch.count }));
  let left = count;
  for (const batch of kept.length > 1 ? kept.toSorted((a, b) => firstOut(a.host, b.host)) : kept) {
    const removed = Math.min(left, batch.count);
    batch.count -= removed;
    left -= removed;
  }
  return kept.filter((batch) => batch.count > 0);
}

/** Grows by the extra shape, and shrinks from the smallest hosts. */
export function resized(fleet: Fleet, hosts: number): Fleet {
  const added = hosts - countOf(fleet);
  if (added < 0) return without(fleet, -added, (a, b) => byCpu(b, a));
  const extra = extraBatch(fleet);
  return fleet.map((batch) => (batch === extra ? { host: batch.host, count: batch.count + added } : batch));
}

export const withSparesOut = (fleet: Fleet, spares: number): Fleet => without(fleet, spares, byCpu);

/** The largest hosts by CPU need not be the largest by memory, and the pool must survive losing either. */
export const worstLosses = (fleet: Fleet, spares: number): Fleet[] =>
  fleet.length > 1 && spares > 0
    ? [without(fleet, spares, byCpu), without(fleet, spares, byMemory)]
    : [withSparesOut(fleet, spares)];

/** VMs of the mix that one resource of a host has room for, as a fraction. */
export function mixRoom(host: Host, resource: Resource): number {
  const size = host.mix.size[resource];
  return size > 0 ? host.room[resource] / size : Infinity;
}

/** Lone cores that guests may ask of a host with `vms` VMs, within the utilization limit. */
export const cpuBudget = (host: Host, vms: number): number =>
  (capacityOf(host, vms).cores * host.setup.limits.utilizationPct) / 100 - host.reservedCores;

/** Balances CPU load over unlike hosts, as far as memory and allocation let each take its share. */
export function balanced(fleet: Fleet): LoadedBatch[] {
  const vmCount = fleet[0]?.host.vmCount ?? 0;
  if (fleet.length === 1) return fleet.map(({ host, count }) => ({ host, count, vms: vmCount / count }));
  const batches = fleet.map((batch) => ({
    batch,
    weight: Math.max(1e-12, cpuBudget(batch.host, 0)) / (batch.host.mix.demand || 1),
    room: Math.max(SLACK, Math.min(vmCount, ...RESOURCES.map((resource) => mixRoom(batch.host, resource)))),
  }));
  const squeeze = Math.max(1, vmCount / sumBy(batches, ({ batch, room }) => batch.count * room));
  const tightestFirst = batches.toSorted((a, b) => a.room / a.weight - b.room / b.weight);
  const placed = new Map<Batch, number>();
  let vmsLeft = vmCount;
  tightestFirst.forEach(({ batch, weight, room }, index) => {
    const weightLeft = sumBy(tightestFirst.slice(index), (rest) => rest.batch.count * rest.weight);
    const vms = Math.min(room * squeeze, (vmsLeft * weight) / weightLeft);
    placed.set(batch, vms);
    vmsLeft = Math.max(0, vmsLeft - vms * batch.count);
  });
  return fleet.map((batch) => ({ host: batch.host, count: batch.count, vms: placed.get(batch) ?? 0 }));
}

export function itemOf(setup: Setup, group: VmGroup, resources: readonly Resource[]): Item<Host> {
  const size = sizeOf(setup, group);
  if (resources.length > 1) return { count: group.count, size, mayRunOn: (host) => isNarrowEnough(host, group) };
  // Width belongs to the joint packing; a single resource is judged on its own.
  for (const resource of RESOURCES) if (!resources.includes(resource)) size[resource] = 0;
  return { count: group.count, size, mayRunOn: () => true };
}

export const packFleet = (setup: Setup, fleet: Fleet, resources: readonly Resource[]): Packing<Host> =>
  pack(
    fleet.map(({ host, count }) => ({ kind: host, count, room: host.room })),
    setup.vms.map((group) => itemOf(setup, group, resources)),
  );
