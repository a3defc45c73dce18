import { clamp, weightedMean } from '../math.ts';
import { perMeanVm, type Guest, type Host } from './host.ts';

/** Share of a guest's cores that run two threads when all its vCPUs are runnable. */
function saturatedPairing({ policy }: Host, { width, pairing }: Guest): number {
  return policy === 'shared' ? 1 : (pairing * Math.floor(width / 2)) / Math.ceil(width / 2);
}

/** A mean over the guests by CPU demand, or by vCPUs while nothing has any. */
export function meanByDemand({ guests }: Host, valueOf: (guest: Guest) => number): number | null {
  return (
    weightedMean(guests, (guest) => guest.group.count * guest.demand, valueOf) ??
    weightedMean(guests, (guest) => guest.group.count * guest.width, valueOf)
  );
}

export interface Capacity {
  /** Lone cores of work that the host can deliver. */
  cores: number;
  /** The same without co-stop and controller stalls. */
  beforeStalls: number;
  /** Share of the vCPUs without a thread when all are runnable. */
  waitingShare: number;
}

/** The work rate of a host whose `vms` VMs of the mix are all busy. Core time adds up, so yields mix harmonically. */
export function capacityOf(host: Host, vms: number): Capacity {
  const { cores, setup } = host;
  const meanWidth = perMeanVm(host, (guest) => guest.width);
  const vcpus = vms * meanWidth + (setup.controllerVm?.vcpus ?? 0);
  const coresAskedPerVm = perMeanVm(host, (guest) => guest.width / (1 + saturatedPairing(host, guest)));
  const threads = coresAskedPerVm > 0 ? (cores * meanWidth) / coresAskedPerVm : host.logicalCpus;
  const waitingShare = vcpus > threads ? 1 - threads / vcpus : 0;

  // A yield below 1 hurts only as far as there are vCPUs to put on the second threads.
  const siblingsInUse = clamp(vcpus / cores - 1, 0, 1);
  const yieldOf = (guest: Guest) =>
    1 + (guest.smtYield - 1) * saturatedPairing(host, guest) * (guest.smtYield < 1 ? siblingsInUse : 1);
  const coreTime = meanByDemand(host, (guest) => (1 + guest.stall * waitingShare) / yieldOf(guest));
  const cleanCoreTime = meanByDemand(host, (guest) => 1 / yieldOf(guest));
  if (coreTime === null || cleanCoreTime === null) {
    const empty = cores * (host.policy === 'shared' ? setup.coefficients.value('general.smtYield') : 1);
    return { cores: empty, beforeStalls: empty, waitingShare };
  }
  return { cores: cores / coreTime, beforeStalls: cores / cleanCoreTime, waitingShare };
}
