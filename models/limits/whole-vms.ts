import { flatMap, memoize, memoizeLast, memoizeWeakly, required } from '../collections.ts';
import { ownPeakOf } from '../demand/index.ts';
import { busierBy, carrying, contentionOf, type GuestShare, type HostModel } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { perMix, perProcessors } from './kept.ts';

/** The core time that one VM takes on a busy host, at the load as entered. */
const coreTimeOf = ({ guest, paired }: GuestShare): number =>
  guest.demand / (1 + (guest.smtYield - 1) * paired);

/** Each guest that asks for any CPU, by its index, with the number of VMs that are at least as large. */
function ladderOf({ mix }: HostModel, sizeOf: (each: GuestShare) => number) {
  const byGuest = mix.shares.map((each, index) => ({
    index,
    size: sizeOf(each),
    count: each.guest.group.count,
    atLeast: 0,
  }));
  const largestFirst = byGuest.toSorted((a, b) => b.size - a.size);
  let vms = 0;
  let total = 0;
  for (const rung of largestFirst) {
    vms += rung.count;
    total += rung.count * rung.size;
    rung.atLeast = vms;
  }
  // The most of the load that the VMs on and above any one rung are sure to make.
  let peakShare = 0;
  let below: (typeof largestFirst)[number] | undefined;
  for (const rung of largestFirst.toReversed()) {
    if (below?.size === rung.size) rung.atLeast = below.atLeast;
    if (rung.size > 0) peakShare = Math.max(peakShare, (rung.size * rung.atLeast) / total);
    below = rung;
  }
  const rungs = largestFirst.filter(({ size }) => size > 0);
  return { rungs, byGuest, meanSize: vms > 0 ? total / vms : 0, peakShare };
}

export const sizeLadderOf = perMix((host) => ladderOf(host, coreTimeOf));

/** With every series of a history at its own percentile. */
export const peakLadderOf = perMix((host) =>
  host.inputs.history
    ? ladderOf(host, (each) => coreTimeOf(each) * ownPeakOf(each.guest.group))
    : sizeLadderOf(host),
);

/** A guest, by its index, whose VMs can make a host fuller than the mean. */
interface LargeVms {
  index: number;
  /** Of one of them, in VMs of the mix. */
  load: number;
  /** The mean number on a host of those that are at least as large. */
  atLeast: number;
}

/** Hosts with a mean of `vms` VMs of the mix each. */
export interface HostLoad {
  host: HostModel;
  vms: number;
  /** The VMs of each guest that make that load. Without it, they have their share of every guest. */
  byGuest?: number[];
  /** Whether they are taken to be loaded alike, however large the VMs of the mix. */
  isEven?: true;
}

const withPlacedGuests = memoizeWeakly(({ host, vms, byGuest = [] }: HostLoad): HostLoad => {
  const guests = flatMap([...host.guests.entries()], ([index, guest]) => {
    const count = byGuest[index] ?? 0;
    return count > SLACK ? [{ ...guest, group: { ...guest.group, count } }] : [];
  });
  if (guests.length === 0) return { host, vms, isEven: true };
  const own = carrying(host, guests);
  return { host: own, vms: own.vmCount };
});

/** With the VMs that were placed on the hosts as their mix. */
export const ownLoadOf = (hosts: HostLoad): HostLoad => (hosts.byGuest ? withPlacedGuests(hosts) : hosts);

function largeShareOn(host: HostModel, meanVms: number): LargeVms[] {
  const { rungs, meanSize, peakShare } = sizeLadderOf(host);
  const large = [];
  for (const { index, size, atLeast } of rungs) {
    if (size / meanSize < (1 - peakShare) * meanVms) break;
    large.push({ index, load: size / meanSize, atLeast: (meanVms * atLeast) / host.vmCount });
  }
  return large;
}

/**
 * VMs are whole: a mean of 2.4 is 2 on some hosts and 3 on the others. Small VMs even out what large ones leave, so the
 * fullest host carries the least that the large ones force, and the others one `step` less. Both are in VMs of the mix.
 */
function unevenLoadOf(meanVms: number, large: LargeVms[]): { fullest: number; step: number } {
  const uneven = { fullest: meanVms, step: 0 };
  for (const { load, atLeast } of large) {
    const forced = Math.ceil(atLeast - SLACK) * load;
    if (forced <= uneven.fullest * (1 + SLACK)) continue;
    uneven.fullest = forced;
    uneven.step = load;
  }
  return uneven;
}

const unevenSharesOn = perMix((host) =>
  memoizeLast((meanVms: number) => unevenLoadOf(meanVms, largeShareOn(host, meanVms))),
);

export const unevenLoad = ({ host, vms, isEven }: HostLoad) =>
  isEven ? unevenLoadOf(vms, []) : unevenSharesOn(host)(vms);

/** A figure's mean over the hosts. */
export function overWholeVms(hosts: HostLoad, valueAt: (vms: number) => number): number {
  const { fullest, step } = unevenLoad(hosts);
  if (step === 0) return valueAt(hosts.vms);
  const emptierShare = Math.min(1, (fullest - hosts.vms) / step);
  return valueAt(Math.max(0, fullest - step)) * emptierShare + valueAt(fullest) * (1 - emptierShare);
}

/** The host with VMs of one guest only, by its index. */
export const aloneOn = perProcessors((host) =>
  memoize((index: number) =>
    host.guests.length > 1 ? carrying(host, [required(host.guests[index], 'guest')]) : host,
  ),
);

/** A guest, by its index, so many times as busy as in the pool's mix. */
export interface GuestLoad {
  index: number;
  busy: number;
}

/** At the percentile of its own series. */
export const atPeak = ({ guests }: HostModel, index: number): GuestLoad => ({
  index,
  busy: ownPeakOf(required(guests[index], 'guest').group),
});

const aloneAndBusier = perProcessors((host) =>
  memoize((index: number) =>
    memoize((busy: number) => carrying(host, [busierBy(required(host.guests[index], 'guest'), busy)])),
  ),
);

export const aloneAt = (host: HostModel, { index, busy }: GuestLoad): HostModel =>
  busy === 1 ? aloneOn(host)(index) : aloneAndBusier(host)(index)(busy);

/**
 * vCPUs that wait on a host, as a mean over the hosts. A large, busy VM has fewer vCPUs than its load in VMs of the mix,
 * so whole VMs add no more waiting than the large ones would have on their own.
 */
export function waitingOn(hosts: HostLoad): number {
  const { host, vms: meanVms } = hosts;
  const uneven = overWholeVms(hosts, (vms) => contentionOf(host, vms).waiting);
  if (host.guests.length === 1 || unevenLoad(hosts).step === 0) return uneven;
  let most = contentionOf(host, meanVms).waiting;
  for (const { index, atLeast } of largeShareOn(host, meanVms)) {
    if (most >= uneven) break;
    most = Math.max(most, waitingOn({ host: aloneOn(host)(index), vms: atLeast }));
  }
  return Math.min(uneven, most);
}
