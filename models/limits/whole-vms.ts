import { memoize, memoizeLast, required } from '../collections.ts';
import { carrying, contentionOf, type GuestShare, type HostModel } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { perMix, perProcessors } from './kept.ts';
import { runsOnWiderHosts } from './resources.ts';

/** The core time that one VM takes on a busy host, at the load as entered. */
const coreTimeOf = ({ guest, paired }: GuestShare): number =>
  guest.demand / (1 + (guest.smtYield - 1) * paired);

/** Each guest that asks for any CPU, by its index, with the number of VMs that are at least as large. */
export const sizeLadderOf = perMix(({ mix }) => {
  const byGuest = mix.shares.map((each, index) => ({
    index,
    size: coreTimeOf(each),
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
});

/** The rungs whose VMs can make a host with `meanVms` fuller than the mean. */
function largeRungsOn(host: HostModel, meanVms: number) {
  const { rungs, meanSize, peakShare } = sizeLadderOf(host);
  const large = [];
  for (const rung of rungs) {
    if (rung.size / meanSize < (1 - peakShare) * meanVms) break;
    if (!runsOnWiderHosts(host, required(host.guests[rung.index], 'guest').group)) large.push(rung);
  }
  return large;
}

/**
 * VMs are whole: a mean of 2.4 is 2 on some hosts and 3 on the others. Small VMs even out what large ones leave, so the
 * fullest host carries the least that the large ones force, and the others one `step` less. Both are in VMs of the mix.
 */
function unevenLoadOn(host: HostModel, meanVms: number): { fullest: number; step: number } {
  const { meanSize } = sizeLadderOf(host);
  const uneven = { fullest: meanVms, step: 0 };
  for (const { size, atLeast } of largeRungsOn(host, meanVms)) {
    const load = Math.ceil((meanVms * atLeast) / host.vmCount - SLACK) * (size / meanSize);
    if (load <= uneven.fullest * (1 + SLACK)) continue;
    uneven.fullest = load;
    uneven.step = size / meanSize;
  }
  return uneven;
}

const unevenLoadsOn = perMix((host) => memoizeLast((meanVms: number) => unevenLoadOn(host, meanVms)));

export const unevenLoad = (host: HostModel, meanVms: number) => unevenLoadsOn(host)(meanVms);

/** A figure's mean over hosts with `meanVms` each. */
export function overWholeVms(host: HostModel, meanVms: number, valueAt: (vms: number) => number): number {
  const { fullest, step } = unevenLoad(host, meanVms);
  if (step === 0) return valueAt(meanVms);
  const emptierShare = Math.min(1, (fullest - meanVms) / step);
  return valueAt(Math.max(0, fullest - step)) * emptierShare + valueAt(fullest) * (1 - emptierShare);
}

/** The host with VMs of one guest only, by its index. */
export const aloneOn = perProcessors((host) =>
  memoize((index: number) => (host.guests.length > 1 ? carrying(host, [index]) : host)),
);

/**
 * vCPUs that wait on a host, as a mean over hosts with `meanVms` each. A large, busy VM has fewer vCPUs than its load in
 * VMs of the mix, so whole VMs add no more waiting than the large ones would have on their own.
 */
export function waitingOn(host: HostModel, meanVms: number): number {
  const uneven = overWholeVms(host, meanVms, (vms) => contentionOf(host, vms).waiting);
  if (host.guests.length === 1 || unevenLoad(host, meanVms).step === 0) return uneven;
  let most = contentionOf(host, meanVms).waiting;
  for (const { index, atLeast } of largeRungsOn(host, meanVms)) {
    if (most >= uneven) break;
    const alone = aloneOn(host)(index);
    most = Math.max(most, waitingOn(alone, (meanVms * atLeast) / host.vmCount));
  }
  return Math.min(uneven, most);
}
