import { flatMap, keeper } from '../collections.ts';
import { countOf, type PoolInputs } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { inputsOn, type Fleet } from './fleet.ts';
import { perHost } from './kept.ts';
import { unplacedCount, type Bin, type Item, type Packing } from './packing/bins.ts';
import { mergedItems, pack } from './packing/pack.ts';
import {
  RESOURCES,
  footprintOf,
  itemOf,
  perVms,
  roomOn,
  takesEveryWidth,
  widestOn,
  type Resource,
} from './resources.ts';

const binsOf = (fleet: Fleet): Bin[] =>
  fleet.map(({ host, count }) => ({ count, room: roomOn(host), width: widestOn(host) }));

const itemsOf = perVms((vms, inputs) => vms.map((group) => itemOf(group, inputs)));

const shapesOf = perVms((vms, inputs) => mergedItems(vms.map((group) => itemOf(group, inputs))));

export const packFleet = (inputs: PoolInputs, fleet: Fleet): Packing => pack(binsOf(fleet), itemsOf(inputs));

const unlimited = (bins: Bin[], isUnlimited: (at: number) => boolean): Bin[] =>
  bins.map(({ count, room, width }) => ({
    count,
    room: room.map((left, at) => (isUnlimited(at) ? Infinity : left)),
    width,
  }));

/** A resource cannot bind if another runs out first on every host, whatever it holds. Without it, more VMs are alike. */
function withoutIdleResources(all: Bin[], items: Item[]): Bin[] {
  const runsOutFirst = (bins: Bin[], first: number, second: number) => {
    const least = Math.min(...bins.map(({ room }) => (room[second] ?? 0) / (room[first] ?? 0)));
    return items.every(({ size, count }) => count === 0 || (size[second] ?? 0) <= least * (size[first] ?? 0));
  };
  return RESOURCES.reduceRight((bins, _, at) => {
    const isIdle = RESOURCES.some((__, other) => other !== at && runsOutFirst(bins, other, at));
    return isIdle ? unlimited(bins, (each) => each === at) : bins;
  }, all);
}

/** Null where the totals leave the answer open. */
function packsByTotals(fleet: Fleet, only?: Resource): boolean | null {
  const { total, largest } = footprintOf(inputsOn(fleet));
  // The most hosts that can be too full to take the largest VM. While another is left, every VM has a place.
  let mostHostsFull = 0;
  for (let at = 0; at < RESOURCES.length; at++) {
    if (only && RESOURCES[at] !== only) continue;
    let offered = 0;
    let least = Infinity;
    for (const { host, count } of fleet) {
      const room = roomOn(host)[at] ?? 0;
      offered += count * room;
      least = Math.min(least, room - (largest[at] ?? 0));
    }
    const taken = total[at] ?? 0;
    if (taken > (1 + 2 * SLACK) * offered) return false;
    mostHostsFull += least > 0 ? taken / least : Infinity;
  }
  // Width belongs to the joint packing; a single resource is judged on its own.
  const hasNoWidth = only !== undefined || fleet.every(({ host }) => takesEveryWidth(host));
  return hasNoWidth && mostHostsFull < countOf(fleet) ? true : null;
}

const MOST_MIXES = 500;
const MOST_PACKINGS_EACH = 200;
const keptMixes = keeper<ReturnType<typeof keeper<boolean>>>(MOST_MIXES);

/** Both sides, every policy and every load pack the same VMs on the same hosts. */
const keptPackings = perVms((vms, inputs) => {
  const amounts = flatMap(vms, (group) => [group.count, ...itemOf(group, inputs).size]);
  return keptMixes(amounts.join(), () => keeper(MOST_PACKINGS_EACH));
});

const shapeKeyOf = perHost((host) => `${roomOn(host).join()},${widestOn(host)}`);

function packsInFact(fleet: Fleet, only?: Resource): boolean {
  const inputs = inputsOn(fleet);
  const key = fleet.reduce((text, { host, count }) => `${text} ${count}×${shapeKeyOf(host)}`, only ?? '');
  return keptPackings(inputs)(key, () => {
    const [bins, items] = [binsOf(fleet), shapesOf(inputs)];
    const deciding = only
      ? unlimited(bins, (at) => RESOURCES[at] !== only).map(({ count, room }) => ({
          count,
          room,
          width: Infinity,
        }))
      : withoutIdleResources(bins, items);
    return unplacedCount(pack(deciding, items)) === 0;
  });
}

/** Whether whole VMs find a place within every resource at once. */
export const packsAll = (fleet: Fleet): boolean => packsByTotals(fleet) ?? packsInFact(fleet);

/** A packing within all resources is one within each, even where the greedy rules would not find it again. */
export const packsWithin = (resource: Resource, fleet: Fleet): boolean =>
  packsByTotals(fleet, resource) ?? (packsAll(fleet) || packsInFact(fleet, resource));
