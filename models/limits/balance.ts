import { memoizeLast } from '../collections.ts';
import { capacityOf, type HostModel } from '../host/index.ts';
import { sumBy } from '../math.ts';
import { sorted } from '../rank.ts';
import type { Batch, Fleet } from './fleet.ts';
import { perHost, perProcessors } from './kept.ts';
import { timesInto } from './packing/bins.ts';
import { footprintOf, roomOn } from './resources.ts';
import type { HostLoad } from './whole-vms.ts';

/** A batch with the mean number of VMs on each of its hosts. */
export interface LoadedBatch extends Batch, HostLoad {
  /** The most that rebalancing could put on each. */
  mostVms: number;
}

/** Lone cores that guests may ask of a host with `vms` VMs, within the utilization limit. */
export const cpuBudget = (host: HostModel, vms: number): number =>
  (capacityOf(host, vms).cores * host.inputs.limits.utilizationPct) / 100 - host.reservedCores;

/** The VMs of the mix that reach the utilization limit at the load as entered. */
export const weightOf = perProcessors((host) => Math.max(1e-12, cpuBudget(host, 0)) / (host.mix.demand || 1));

/** Stands for none on a host, so that a figure per VM still has a value. */
export const FEWEST_VMS = 1e-15;

/** Gives each host VMs by its CPU, and no more than `mostOn` it. When they do not fit, every host is overfilled alike. */
export function spreadOver(fleet: Fleet, mostOn: (host: HostModel) => number): LoadedBatch[] {
  const vmCount = fleet[0]?.host.vmCount ?? 0;
  if (fleet.length === 1 || vmCount === 0)
    return fleet.map(({ host, count }) => ({ host, count, vms: vmCount / count, mostVms: vmCount / count }));
  const batches = fleet.map(({ host, count }) => {
    const mostVms = Math.max(FEWEST_VMS, Math.min(vmCount, mostOn(host)));
    return { loaded: { host, count, vms: 0, mostVms }, weight: weightOf(host), weightLeft: 0 };
  });
  const squeeze = Math.max(1, vmCount / sumBy(batches, ({ loaded }) => loaded.count * loaded.mostVms));
  const roomiestFirst = sorted(batches, (a, b) => b.loaded.mostVms / b.weight - a.loaded.mostVms / a.weight);
  let weightSoFar = 0;
  for (const batch of roomiestFirst) {
    weightSoFar += batch.loaded.count * batch.weight;
    batch.weightLeft = weightSoFar;
  }
  let vmsLeft = vmCount;
  // Once a host takes its full share, all the roomier ones do, and at exactly the same rate.
  let rate: number | null = null;
  for (const { loaded, weight, weightLeft } of roomiestFirst.toReversed()) {
    loaded.mostVms *= squeeze;
    if (loaded.mostVms * weightLeft >= vmsLeft * weight) rate ??= vmsLeft / weightLeft;
    loaded.vms = rate === null ? loaded.mostVms : rate * weight;
    vmsLeft = Math.max(0, vmsLeft - loaded.vms * loaded.count);
  }
  return batches.map(({ loaded }) => loaded);
}

/** VMs of the mix that a host has every resource for, as a fraction. */
export const vmsWithRoom = perHost(
  (host) => host.vmCount * timesInto(roomOn(host), footprintOf(host.inputs).total),
);

/** Shares the VMs out as a fluid, as far as the hosts' resources allow. */
export const fluidSpread = memoizeLast((fleet: Fleet): LoadedBatch[] => spreadOver(fleet, vmsWithRoom));
