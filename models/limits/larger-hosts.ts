/** VMs that the smaller hosts cannot run must keep the limits on the larger ones alone. */
import { flatMap, memoize, required } from '../collections.ts';
import { withOnly, type Guest, type HostModel } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { rungAtPeak } from './busy-hours.ts';
import { byCpu, byMemory, inOrder, type Fleet, type HostOrder } from './fleet.ts';
import { perHost, perMix, perProcessors } from './kept.ts';
import { CPU_RULE, keeps } from './load-rules.ts';
import {
  MEMORY,
  RESOURCE_RULES,
  footprintOf,
  isNarrowEnough,
  roomOn,
  takesEveryWidth,
  widestOn,
} from './resources.ts';
import { guestsOver } from './whole-places.ts';
import { aloneAt } from './whole-vms.ts';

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

/** One VM that asks for under this share of a host cannot break its limit. */
const HARMLESS_SHARE = 0.5;

const tooBusyFor = perProcessors((host) =>
  guestsOver(host, HARMLESS_SHARE).filter(
    (index) => !keeps(CPU_RULE, aloneAt(host, rungAtPeak(host, index)), 1),
  ),
);

/** One way in which hosts are small. */
interface Bar {
  largestFirst: HostOrder;
  /** The indices of the guests that a host cannot run. */
  barredFrom: (host: HostModel) => number[];
}

const BARS: Bar[] = [
  { largestFirst: (a, b) => widestOn(b) - widestOn(a) || byCpu(a, b), barredFrom: tooWideFor },
  { largestFirst: byMemory, barredFrom: tooLargeFor },
  { largestFirst: byCpu, barredFrom: tooBusyFor },
];

/** By the indices of those guests, joined with commas. */
export const withGuests = perProcessors((host) =>
  memoize((indices: string) =>
    withOnly(
      host,
      indices.split(',').map((index) => required(host.guests[Number(index)], 'guest')),
    ),
  ),
);

/** For each step up in size: the larger hosts, with only the VMs that none of the smaller can run. */
function partsBy({ largestFirst, barredFrom }: Bar, fleet: Fleet): Fleet[] {
  if (fleet.every(({ host }) => barredFrom(host).length === 0)) return [];
  const batches = inOrder(fleet, largestFirst);
  const parts: Fleet[] = [];
  let barred: number[] | undefined;
  for (let cut = batches.length - 1; cut > 0 && barred?.length !== 0; cut--) {
    const [here, above] = [cut, cut - 1].map((at) => barredFrom(required(batches[at], 'batch').host));
    const [barredHere, barredAbove] = [new Set(here), new Set(above)];
    barred = (barred ?? [...barredHere]).filter((index) => barredHere.has(index));
    // The next step has the same VMs on fewer hosts.
    if (barred.every((index) => barredAbove.has(index))) continue;
    const key = barred.join();
    parts.push(batches.slice(0, cut).map((each) => ({ ...each, host: withGuests(each.host)(key) })));
  }
  return parts;
}

export const partsForLargerHosts = (fleet: Fleet): Fleet[] =>
  fleet.length > 1 ? flatMap(BARS, (bar) => partsBy(bar, fleet)) : [];
