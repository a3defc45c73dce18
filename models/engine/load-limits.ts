import { SLACK, wholeTimes } from '../math.ts';
import { keepsReadyLimit } from './density.ts';
import { cpuBudget, type LoadedBatch } from './fleet.ts';
import { guestDemand } from './host.ts';

const onFullestHost = (meanVms: number) => Math.ceil(meanVms - SLACK);

/** VMs are whole: for every size, the hosts must have enough slots for the VMs at least that large. */
function hasSlots(batches: (LoadedBatch & { budget: number })[]): boolean {
  const guests = batches[0]?.host.guests ?? [];
  let atLeastAsBusy = 0;
  for (const index of batches[0]?.host.mix.largestFirst ?? []) {
    atLeastAsBusy += guests[index]?.group.count ?? 0;
    let slots = 0;
    for (const { host, count, budget } of batches)
      slots += count * wholeTimes(budget, (host.guests[index]?.demand ?? 0) * host.setup.load);
    if (slots < atLeastAsBusy) return false;
  }
  return true;
}

export function cpuHolds(running: LoadedBatch[]): boolean {
  const batches = running.map(({ host, count, vms }) => ({
    host,
    count,
    vms,
    budget: cpuBudget(host, onFullestHost(vms)),
  }));
  let unused = 0;
  for (const { host, count, vms, budget } of batches) {
    if (guestDemand(host, vms) > Math.max(0, budget) + 1e-7) return false;
    unused += count * (budget - guestDemand(host, vms));
  }
  return unused > -1e-7 && hasSlots(batches);
}

export function readyHolds(running: LoadedBatch[]): boolean {
  // A host too small for even one VM of the mix can be left empty.
  return running.every(
    ({ host, vms }) =>
      keepsReadyLimit(host, onFullestHost(vms)) ||
      (vms < 1 && running.some((other) => keepsReadyLimit(other.host, 1))),
  );
}
