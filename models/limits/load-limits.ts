import { groupBy, memoize, required } from '../collections.ts';
import { carrying, countOf, type HostModel } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import { balanced, spreadOver, vmsWithRoom, type LoadedBatch } from './balance.ts';
import { byCpu, inOrder, inputsOn, type Batch, type Fleet, type HostOrder } from './fleet.ts';
import { perMix, perProcessors } from './kept.ts';
import { CPU_RULE, MOST_VMS_PER_HOST, cpuGuessOf, keeps, loadDensity, type LoadRule } from './load-rules.ts';
import { isNarrowEnough, takesEveryWidth, widestOn } from './resources.ts';
import { aloneOn, sizeLadderOf, unevenLoad } from './whole-vms.ts';

// A VM that is added can only make each test in this file harder. That is why more VMs never need fewer hosts.

const MOST_HALVINGS = 60;

/** The batches with the same processors, as one. */
function kindsOf(running: LoadedBatch[]): LoadedBatch[] {
  if (running.length === 1 || (running.length === 2 && running[0]?.host.mix !== running[1]?.host.mix))
    return running;
  return [...groupBy(running, ({ host }) => host.mix).values()].map((batches) => {
    const count = countOf(batches);
    return {
      host: required(batches[0], 'batch').host,
      count,
      vms: sumBy(batches, (batch) => batch.count * batch.vms) / count,
      mostVms: Math.max(...batches.map(({ mostVms }) => mostVms)),
    };
  });
}

/** With VMs taken as a fluid, the hosts can share them so that each keeps the limit. */
function hasShares(rule: LoadRule, running: LoadedBatch[], vmCount: number): boolean {
  if (running.every(({ host, vms }) => keeps(rule, host, vms))) return true;
  const kinds = kindsOf(running);
  for (let round = 0; round < MOST_HALVINGS && running.length > 1; round++) {
    let [surePlaces, mostPlaces] = [0, 0];
    for (const { host, count, mostVms } of running) {
      const { keptAt, brokenAt } = rule.known(host);
      surePlaces += count * Math.min(mostVms, keptAt);
      mostPlaces += count * Math.min(mostVms, brokenAt);
    }
    if (surePlaces >= vmCount * (1 - SLACK)) return true;
    if (mostPlaces < vmCount * (1 - SLACK)) return false;
    for (const { host, mostVms } of kinds) {
      const { keptAt, brokenAt } = rule.known(host);
      keeps(rule, host, Math.min(mostVms, 2 * keptAt + 1, (keptAt + brokenAt) / 2));
    }
  }
  return false;
}

/** A host that keeps a limit under the mix is taken to keep it under this share of that load, whatever the VMs. */
const SAFE_SHARE = 0.7;

/** Most hosts keep their limits at this share of the VMs that fill their CPU, and most searches have shown so already. */
const USUAL_SHARE = 0.6;

function safeLoadOn(rule: LoadRule, host: HostModel, vms: number): number {
  const usual = Math.min(MOST_VMS_PER_HOST, USUAL_SHARE * cpuGuessOf(host));
  const tried = vms < usual && keeps(rule, host, usual) ? usual : vms;
  const kept = keeps(rule, host, tried) ? tried : loadDensity(rule, host, Math.floor(vms));
  return SAFE_SHARE * kept * sizeLadderOf(host).meanSize;
}

/** Whether the hosts take so many VMs of one guest, by its index, and no others. */
function takeAlone(rule: LoadRule, kinds: LoadedBatch[], index: number, wanted: number): boolean {
  const keepsShare = ({ host, vms }: LoadedBatch) =>
    keeps(rule, aloneOn(host)(index), Math.ceil((vms * wanted) / host.vmCount - SLACK));
  const placesOn = ({ host, count }: Batch) =>
    count * loadDensity(rule, aloneOn(host)(index), Math.ceil(wanted / count));
  return kinds.every(keepsShare) || (kinds.length > 1 && sumBy(kinds, placesOn) >= wanted);
}

