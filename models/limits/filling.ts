/** Shares the VMs of one shape out over unlike hosts, beside those that are there already. */
import { readyPctOf, type HostModel } from '../host/index.ts';
import { SLACK, clamp, sumBy } from '../math.ts';
import { weightOf, type LoadedBatch } from './balance.ts';
import { roomAfter, timesInto } from './packing/bins.ts';
import { placesWithRoom, roomOn, widestOn } from './resources.ts';
import type { Shape } from './vm-shapes.ts';
import { aloneOn } from './whole-vms.ts';

/** The mean host of a batch, with the VMs that have been placed so far. */
export interface Filling {
  batch: LoadedBatch;
  weight: number;
  load: number;
  room: number[];
  /** Busiest first. */
  byShape: Map<Shape, number>;
  /** VMs of the shapes before the one being placed. */
  larger: number;
  /** The load of the shapes after it that cannot make way, since some hosts do not take them. */
  stuck: number;
  /** Whether it takes VMs that would break the ready limit there even alone, while other hosts have room. */
  takesSlowVms: boolean;
}

export const emptyHosts = (batch: LoadedBatch, shapes: Shape[]): Filling => ({
  batch,
  weight: weightOf(batch.host),
  load: 0,
  room: roomOn(batch.host),
  byShape: new Map(shapes.map((shape) => [shape, 0])),
  larger: 0,
  stuck: 0,
  takesSlowVms: false,
});

/** For another round, which starts again from the largest shape. */
export const copyOf = (filling: Filling): Filling => ({
  ...filling,
  byShape: new Map(filling.byShape),
  larger: 0,
});

/** A batch, and the most VMs of one shape that each of its hosts may take. */
interface Offer {
  filling: Filling;
  most: number;
}

const isEnough = (offers: Offer[], { item }: Shape) =>
  sumBy(offers, ({ filling, most }) => filling.batch.count * most) >= item.count * (1 - SLACK);

/** One VM that asks for under this share of a host does not wait for long there. */
const SMALL_SHARE = 0.2;

export const waitsAlone = ({ batch: { host }, weight }: Filling, { load, guests: [index = 0] }: Shape) =>
  load * host.inputs.load > SMALL_SHARE * weight &&
  readyPctOf(aloneOn(host)(index), 1) > host.inputs.limits.readyPct;

/**
 * VMs keep off the hosts on which they would break the ready limit even alone. Those that have no room count on the hosts
 * that are wide enough or, failing those, on any.
 */
export function roomFor(shape: Shape, fillings: Filling[]): Offer[] {
  const { item } = shape;
  const offersOf = (mostOn: (filling: Filling, host: HostModel) => number) =>
    fillings.map((filling) => ({ filling, most: clamp(mostOn(filling, filling.batch.host), 0, item.count) }));
  const withRoom = offersOf(({ room }, host) =>
    Math.min(placesWithRoom(host, item), timesInto(room, item.size)),
  );
  const prompt = withRoom.filter(
    ({ filling, most }) => most > 0 && (filling.takesSlowVms || !waitsAlone(filling, shape)),
  );
  if (isEnough(prompt, shape)) return prompt;
  if (isEnough(withRoom, shape)) return withRoom;
  const wideEnough = offersOf((_, host) => (item.width <= widestOn(host) + SLACK ? Infinity : 0));
  return isEnough(wideEnough, shape) ? wideEnough : offersOf(() => Infinity);
}

/** The load per weight up to which the emptiest hosts fill, if they take the shape's VMs as a fluid. */
function levelOf(offers: Offer[], { load, item }: Shape): number {
  const turns: { level: number; intake: number }[] = [];
  for (const { filling, most } of offers) {
    const { batch, weight, load: held } = filling;
    if (most <= 0) continue;
    turns.push({ level: held / weight, intake: batch.count * weight });
    turns.push({ level: (held + most * load) / weight, intake: -batch.count * weight });
  }
  let [level, intake, left] = [0, 0, item.count * load];
  for (const turn of turns.toSorted((a, b) => a.level - b.level)) {
    if (intake * (turn.level - level) >= left) return level + left / intake;
    left -= intake * (turn.level - level);
    level = turn.level;
    intake += turn.intake;
  }
  return level;
}

/** A host takes only as many whole VMs as keep it at the lowest level that has a place for them all. */
export function wholePlaces(offers: Offer[], shape: Shape): Offer[] {
  const levels = offers.map(({ filling: { load, weight } }) => load / weight);
  let level = Math.max(levelOf(offers, shape), ...levels);
  for (;;) {
    let next = Infinity;
    const places: Offer[] = [];
    for (const { filling, most } of offers) {
      const whole = Math.floor((level * filling.weight - filling.stuck) / shape.load + SLACK);
      places.push({ filling, most: clamp(whole - filling.larger, 0, most) });
      if (whole - filling.larger < most)
        next = Math.min(next, (filling.stuck + (Math.max(whole, 0) + 1) * shape.load) / filling.weight);
    }
    if (next === Infinity || next <= level) return places;
    if (isEnough(places, shape) && levelOf(places, shape) <= next) return places;
    level = next;
  }
}

export function add(filling: Filling, shape: Shape, vms: number): void {
  filling.load += vms * shape.load;
  filling.room = roomAfter(filling.room, shape.item, vms);
  filling.byShape.set(shape, (filling.byShape.get(shape) ?? 0) + vms);
}

/** The emptiest hosts first. */
export function fill(places: Offer[], shape: Shape): void {
  const level = levelOf(places, shape);
  for (const { filling, most } of places) {
    const vms = clamp((level * filling.weight - filling.load) / shape.load, 0, most);
    add(filling, shape, vms);
    filling.larger += vms;
  }
}
