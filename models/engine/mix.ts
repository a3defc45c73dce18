import type { Guest, Host } from './host.ts';
import { pairingTable, saturatedPairing, type PairingKnot } from './pairing.ts';
import { sizeOf, type Amounts } from './room.ts';

/** vCPUs that behave alike. The count may be fractional, because a host's VMs are spread over its nodes. */
export interface VcpuClass {
  guest: Guest;
  count: number;
  /** Lone cores that each asks for. */
  demand: number;
}

export interface GuestShare {
  guest: Guest;
  /** Its weight in a mean: by CPU demand, or by vCPUs while nothing has any. */
  share: number;
  /** Share of its cores that run two threads when all its vCPUs are runnable. */
  paired: number;
}

/** The pool's mean VM on one kind of host: all that depends neither on the load nor on how many the host carries. */
export interface Mix {
  width: number;
  /** Lone cores, at the load as entered. */
  demand: number;
  size: Amounts;
  /** The most that any one VM takes. */
  largest: Amounts;
  /** Indices of the guests, by the core time that one VM takes. */
  largestFirst: number[];
  /** Those with any demand, busiest first. */
  classes: VcpuClass[];
  /** In the order of the guests. */
  shares: GuestShare[];
  /** vCPUs that the host runs at once when all are runnable. */
  threads: number;
  /** What a second thread adds to a core's work. */
  smtGain: number;
  pairing: PairingKnot[];
}

const LEAST_DEMAND = 1e-12;

export function mixOf(
  host: Pick<Host, 'setup' | 'cores' | 'policy' | 'logicalCpus' | 'guests' | 'vmCount'>,
): Mix {
  const { guests, vmCount, setup, policy } = host;
  const size = { memory: 0, allocation: 0, 'vm-count': guests.length > 0 ? 1 : 0 };
  const largest = { memory: 0, allocation: 0, 'vm-count': size['vm-count'] };
  const classes: VcpuClass[] = [];
  let width = 0;
  let demand = 0;
  for (const guest of guests) {
    const share = guest.group.count / vmCount;
    const own = sizeOf(setup, guest.group);
    size.memory += share * own.memory;
    size.allocation += share * own.allocation;
    largest.memory = Math.max(largest.memory, own.memory);
    largest.allocation = Math.max(largest.allocation, own.allocation);
    width += share * guest.width;
    demand += share * guest.demand;
    if (guest.demand > LEAST_DEMAND)
      classes.push({ guest, count: share * guest.width, demand: guest.demand / guest.width });
  }
  classes.sort((a, b) => b.demand - a.demand);

  const isFixed = setup.platform.pairing === 'fixed';
  const shares: GuestShare[] = [];
  let coresAsked = 0;
  let coreTime = 0;
  for (const guest of guests) {
    const vms = guest.group.count / vmCount;
    const share = vms * (demand > 0 ? guest.demand / demand : guest.width / width);
    const paired = saturatedPairing(policy, guest, isFixed);
    shares.push({ guest, share, paired });
    coresAsked += (vms * guest.width) / (1 + paired);
    coreTime += share / guest.smtYield;
  }
  const coreTimes = shares.map(({ guest, paired }) => guest.demand / (1 + (guest.smtYield - 1) * paired));
  return {
    width,
    demand,
    size,
    largest,
    largestFirst: shares
      .map((_, index) => index)
      .toSorted((a, b) => (coreTimes[b] ?? 0) - (coreTimes[a] ?? 0)),
    classes,
    shares,
    threads: coresAsked > 0 ? (host.cores * width) / coresAsked : host.logicalCpus,
    smtGain: coreTime > 0 ? 1 / coreTime - 1 : 0,
    pairing: policy === 'shared' ? [] : pairingTable(classes, isFixed),
  };
}
