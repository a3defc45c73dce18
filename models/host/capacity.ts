import { clamp } from '../math.ts';
import type { GuestShare, HostModel, Mix, MixTimes } from './types.ts';

export interface Capacity {
  /** Lone cores of work that the host can deliver. */
  cores: number;
  /** The same without co-stop and controller stalls. */
  beforeStalls: number;
  /** Share of the vCPUs without a thread when all are runnable. */
  waitingShare: number;
  /** Share of the second threads that there are vCPUs for. A yield below 1 hurts only that far. */
  siblingsInUse: number;
}

const cleanCoreTime = ({ guest, paired }: GuestShare, siblingsInUse: number) =>
  1 / (1 + (guest.smtYield - 1) * paired * (guest.smtYield < 1 ? siblingsInUse : 1));

/** The searches ask about an empty host and about full ones, whose times are therefore kept. */
function timesOf(mix: Mix, siblingsInUse: number): MixTimes {
  const known = Number.isInteger(siblingsInUse) && mix.times[siblingsInUse];
  if (known) return known;
  let coreTime = 0;
  let stallTime = 0;
  for (const each of mix.shares) {
    const time = each.share * cleanCoreTime(each, siblingsInUse);
    coreTime += time;
    stallTime += time * each.guest.stall;
  }
  const times = { coreTime, stallTime };
  if (Number.isInteger(siblingsInUse)) mix.times[siblingsInUse] = times;
  return times;
}

/** The work rate of a host whose `vms` VMs of the mix are all busy. Core time adds up, so yields mix harmonically. */
export function capacityOf({ cores, inputs, policy, mix }: HostModel, vms: number): Capacity {
  const vcpus = vms * mix.width + (inputs.controllerVm?.vcpus ?? 0);
  const waitingShare = vcpus > mix.threads ? 1 - mix.threads / vcpus : 0;
  const siblingsInUse = clamp(vcpus / cores - 1, 0, 1);
  if (mix.shares.length === 0) {
    const empty = cores * (policy === 'shared' ? inputs.coefficients.value('general.smtYield') : 1);
    return { cores: empty, beforeStalls: empty, waitingShare, siblingsInUse };
  }

  const { coreTime, stallTime } = timesOf(mix, siblingsInUse);
  return {
    cores: cores / (coreTime + stallTime * waitingShare),
    beforeStalls: cores / coreTime,
    waitingShare,
    siblingsInUse,
  };
}

/** The core time that one unit of a guest's work takes on a busy host. */
export const coreTimeOf = (each: GuestShare, { siblingsInUse, waitingShare }: Capacity): number =>
  cleanCoreTime(each, siblingsInUse) * (1 + each.guest.stall * waitingShare);

/** The lone cores of a host's capacity that one VM takes: more than its demand if its yield is below the mix's. */
export const capacityTaken = (host: HostModel, capacity: Capacity, each: GuestShare): number =>
  (each.guest.demand * host.inputs.load * coreTimeOf(each, capacity) * capacity.cores) / host.cores;
