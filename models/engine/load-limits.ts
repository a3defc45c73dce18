import { SLACK, sumBy, wholeTimes } from '../math.ts';
import { cpuBudget, shareInUse, type Batch, type LoadedBatch } from './fleet.ts';
import { guestDemand } from './host.ts';
import { readyPct } from './operating-point.ts';
import { keepsReadyLimit, readyDensity } from './ready-limit.ts';

interface Budgeted extends Batch {
  /** Lone cores that guests may ask of each host. */
  budget: number;
  /** What the groups looked at so far would ask of this kind of host, whose speed and mitigations are its own. */
  demandSoFar: number;
}

const onFullestHost = (meanVms: number) => Math.ceil(meanVms - SLACK);

/** VMs are whole: for every size, the hosts that can take one must have the slots and the cores for all at least that large. */
function hasSlots(batches: Budgeted[]): boolean {
  const first = batches[0]?.host;
  let vmsSoFar = 0;
  for (const index of first?.mix.largestFirst ?? []) {
    const count = first?.guests[index]?.group.count ?? 0;
    vmsSoFar += count;
    let slots = 0;
    let shareServed = 0;
    for (const batch of batches) {
      const demand = (batch.host.guests[index]?.demand ?? 0) * batch.host.setup.load;
      const each = wholeTimes(batch.budget, demand);
      batch.demandSoFar += count * demand;
      slots += batch.count * each;
      if (each > 0) shareServed += demand > 0 ? (batch.count * batch.budget) / batch.demandSoFar : 1;
    }
    if (slots < vmsSoFar || shareServed < 1 - SLACK) return false;
  }
  return true;
}

/** The pool as a whole is within the limit, and its VMs can be moved so that every host is. */
export function cpuHolds(running: LoadedBatch[]): boolean {
  const batches: Budgeted[] = [];
  let unusedCores = 0;
  let placesToSpare = 0;
  for (const { host, count, vms, mostVms } of running) {
    const budget = cpuBudget(host, onFullestHost(vms));
    const perVm = guestDemand(host, 1);
    const places = perVm > 0 ? (shareInUse(host, count) * Math.max(0, budget)) / perVm : Infinity;
    unusedCores += count * (budget - vms * perVm);
    placesToSpare += count * (Math.min(places * (1 + SLACK), mostVms) - vms);
    batches.push({ host, count, budget, demandSoFar: 0 });
  }
  return unusedCores > -1e-7 && placesToSpare > -1e-7 && hasSlots(batches);
}

/** The same for ready time. A small host waits more than a large one at equal load, so it may have to carry less. */
export function readyHolds(running: LoadedBatch[]): boolean {
  if (running.every(({ host, vms }) => keepsReadyLimit(host, onFullestHost(vms)))) return true;
  const first = running[0]?.host;
  if (!first || running.length === 1) return false;
  const places = sumBy(
    running,
    ({ host, count, vms, mostVms }) => count * readyDensity(host, vms, onFullestHost(mostVms)),
  );
  return places >= first.vmCount && (readyPct(running) ?? 0) <= first.setup.limits.readyPct + SLACK;
}
