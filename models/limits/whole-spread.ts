/** Where whole VMs run on unlike hosts. A fluid would put a share of the largest VM on the smallest host. */
import { flatMap, groupBy, memoizeLast, required } from '../collections.ts';
import { SLACK, sumBy } from '../math.ts';
import { ranked } from '../rank.ts';
import { FEWEST_VMS, fluidSpread, type LoadedBatch } from './balance.ts';
import { add, copyOf, emptyHosts, fill, roomFor, wholePlaces, type Filling } from './filling.ts';
import { byCpu, inOrder, type Fleet } from './fleet.ts';
import { RESOURCES, placesWithRoom, takesEveryWidth } from './resources.ts';
import { shapesOn, type Shape } from './vm-shapes.ts';
import { unevenLoad } from './whole-vms.ts';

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

const MEMORY = RESOURCES.indexOf('memory');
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

/** Strains that differ by rounding alone are equal, or the order of the rows would choose between them. */
const scoreOf = (fillings: Filling[]) => [
  Number(fillings.some(isOverfull)),
  Number(sumBy(fillings, strainOf).toPrecision(8)),
];

/** With more pairs of a VM group and a host group, pricing each host group's own VMs would take seconds. */
const MOST_PAIRS = 2000;

const evenlyLoadedBy = ({ batch, load }: Filling): LoadedBatch => ({
  ...batch,
  vms: Math.max(FEWEST_VMS, load),
  isEven: true,
});

function loadedBy({ batch, byShape, load }: Filling): LoadedBatch {
  const { guests, vmCount } = batch.host;
  // VMs that ask for no CPU have no shape, and keep their share.
  const shares = guests.map(() => batch.vms / vmCount);
  for (const [shape, vms] of byShape)
    for (const index of shape.guests) shares[index] = vms / shape.item.count;
  const byGuest = guests.map(({ group }, index) => group.count * (shares[index] ?? 0));
  return { ...batch, vms: Math.max(FEWEST_VMS, load), byGuest };
}

const takesItsShare = (batch: LoadedBatch) => takesEveryWidth(batch.host) && unevenLoad(batch).step === 0;

/** The fluid spread stands where the hosts are alike, or no VM is too wide for one or loads it unevenly. */
function withWholeVms(fluid: LoadedBatch[]): LoadedBatch[] {
  if (fluid.every(({ host }) => host.mix === fluid[0]?.host.mix) || fluid.every(takesItsShare)) return fluid;
  const { host } = required(inOrder(fluid, byCpu)[0], 'batch');
  const shapes = shapesOn(host);
  const empty = fluid.map((batch) => emptyHosts(batch, shapes));
  const isLarge = host.guests.length * fluid.length > MOST_PAIRS;
  const starts = [
    afterRound(empty, shapes, wholePlaces),
    ...(isLarge ? [] : startsForTightMemory(empty, shapes)),
  ];
  // In a second round, VMs that can run anywhere make way for smaller ones that cannot.
  const placements = flatMap(starts, (start) => [afterRound(start, shapes, wholePlaces), start]);
  return required(ranked(placements, scoreOf)[0], 'placement').map(isLarge ? evenlyLoadedBy : loadedBy);
}

/** Balances CPU load over unlike hosts, as far as their resources and the size of the VMs allow. */
export const balanced = memoizeLast((fleet: Fleet): LoadedBatch[] => withWholeVms(fluidSpread(fleet)));
