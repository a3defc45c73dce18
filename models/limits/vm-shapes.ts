/** A pool's VMs as a short list of shapes, largest first, in an order that its rows have no part in. */
import { groupBy, required } from '../collections.ts';
import { sumBy } from '../math.ts';
import { ranked } from '../rank.ts';
import { perMix } from './kept.ts';
import type { Item } from './packing/bins.ts';
import { itemOf } from './resources.ts';
import { sizeLadderOf } from './whole-vms.ts';

export interface Shape {
  /** Of one VM, in VMs of the mix. */
  load: number;
  item: Item;
  /** The indices of the guests that stand for it. */
  guests: number[];
}

function sumOf(alike: Shape[]): Shape {
  const { load, item } = required(alike[0], 'shape');
  const count = sumBy(alike, (each) => each.item.count);
  return { load, item: { ...item, count }, guests: alike.flatMap(({ guests }) => guests) };
}

function meanOf(shapes: Shape[]): Shape {
  const first = required(shapes[0], 'shape');
  if (shapes.length === 1) return first;
  const count = sumBy(shapes, ({ item }) => item.count);
  const mean = (valueOf: (shape: Shape) => number) =>
    sumBy(shapes, (shape) => shape.item.count * valueOf(shape)) / count;
  const size = first.item.size.map((_, at) => mean(({ item }) => item.size[at] ?? 0));
  return {
    load: mean(({ load }) => load),
    item: { count, size, width: mean(({ item }) => item.width) },
    guests: shapes.flatMap(({ guests }) => guests),
  };
}

/** Beyond so many shapes, ever longer runs of the smaller ones count as their mean, which bounds the work of placing them. */
const KEPT_APART = 10;
const RUN_GROWTH = 4;

export const shapesOn = perMix((host): Shape[] => {
  const { rungs, meanSize } = sizeLadderOf(host);
  const byGuest = rungs.map(({ index, size }) => ({
    load: size / meanSize,
    item: itemOf(required(host.guests[index], 'guest').group, host.inputs),
    guests: [index],
  }));
  const distinct = [...groupBy(byGuest, ({ load, item }) => `${load},${item.size.join()}`).values()].map(
    sumOf,
  );
  const largestFirst = ranked(distinct, ({ load, item }) => [-load, ...item.size.map((taken) => -taken)]);
  const shapes = largestFirst.slice(0, KEPT_APART);
  for (let [at, run] = [KEPT_APART, RUN_GROWTH]; at < largestFirst.length; at += run, run *= RUN_GROWTH)
    shapes.push(meanOf(largestFirst.slice(at, at + run)));
  return shapes;
});
