import { resolveCpu } from '../catalog/index.ts';
import { required } from '../collections.ts';
import { groupToAdd } from '../estate/index.ts';
import {
  countOf,
  hostModelOf,
  inGroup,
  inSizedHours,
  type HostModel,
  type PoolInputs,
} from '../host/index.ts';
import { sorted } from '../rank.ts';
import type { HostGroup } from '../scenario/index.ts';

export interface Batch {
  host: HostModel;
  count: number;
}
export type Fleet = Batch[];

/** Drives count, because the storage layer takes cores for them. */
function processorsOf(group: HostGroup): string {
  const { name, generation, cores, threadsPerCore, ghz } = resolveCpu(group.cpu);
  return `${group.sockets},${name},${generation},${cores},${threadsPerCore},${ghz},${group.storageTiB ?? ''}`;
}

function forSizedHours(fleet: Fleet, kinds: HostModel[]): Fleet {
  const sized = inSizedHours(kinds);
  const byMix = new Map(kinds.map((kind) => [kind.mix, sized(kind)]));
  return fleet.map(({ host, count }) => ({
    host: inGroup(required(byMix.get(host.mix), 'kind of host'), host.group),
    count,
  }));
}

/** Host groups with the same processors share their guests, and every queue that is solved for one of them. */
export function fleetOf(inputs: PoolInputs): Fleet {
  const models = new Map<string, HostModel>();
  const fleet = inputs.hosts.map((group) => {
    const key = inputs.hosts.length > 1 ? processorsOf(group) : '';
    const known = models.get(key);
    const host = known ? inGroup(known, group) : hostModelOf(inputs, group);
    models.set(key, host);
    return { host, count: group.count };
  });
  return inputs.history ? forSizedHours(fleet, [...models.values()]) : fleet;
}

/** Gives any of the pool's hosts other VMs to run. */
export function withVms(inputs: PoolInputs, vms: PoolInputs['vms']): (fleet: Fleet) => Fleet {
  const models = new Map(fleetOf({ ...inputs, vms }).map(({ host }) => [host.group, host]));
  return (fleet) =>
    fleet.map(({ host, count }) => ({ host: required(models.get(host.group), 'host group'), count }));
}

export const inputsOn = (fleet: Fleet): PoolInputs => required(fleet[0], 'batch').host.inputs;

export function hostToAdd(fleet: Fleet): HostModel {
  const first = required(fleet[0], 'host group').host;
  const group = groupToAdd(first.inputs);
  return fleet.find(({ host }) => host.group === group)?.host ?? first;
}

export type HostOrder = (a: HostModel, b: HostModel) => number;

const compareText = (a: string, b: string) => Number(a > b) - Number(a < b);
const power = (host: HostModel) => host.cores * host.cpu.coreSpeed;

/** Largest first. Every tie between unlike hosts is broken, so that the order of the rows has no part. */
export const byCpu: HostOrder = (a, b) =>
  power(b) - power(a) ||
  b.group.memoryGiB - a.group.memoryGiB ||
  b.logicalCpus - a.logicalCpus ||
  (a.mix === b.mix ? 0 : compareText(processorsOf(a.group), processorsOf(b.group)));

export const byMemory: HostOrder = (a, b) => b.group.memoryGiB - a.group.memoryGiB || byCpu(a, b);

export const inOrder = <T extends Batch>(fleet: T[], order: HostOrder): T[] =>
  fleet.length > 1 ? sorted(fleet, (a, b) => order(a.host, b.host)) : fleet;

const hasHosts = ({ count }: Batch) => count > 0;

/** With the hosts in that order, removes `goneAmong(n)` of every first n. */
export function without(fleet: Fleet, order: HostOrder, goneAmong: (first: number) => number): Fleet {
  const kept = fleet.map(({ host, count }) => ({ host, count }));
  let passed = 0;
  for (const batch of inOrder(kept, order)) {
    const before = passed;
    passed += batch.count;
    batch.count -= goneAmong(passed) - goneAmong(before);
  }
  return kept.every(hasHosts) ? kept : kept.filter(hasHosts);
}

export const withoutLargest = (fleet: Fleet, count: number, order = byCpu): Fleet =>
  without(fleet, order, (first) => Math.min(first, count));

/** Grows by the shape to add, and shrinks from the smallest hosts. */
export function resized(fleet: Fleet, hosts: number): Fleet {
  const added = hosts - countOf(fleet);
  if (added < 0) return withoutLargest(fleet, -added, (a, b) => byCpu(b, a));
  const extra = hostToAdd(fleet);
  return fleet.map((batch) => (batch.host === extra ? { host: extra, count: batch.count + added } : batch));
}
