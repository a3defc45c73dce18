/** Greedy rules for placing whole VMs on unlike hosts, and the choice among their results. No one rule suits every pool. */
import { flatMap, groupBy, required, uniqueBy } from '../collections.ts';
import { SLACK, sumBy } from '../math.ts';
import { ranked } from '../rank.ts';
import type { LoadedBatch } from './balance.ts';
import { add, copyOf, emptyHosts, fill, roomFor, waitsAlone, wholePlaces, type Filling } from './filling.ts';
import { MEMORY, placesWithRoom } from './resources.ts';
import type { Shape } from './vm-shapes.ts';

/** Each shape in turn is taken off the hosts, and shared out again among the rest. */
function afterRound(before: Filling[], shapes: Shape[], placesAmong: typeof wholePlaces): Filling[] {
  const fillings = before.map(copyOf);
  const choosy = shapes.filter(({ item }) =>
    fillings.some(({ batch }) => placesWithRoom(batch.host, item) === 0),
  );
  for (const shape of shapes) {
    const later = choosy.filter((each) => shapes.indexOf(each) > shapes.indexOf(shape));
    for (const filling of fillings) {
      filling.stuck = sumBy(later, (each) => (filling.byShape.get(each) ?? 0) * each.load);
      add(filling, shape, -(filling.byShape.get(shape) ?? 0));
    }
    fill(placesAmong(roomFor(shape, fillings), shape), shape);
  }
  return fillings;
}

function withShareOfEach(empty: Filling, shapes: Shape[]): Filling {
  const [filling, { vms, host }] = [copyOf(empty), empty.batch];
  for (const shape of shapes) add(filling, shape, (shape.item.count * vms) / host.vmCount);
  return filling;
}

const memoryOf = ({ item }: Shape) => item.size[MEMORY] ?? 0;
const loadPerMemory = (shape: Shape) => shape.load / memoryOf(shape);

/** The VMs with the most memory for their load fill the hosts with the most memory for their CPU. */
function matchedByMemory(empty: Filling[], shapes: Shape[]): Filling[] {
  const fillings = empty.map(copyOf);
  const roomiestFirst = ranked(fillings, ({ room, weight }) => [weight / (room[MEMORY] ?? 0), weight]);
  for (const shape of ranked(shapes, (each) => [loadPerMemory(each)])) {
    let left = shape.item.count;
    const offers = roomFor(shape, roomiestFirst);
    for (const alike of groupBy(
      offers,
      ({ filling }) => `${filling.weight} ${filling.room.join()}`,
    ).values()) {
      const hosts = sumBy(alike, ({ filling }) => filling.batch.count);
      const vms = Math.min(...alike.map(({ most }) => most), left / hosts);
      for (const { filling } of alike) add(filling, shape, vms);
      left -= vms * hosts;
    }
  }
  return fillings;
}

const asOffered: typeof wholePlaces = (offers) => offers;

/** The busiest VMs first can take the memory that busy small ones need, or leave no room for those with the most. */
const startsForTightMemory = (empty: Filling[], shapes: Shape[]): Filling[][] => [
  afterRound(
    matchedByMemory(empty, shapes),
    ranked(shapes, (shape) => [-loadPerMemory(shape)]),
    asOffered,
  ),
  afterRound(
    empty,
    ranked(shapes, (shape) => [-memoryOf(shape)]),
    asOffered,
  ),
];

/** Waiting rises steeply with a host's load, so the fullest hosts count far more than the others. */
const STRAIN_POWER = 5;

function strainOf({ batch, weight, load, byShape }: Filling): number {
  let [atLeast, fullest] = [0, load];
  for (const [shape, vms] of byShape) {
    atLeast += vms;
    if (vms > SLACK) fullest = Math.max(fullest, Math.ceil(atLeast - SLACK) * shape.load);
  }
  return batch.count * load * (fullest / weight) ** STRAIN_POWER;
}

const isOverfull = ({ room }: Filling) => room.some((left) => left < -1e-6);

/** A placement with over this multiple of the least strain loads some host about a fifth more. */
const MOST_STRAIN = 2.5;

/** Least strained first. Strains that differ by rounding alone are equal, or the order of the rows would choose. */
function shortlistOf(placements: Filling[][]): Filling[][] {
  const withRoom = placements.filter((each) => !each.some(isOverfull));
  const strained = (withRoom.length > 0 ? withRoom : placements).map((fillings) => ({
    fillings,
    strain: Number(sumBy(fillings, strainOf).toPrecision(8)),
  }));
  const least = Math.min(...strained.map(({ strain }) => strain));
  const near = strained.filter(({ strain }) => strain <= MOST_STRAIN * least);
  return ranked(
    uniqueBy(near, ({ strain }) => strain),
    ({ strain }) => [strain],
  ).map(({ fillings }) => fillings);
}

/** In a second round, VMs that can run anywhere make way for smaller ones that cannot. */
const withSecondRounds = (starts: Filling[][], shapes: Shape[]) =>
  flatMap(starts, (start) => [afterRound(start, shapes, wholePlaces), start]);

const busiestFirst = (empty: Filling[], shapes: Shape[]): Filling[] =>
  required(shortlistOf(withSecondRounds([afterRound(empty, shapes, wholePlaces)], shapes))[0], 'placement');

export const quickPlacement = (fluid: LoadedBatch[], shapes: Shape[]): Filling[] =>
  busiestFirst(
    fluid.map((batch) => emptyHosts(batch, shapes)),
    shapes,
  );

/** A VM that waits a little on a small host can wait far longer on a large one that is crowded. */
function withSlowVms(empty: Filling[], shapes: Shape[]): Filling[][] {
  const isSlow = (filling: Filling, shape: Shape) =>
    placesWithRoom(filling.batch.host, shape.item) > 0 && waitsAlone(filling, shape);
  if (!empty.some((filling) => shapes.some((shape) => isSlow(filling, shape)))) return [];
  const placement = busiestFirst(
    empty.map((filling) => Object.assign({}, filling, { takesSlowVms: true })),
    shapes,
  );
  return placement.some(isOverfull) ? [] : [placement];
}

/** The placements that load the fullest hosts about equally little. */
export function goodPlacements(fluid: LoadedBatch[], shapes: Shape[]): Filling[][] {
  const empty = fluid.map((batch) => emptyHosts(batch, shapes));
  const even = empty.map((filling) => withShareOfEach(filling, shapes));
  const mixed = afterRound(even, shapes, wholePlaces);
  const others = withSecondRounds(startsForTightMemory(empty, shapes), shapes);
  return [...shortlistOf([mixed, busiestFirst(empty, shapes), ...others]), ...withSlowVms(empty, shapes)];
}
