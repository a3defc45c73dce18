/** Hosts with CPU to spare may lack the memory, which drives large VMs onto the others. So those need places within both. */
import { memoize, required } from '../collections.ts';
import { sumBy } from '../math.ts';
import type { LoadedBatch } from './balance.ts';
import { isPlacedAtEveryLoad, rungAtPeak, sizeOn, type Likeness, type Rung } from './busy-hours.ts';
import { byCpu, inOrder, type Batch, type Fleet } from './fleet.ts';
import { perMix } from './kept.ts';
import { CPU_RULE, loadDensity, type LoadRule } from './load-rules.ts';
import type { Item } from './packing/bins.ts';
import { itemOf, perVms, placesWithRoom } from './resources.ts';
import { largeGuestsOn, safeLoadOn } from './whole-places.ts';
import { aloneAt, atPeak, type GuestLoad } from './whole-vms.ts';

const takesAsMuch = (other: Item, least: Item) =>
  other.size.every((taken, at) => taken >= (least.size[at] ?? 0));

/** By a guest's index: one VM, of which a fraction needs a whole place, and the number that take as much of everything. */
const footprintsOf = perVms((vms, inputs) => {
  const items = vms
    .filter(({ count }) => count > 0)
    .map((group) => itemOf(group.fraction ? { ...group, fraction: 1 } : group, inputs));
  const itemAt = (index: number) => required(items[index], 'guest');
  const takingAsMuch = memoize((index: number) =>
    sumBy(items, (other) => (takesAsMuch(other, itemAt(index)) ? other.count : 0)),
  );
  return { itemAt, takingAsMuch };
});

const footprintsOn = perMix(({ inputs }) => footprintsOf(inputs));

const asRoomy: Likeness = (host, index, other) => {
  const { itemAt } = footprintsOn(host);
  return takesAsMuch(itemAt(other), itemAt(index));
};

export function hasPlacesWithRoom(rule: LoadRule, fleet: Fleet, kinds: LoadedBatch[]): boolean {
  const large = largeGuestsOn(kinds);
  if (large.length === 0) return true;
  const largest = required(inOrder(kinds, byCpu)[0], 'batch').host;
  const { itemAt, takingAsMuch } = footprintsOn(largest);
  const safeLoads = new Map(kinds.map(({ host, vms }) => [host.mix, safeLoadOn(rule, host, vms)]));
  function isSafe(load: GuestLoad, wanted: number): boolean {
    const item = itemAt(load.index);
    let places = 0;
    for (const { host, count } of fleet) {
      const withinLoad = Math.floor((safeLoads.get(host.mix) ?? 0) / sizeOn(host, load));
      if (withinLoad > 0) places += count * Math.min(withinLoad, placesWithRoom(host, item));
      if (places >= wanted) return true;
    }
    return false;
  }
  function isPlaced(rung: Rung): boolean {
    const [item, wanted] = [itemAt(rung.index), rung.atLeast(asRoomy)];
    const withRoom = ({ host, count }: Batch) => count * placesWithRoom(host, item);
    const withBoth = ({ host, count }: Batch) =>
      count *
      loadDensity(rule, aloneAt(host, rung), Math.min(Math.ceil(wanted / count), placesWithRoom(host, item)));
    // Without the room, it is another limit that breaks.
    return isSafe(rung, wanted) || sumBy(fleet, withRoom) < wanted || sumBy(fleet, withBoth) >= wanted;
  }
  return large.every((index) => {
    if (isSafe(atPeak(largest, index), takingAsMuch(index))) return true;
    // At a lower load, a guest stands for the VMs with less load and more memory, whose own rung leaves it out.
    if (rule === CPU_RULE) return isPlacedAtEveryLoad(largest, index, isPlaced);
    return (
      isPlaced(rungAtPeak(largest, index)) ||
      (largest.inputs.history !== null && isPlacedAtEveryLoad(largest, index, isPlaced))
    );
  });
}
