import { clamp } from '../math.ts';
import type { Host } from './host.ts';

export interface Capacity {
  /** Lone cores of work that the host can deliver. */
  cores: number;
  /** The same without co-stop and controller stalls. */
  beforeStalls: number;
  /** Share of the vCPUs without a thread when all are runnable. */
  waitingShare: number;
}

/** The work rate of a host whose `vms` VMs of the mix are all busy. Core time adds up, so yields mix harmonically. */
export function capacityOf({ cores, setup, policy, mix }: Host, vms: number): Capacity {
  const vcpus = vms * mix.width + (setup.controllerVm?.vcpus ?? 0);
  const waitingShare = vcpus > mix.threads ? 1 - mix.threads / vcpus : 0;
  if (mix.shares.length === 0) {
    const empty = cores * (policy === 'shared' ? setup.coefficients.value('general.smtYield') : 1);
    return { cores: empty, beforeStalls: empty, waitingShare };
  }

  // A yield below 1 hurts only as far as there are vCPUs to put on the second threads.
  const siblingsInUse = clamp(vcpus / cores - 1, 0, 1);
  let coreTime = 0;
  let stalledTime = 0;
  for (const { guest, share, paired } of mix.shares) {
    const time = share / (1 + (guest.smtYield - 1) * paired * (guest.smtYield < 1 ? siblingsInUse : 1));
    coreTime += time;
    stalledTime += time * guest.stall * waitingShare;
  }
  return { cores: cores / (coreTime + stalledTime), beforeStalls: cores / coreTime, waitingShare };
}