/** VMs are whole: for every size, the hosts must have places for all that are at least as large. */
function hasPlaces(rule: LoadRule, running: LoadedBatch[]): boolean {
  const kinds = kindsOf(running);
  const safe = inOrder(kinds, byCpu).map(({ host, count, vms }) => ({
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
    if (!(safePlaces >= atLeast || takeAlone(rule, kinds, index, atLeast))) return false;
  }
  return true;
}

function carries(rule: LoadRule, running: LoadedBatch[]): boolean {
  const vmCount = running[0]?.host.vmCount ?? 0;
  return vmCount === 0 || (hasShares(rule, running, vmCount) && hasPlaces(rule, running));
}

const indicesOf = (host: HostModel, isWanted: (index: number) => boolean) =>
  host.guests.map((_, index) => index).filter(isWanted);

const tooWideFor = perMix((host) =>
  takesEveryWidth(host)
    ? []
    : indicesOf(host, (index) => !isNarrowEnough(host, required(host.guests[index], 'guest').group)),
);

/** A guest that asks for under this share of the cores that the limit allows is not worth a closer look. */
const SMALL_SHARE = 0.2;

const busiestDemandOn = perMix(({ guests }) =>
  guests.reduce((most, { demand }) => Math.max(most, demand), 0),
);

const tooBusyFor = perProcessors((host) => {
  const { limits, load } = host.inputs;
  const small = SMALL_SHARE * ((host.cores * limits.utilizationPct) / 100 - host.reservedCores);
  if (load * busiestDemandOn(host) <= small) return [];
  return indicesOf(
    host,
    (index) => load * (host.guests[index]?.demand ?? 0) > small && !keeps(CPU_RULE, aloneOn(host)(index), 1),
  );
});

const withGuests = perProcessors((host) =>
  memoize((indices: string) => carrying(host, indices.split(',').map(Number))),
);

/** For each step up in host size: the larger hosts, with only the VMs that none of the smaller can run. */
function largerParts(fleet: Fleet, order: HostOrder, barredFrom: (host: HostModel) => number[]): Fleet[] {
  const largestFirst = inOrder(fleet, order);
  const parts: Fleet[] = [];
  let barred: number[] | undefined;
  for (let cut = largestFirst.length - 1; cut > 0 && barred?.length !== 0; cut--) {
    const { host } = required(largestFirst[cut], 'batch');
    if (host.mix === largestFirst[cut - 1]?.host.mix) continue;
    const barredHere = new Set(barredFrom(host));
    barred = (barred ?? [...barredHere]).filter((index) => barredHere.has(index));
    const key = barred.join();
    if (key)
      parts.push(largestFirst.slice(0, cut).map((each) => ({ ...each, host: withGuests(each.host)(key) })));
  }
  return parts;
}

const byWidth: HostOrder = (a, b) => widestOn(b) - widestOn(a) || byCpu(a, b);

const isBarred = ({ host }: Batch) => tooWideFor(host).length + tooBusyFor(host).length > 0;
const takesAll = ({ host }: Batch) => takesEveryWidth(host);

/** The VMs that only the larger hosts can run have room there. */
const largerHostsCarry = (rule: LoadRule, fleet: Fleet): boolean =>
  [...largerParts(fleet, byWidth, tooWideFor), ...largerParts(fleet, byCpu, tooBusyFor)].every((part) =>
    carries(
      rule,
      spreadOver(part, () => Infinity),
    ),
  );

/** The VMs can be placed so that every host keeps the limit, and the pool's own figure is within it. */
export function loadHolds(rule: LoadRule, fleet: Fleet): boolean {
  const running = balanced(fleet);
  if (!carries(rule, fleet.every(takesAll) ? running : spreadOver(fleet, vmsWithRoom))) return false;
  if (fleet.length > 1 && fleet.some(isBarred) && !largerHostsCarry(rule, fleet)) return false;
  return (
    running.every(({ host, vms }) => vms > 0 && keeps(rule, host, unevenLoad(host, vms).fullest)) ||
    rule.shareOfPool(running, inputsOn(fleet).limits) <= 1 + SLACK
  );
}
