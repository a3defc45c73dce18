/** Whether every whole VM has a place within a limit on the load. A VM that is added can only make these tests harder. */
import { flatMap, memoize, required, unique } from '../collections.ts';
import type { HostModel } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import type { LoadedBatch } from './balance.ts';
import { byCpu, inOrder, type Batch, type Fleet } from './fleet.ts';
import { perMix, perProcessors } from './kept.ts';
import { MOST_VMS_PER_HOST, cpuGuessOf, keeps, loadDensity, type LoadRule } from './load-rules.ts';
import { itemOf, perVms, placesWithRoom } from './resources.ts';
import { aloneOn, sizeLadderOf } from './whole-vms.ts';

/** Most hosts keep their limits at this share of the VMs that fill their CPU, and most searches have shown so already. */
const USUAL_SHARE = 0.6;

function safeLoadOn(rule: LoadRule, host: HostModel, vms: number): number {
  const usual = Math.min(MOST_VMS_PER_HOST, USUAL_SHARE * cpuGuessOf(host));
  const tried = vms < usual && keeps(rule, host, usual) ? usual : vms;
  const kept = keeps(rule, host, tried) ? tried : loadDensity(rule, host, Math.floor(vms));
  return rule.safeShareOn(host) * kept * sizeLadderOf(host).meanSize;
}

/** Whether the hosts take so many VMs of one guest, by its index, and no others. */
function takeAlone(rule: LoadRule, kinds: LoadedBatch[], index: number, wanted: number): boolean {
  const keepsShare = ({ host, vms }: LoadedBatch) =>
    keeps(rule, aloneOn(host)(index), Math.ceil((vms * wanted) / host.vmCount - SLACK));
  const placesOn = ({ host, count }: Batch) =>
    count * loadDensity(rule, aloneOn(host)(index), Math.ceil(wanted / count));
  return kinds.every(keepsShare) || (kinds.length > 1 && sumBy(kinds, placesOn) >= wanted);
}

/** A narrower VM that is as large does not stall as this guest would, so it needs a place for its core time only. */
function takeWithNarrower(rule: LoadRule, kinds: LoadedBatch[], largest: HostModel, index: number): boolean {
  const { byGuest } = sizeLadderOf(largest);
  const { size, atLeast } = required(byGuest[index], 'guest');
  const { width } = required(largest.guests[index], 'guest');
  const asWide = sumBy(byGuest, (each) =>
    each.size >= size && (largest.guests[each.index]?.width ?? 0) >= width ? each.count : 0,
  );
  const placesOn = ({ host, count }: Batch) =>
    count * rule.placesWithoutStalls(host, required(sizeLadderOf(host).byGuest[index], 'guest').size);
  return asWide < atLeast && sumBy(kinds, placesOn) >= atLeast && takeAlone(rule, kinds, index, asWide);
}

/** VMs are whole: for every size, the hosts must have places for all that are at least as large. */
export function hasPlaces(rule: LoadRule, kinds: LoadedBatch[]): boolean {
  const safe = inOrder(kinds, byCpu).map(({ host, count, vms }) => ({
    host,
    count,
    load: safeLoadOn(rule, host, vms),
    ladder: sizeLadderOf(host),
  }));
  const largest = required(safe[0], 'batch');
  // The rungs fall in size on the largest hosts, so their places for one rung serve all that follow.
  let onLargest = 0;
  for (const { index, size, atLeast } of largest.ladder.rungs) {
    if (onLargest < atLeast) onLargest = largest.count * Math.floor(largest.load / size);
    if (onLargest >= atLeast) continue;
    let safePlaces = 0;
    for (const { count, load, ladder } of safe)
      safePlaces += count * Math.floor(load / required(ladder.byGuest[index], 'guest').size);
    if (safePlaces >= atLeast || takeAlone(rule, kinds, index, atLeast)) continue;
    if (!takeWithNarrower(rule, kinds, largest.host, index)) return false;
  }
  return true;
}

const busiestDemandOn = perMix(({ guests }) =>
  guests.reduce((most, { demand }) => Math.max(most, demand), 0),
);

const coresAllowedOn = ({ cores, reservedCores, inputs }: HostModel) =>
  (cores * inputs.limits.utilizationPct) / 100 - reservedCores;

/** The indices of the guests that ask for over this share of the cores that the limit allows. */
export function guestsOver(host: HostModel, share: number): number[] {
  const { load } = host.inputs;
  const most = share * coresAllowedOn(host);
  const indices: number[] = [];
  if (load * busiestDemandOn(host) <= most) return indices;
  host.guests.forEach(({ demand }, index) => {
    if (load * demand > most) indices.push(index);
  });
  return indices;
}

/** Smaller VMs share a host about as well as a fluid would. */
const LARGE_SHARE = 0.2;

/** The most cores that a VM may ask of a host without being large for it. */
export const largestSmallOn = (host: HostModel): number => LARGE_SHARE * coresAllowedOn(host);

const largeFor = perProcessors((host) => guestsOver(host, LARGE_SHARE));

/** The indices of the guests that are large for any of these kinds of host. */
export function largeGuestsOn(kinds: Batch[]): number[] {
  const lists = kinds.map(({ host }) => largeFor(host)).filter(({ length }) => length > 0);
  return lists.length > 1 ? unique(flatMap(lists, (list) => list)) : (lists[0] ?? []);
}

/** A fraction of a VM needs a whole place. */
const itemsOf = perVms((vms, inputs) =>
  vms.filter(({ count }) => count > 0).map((group) => itemOf({ ...group, fraction: 1 }, inputs)),
);

const itemAt = ({ inputs }: HostModel, index: number) => required(itemsOf(inputs)[index], 'guest');

/** By a guest's index, the VMs that take at least as much of everything. */
const takingAsMuchOn = perMix((host) =>
  memoize((index: number) => {
    const { rungs, byGuest } = sizeLadderOf(host);
    const { size } = required(byGuest[index], 'guest');
    const least = itemAt(host, index).size;
    const takesAsMuch = (other: number) =>
      itemAt(host, other).size.every((taken, at) => taken >= (least[at] ?? 0));
    return sumBy(rungs, (rung) => (rung.size >= size && takesAsMuch(rung.index) ? rung.count : 0));
  }),
);

/** Hosts with CPU to spare may lack the memory, which drives large VMs onto the others. So they need places within both. */
export function hasPlacesWithRoom(rule: LoadRule, fleet: Fleet, kinds: LoadedBatch[]): boolean {
  const large = largeGuestsOn(kinds);
  if (large.length === 0) return true;
  const largest = required(inOrder(kinds, byCpu)[0], 'batch').host;
  const safeLoads = new Map(kinds.map(({ host, vms }) => [host.mix, safeLoadOn(rule, host, vms)]));
  return large.every((index) => {
    const item = itemAt(largest, index);
    const wanted = takingAsMuchOn(largest)(index);
    let [withRoom, safe] = [0, 0];
    for (const { host, count } of fleet) {
      const { size } = required(sizeLadderOf(host).byGuest[index], 'guest');
      const most = placesWithRoom(host, item);
      withRoom += count * most;
      safe += count * Math.min(most, Math.floor((safeLoads.get(host.mix) ?? 0) / size));
      if (safe >= wanted) return true;
    }
    const placesOn = ({ host, count }: Batch) =>
      count *
      loadDensity(
        rule,
        aloneOn(host)(index),
        Math.min(Math.ceil(wanted / count), placesWithRoom(host, item)),
      );
    // Without the room, it is another limit that breaks.
    return withRoom < wanted || sumBy(fleet, placesOn) >= wanted;
  });
}
