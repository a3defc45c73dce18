/** Whether every whole VM has a place within a limit on the load. A VM that is added can only make these tests harder. */
import { flatMap, required, unique } from '../collections.ts';
import { ownPeakOf } from '../demand/index.ts';
import type { Guest, HostModel } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import type { LoadedBatch } from './balance.ts';
import { anyGuest, isPlacedAtEveryLoad, rungAtPeak, sizeOn, type Likeness, type Rung } from './busy-hours.ts';
import { byCpu, inOrder, type Batch } from './fleet.ts';
import { perMix, perProcessors } from './kept.ts';
import { MOST_VMS_PER_HOST, cpuGuessOf, keeps, loadDensity, type LoadRule } from './load-rules.ts';
import { aloneAt, peakLadderOf, sizeLadderOf } from './whole-vms.ts';

/** Most hosts keep their limits at this share of the VMs that fill their CPU, and most searches have shown so already. */
const USUAL_SHARE = 0.6;

/** Core time that a host surely carries within the limit, whatever the VMs. */
export function safeLoadOn(rule: LoadRule, host: HostModel, vms: number): number {
  const usual = Math.min(MOST_VMS_PER_HOST, USUAL_SHARE * cpuGuessOf(host));
  const tried = vms < usual && keeps(rule, host, usual) ? usual : vms;
  const kept = keeps(rule, host, tried) ? tried : loadDensity(rule, host, Math.floor(vms));
  return rule.safeShareOn(host) * kept * sizeLadderOf(host).meanSize;
}

/** Whether the hosts take so many VMs of a rung's guest, and no others. */
function takeAlone(rule: LoadRule, kinds: LoadedBatch[], rung: Rung, wanted: number): boolean {
  const keepsShare = ({ host, vms }: LoadedBatch) =>
    keeps(rule, aloneAt(host, rung), Math.ceil((vms * wanted) / host.vmCount - SLACK));
  const placesOn = ({ host, count }: Batch) =>
    count * loadDensity(rule, aloneAt(host, rung), Math.ceil(wanted / count));
  return kinds.every(keepsShare) || (kinds.length > 1 && sumBy(kinds, placesOn) >= wanted);
}

const asWide: Likeness = ({ guests }, index, other) =>
  (guests[other]?.width ?? 0) >= (guests[index]?.width ?? 0);

/** A narrower VM that is as large does not stall as this guest would, so it needs a place for its core time only. */
function takeWithNarrower(rule: LoadRule, kinds: LoadedBatch[], rung: Rung): boolean {
  const placesOn = ({ host, count }: Batch) => count * rule.placesWithoutStalls(host, sizeOn(host, rung));
  const atLeast = rung.atLeast(anyGuest);
  return (
    sumBy(kinds, placesOn) >= atLeast &&
    rung.atLeast(asWide) < atLeast &&
    takeAlone(rule, kinds, rung, rung.atLeast(asWide))
  );
}

/** VMs are whole: for every size, the hosts must have places for all that are at least as large. */
export function hasPlaces(rule: LoadRule, kinds: LoadedBatch[]): boolean {
  const safe = inOrder(kinds, byCpu).map(({ host, count, vms }) => ({
    host,
    count,
    load: safeLoadOn(rule, host, vms),
  }));
  const isPlaced = (rung: Rung, atLeast = rung.atLeast(anyGuest)) =>
    sumBy(safe, ({ host, count, load }) => count * Math.floor(load / sizeOn(host, rung))) >= atLeast ||
    takeAlone(rule, kinds, rung, atLeast) ||
    takeWithNarrower(rule, kinds, rung);
  const { host, count, load } = required(safe[0], 'batch');
  const { rungs } = peakLadderOf(host);
  // The rungs fall in size on the largest hosts, so their places for one rung serve all that follow.
  let onLargest = 0;
  for (const { index, size, atLeast } of rungs) {
    if (onLargest < atLeast) onLargest = count * Math.floor(load / size);
    if (onLargest >= atLeast || isPlaced(rungAtPeak(host, index), atLeast)) continue;
    return (
      host.inputs.history !== null && rungs.every((each) => isPlacedAtEveryLoad(host, each.index, isPlaced))
    );
  }
  return true;
}

const peakDemandOf = ({ demand, group }: Guest) => demand * ownPeakOf(group);

const busiestDemandOn = perMix(({ guests }) =>
  guests.reduce((most, guest) => Math.max(most, peakDemandOf(guest)), 0),
);

const coresAllowedOn = ({ cores, reservedCores, inputs }: HostModel) =>
  (cores * inputs.limits.utilizationPct) / 100 - reservedCores;

/** The indices of the guests that ask for over this share of the cores that the limit allows, in their own busy hours. */
export function guestsOver(host: HostModel, share: number): number[] {
  const { load } = host.inputs;
  const most = share * coresAllowedOn(host);
  const indices: number[] = [];
  if (load * busiestDemandOn(host) <= most) return indices;
  host.guests.forEach((guest, index) => {
    if (load * peakDemandOf(guest) > most) indices.push(index);
  });
  return indices;
}

/** Smaller VMs share a host about as well as a fluid would. */
const LARGE_SHARE = 0.2;

/** The most cores that a VM may ask of a host without being large for it. */
export const largestSmallOn = (host: HostModel): number => LARGE_SHARE * coresAllowedOn(host);

export const largeFor = perProcessors((host) => guestsOver(host, LARGE_SHARE));

/** The indices of the guests that are large for any of these kinds of host. */
export function largeGuestsOn(kinds: Batch[]): number[] {
  const lists = kinds.map(({ host }) => largeFor(host)).filter(({ length }) => length > 0);
  return lists.length > 1 ? unique(flatMap(lists, (list) => list)) : (lists[0] ?? []);
}
