/** Where whole VMs run on unlike hosts. A fluid would put a share of the largest VM on the smallest host. */
import { memoizeLast, required } from '../collections.ts';
import type { HostModel } from '../host/index.ts';
import { SLACK, clamp, sumBy } from '../math.ts';
import { FEWEST_VMS, fluidSpread, weightOf, type LoadedBatch } from './balance.ts';
import { byCpu, inOrder, type Fleet } from './fleet.ts';
import { roomAfter, timesInto } from './packing/bins.ts';
import { placesWithRoom, roomOn, widestOn } from './resources.ts';
import { shapesOn, type Shape } from './vm-shapes.ts';
import { unevenLoad, type LargeVms } from './whole-vms.ts';

/** The mean host of a batch, with the VMs that have been placed so far. */
interface Filling {
  batch: LoadedBatch;
  weight: number;
  load: number;
  room: number[];
  byShape: Map<Shape, number>;
  /** VMs of the shapes before the one being placed. */
  larger: number;
  /** The load of the shapes after it that cannot make way, since some hosts do not take them. */
  stuck: number;
}

/** A batch, and the most VMs of one shape that each of its hosts may take. */
interface Offer {
  filling: Filling;
  most: number;
}

const isEnough = (offers: Offer[], { item }: Shape) =>
  sumBy(offers, ({ filling, most }) => filling.batch.count * most) >= item.count * (1 - SLACK);

/** VMs that have no room count on the hosts that are wide enough or, failing those, on any. */
function roomFor(shape: Shape, fillings: Filling[]): Offer[] {
  const { item } = shape;
  const offersOf = (mostOn: (filling: Filling, host: HostModel) => number) =>
    fillings.map((filling) => ({ filling, most: clamp(mostOn(filling, filling.batch.host), 0, item.count) }));
  const withRoom = offersOf(({ room }, host) =>
    Math.min(placesWithRoom(host, item), timesInto(room, item.size)),
  );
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
function wholePlaces(offers: Offer[], shape: Shape): Offer[] {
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
    if (isEnough(places, shape) || next === Infinity || next <= level) return places;
    level = next;
  }
}

function add(filling: Filling, shape: Shape, vms: number): void {
  filling.load += vms * shape.load;
  filling.room = roomAfter(filling.room, shape.item, vms);
  filling.byShape.set(shape, (filling.byShape.get(shape) ?? 0) + vms);
}

/** Takes the shape's VMs off the hosts, and shares them out again among the rest. */
function place(shape: Shape, fillings: Filling[]): void {
  for (const filling of fillings) add(filling, shape, -(filling.byShape.get(shape) ?? 0));
  const places = wholePlaces(roomFor(shape, fillings), shape);
  const level = levelOf(places, shape);
  for (const { filling, most } of places) {
    const vms = clamp((level * filling.weight - filling.load) / shape.load, 0, most);
    add(filling, shape, vms);
    filling.larger += vms;
  }
}

function loadedBy({ batch, byShape }: Filling): LoadedBatch {
  const meanVms = sumBy([...byShape], ([shape, vms]) => vms * shape.load);
  const large: LargeVms[] = [];
  let atLeast = 0;
  for (const [{ load, guests }, vms] of byShape) {
    atLeast += vms;
    if (vms > SLACK && Math.ceil(atLeast - SLACK) * load > meanVms)
      for (const index of guests) large.push({ index, load, atLeast });
  }
  return { ...batch, vms: Math.max(FEWEST_VMS, meanVms), large };
}

/** In the second round, VMs that can run anywhere make way for smaller ones that cannot. */
const ROUNDS = 2;

/** The fluid spread stands where the hosts are alike, or no VM is large enough to load one unevenly. */
function withWholeVms(fluid: LoadedBatch[]): LoadedBatch[] {
  if (fluid.every(({ host }) => host.mix === fluid[0]?.host.mix)) return fluid;
  if (fluid.every((batch) => unevenLoad(batch).step === 0)) return fluid;
  const fillings = fluid.map((batch): Filling => ({
    batch,
    weight: weightOf(batch.host),
    load: 0,
    larger: 0,
    stuck: 0,
    room: roomOn(batch.host),
    byShape: new Map(),
  }));
  const shapes = shapesOn(required(inOrder(fluid, byCpu)[0], 'batch').host);
  const choosy = shapes.filter(({ item }) => fluid.some(({ host }) => placesWithRoom(host, item) === 0));
  for (let round = 0; round < ROUNDS; round++) {
    for (const filling of fillings) filling.larger = 0;
    for (const shape of shapes) {
      const later = choosy.filter((each) => shapes.indexOf(each) > shapes.indexOf(shape));
      for (const filling of fillings)
        filling.stuck = sumBy(later, (each) => (filling.byShape.get(each) ?? 0) * each.load);
      place(shape, fillings);
    }
  }
  return fillings.map(loadedBy);
}

/** Balances CPU load over unlike hosts, as far as their resources and the size of the VMs allow. */
export const balanced = memoizeLast((fleet: Fleet): LoadedBatch[] => withWholeVms(fluidSpread(fleet)));
