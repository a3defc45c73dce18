/** VMs that the smaller hosts cannot run must keep the limits on the larger ones alone. */
import { flatMap, memoize, required, unique } from '../collections.ts';
import { mostWakeWait, withOnly, type Guest, type HostModel } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { byCpu, byMemory, inOrder, type Fleet, type HostOrder } from './fleet.ts';
import { perHost, perMix, perProcessors } from './kept.ts';
import { CPU_RULE, READY_RULE, keeps, type LoadRule } from './load-rules.ts';
import {
  MEMORY,
  RESOURCE_RULES,
  footprintOf,
  isNarrowEnough,
  roomOn,
  takesEveryWidth,
  widestOn,
} from './resources.ts';
import { guestsOver, largeFor } from './whole-places.ts';
import { aloneAt, atPeak } from './whole-vms.ts';

const indicesOf = ({ guests }: HostModel, isWanted: (guest: Guest) => boolean) =>
  flatMap([...guests.entries()], ([index, guest]) => (isWanted(guest) ? [index] : []));

const tooWideFor = perMix((host) =>
  takesEveryWidth(host) ? [] : indicesOf(host, ({ group }) => !isNarrowEnough(host, group)),
);

const tooLargeFor = perHost((host) => {
  const most = (roomOn(host)[MEMORY] ?? 0) + SLACK;
  return (footprintOf(host.inputs).largest[MEMORY] ?? 0) <= most
    ? []
    : indicesOf(host, ({ group }) => RESOURCE_RULES.memory.taken(group, host.inputs) > most);
});

const breakingAlone = (rule: LoadRule, host: HostModel, indices: number[]) =>
  indices.filter((index) => !keeps(rule, aloneAt(host, atPeak(host, index)), 1));

/** One VM that asks for under this share of a host cannot break its utilization limit. */
const WITHIN_ANY_HOST = 0.5;

const tooBusyFor = perProcessors((host) => breakingAlone(CPU_RULE, host, guestsOver(host, WITHIN_ANY_HOST)));

/** With a core for each vCPU, only the wake-up wait is left. */
const tooSlowOn = perProcessors((host) => {
  const isWakingTooSlow = 100 * mostWakeWait(host.inputs) > host.inputs.limits.readyPct;
  const mayWait = (index: number) => isWakingTooSlow || (host.guests[index]?.width ?? 0) > host.cores;
  return breakingAlone(READY_RULE, host, largeFor(host).filter(mayWait));
});

/** The indices of the guests that a host cannot run, in their order. */
type Barred = (host: HostModel) => number[];

const barredBy = (reasons: Barred[]): Barred =>
  perHost((host) => {
    const indices = flatMap(reasons, (reason) => reason(host));
    return indices.length > 1 ? unique(indices).toSorted((a, b) => a - b) : indices;
  });

const barredWithinCpu = barredBy([tooWideFor, tooLargeFor, tooBusyFor]);
const barredWithinReady = barredBy([barredWithinCpu, tooSlowOn]);

/** The ways in which hosts are large. */
const LARGEST_FIRST: HostOrder[] = [(a, b) => widestOn(b) - widestOn(a) || byCpu(a, b), byMemory, byCpu];

/** By the indices of those guests, joined with commas. */
export const withGuests = perProcessors((host) =>
  memoize((indices: string) =>
    withOnly(
      host,
      indices.split(',').map((index) => required(host.guests[Number(index)], 'guest')),
    ),
  ),
);

/** Some hosts, and the guests that no others can run, by their indices. */
export interface Part {
  hosts: Fleet;
  guests: string;
}

/** For each step up in size: the larger hosts, with only the VMs that none of the smaller can run. */
function partsOf(batches: Fleet, barredFrom: Barred): Part[] {
  const parts: Part[] = [];
  let barred: number[] | undefined;
  for (let cut = batches.length - 1; cut > 0 && barred?.length !== 0; cut--) {
    const [here, above] = [cut, cut - 1].map((at) => barredFrom(required(batches[at], 'batch').host));
    const [barredHere, barredAbove] = [new Set(here), new Set(above)];
    barred = (barred ?? [...barredHere]).filter((index) => barredHere.has(index));
    // The next step has the same VMs on fewer hosts.
    if (barred.every((index) => barredAbove.has(index))) continue;
    parts.push({ hosts: batches.slice(0, cut), guests: barred.join() });
  }
  return parts;
}

export function partsForLargerHosts(rule: LoadRule, fleet: Fleet): Part[] {
  const barredFrom = rule === CPU_RULE ? barredWithinCpu : barredWithinReady;
  if (fleet.length < 2 || fleet.every(({ host }) => barredFrom(host).length === 0)) return [];
  const orders = LARGEST_FIRST.map((order) => inOrder(fleet, order));
  const isNew = (batches: Fleet, at: number) =>
    !orders.slice(0, at).some((earlier) => earlier.every((batch, place) => batch === batches[place]));
  return flatMap(orders.filter(isNew), (batches) => partsOf(batches, barredFrom));
}
