/** Where whole VMs run on unlike hosts. A fluid would put a share of the largest VM on the smallest host. */
import { flatMap, memoizeLast, required } from '../collections.ts';
import { SLACK, sumBy } from '../math.ts';
import { ranked } from '../rank.ts';
import { FEWEST_VMS, fluidSpread, type LoadedBatch } from './balance.ts';
import { add, copyOf, fill, fillingOf, roomFor, wholePlaces, type Filling } from './filling.ts';
import { byCpu, inOrder, type Fleet } from './fleet.ts';
import { placesWithRoom, takesEveryWidth } from './resources.ts';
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

const asOffered: typeof wholePlaces = (offers) => offers;

/** In the second round, VMs that can run anywhere make way for smaller ones that cannot. */
const withSecondRound = (first: Filling[], shapes: Shape[]) => [
  afterRound(first, shapes, wholePlaces),
  first,
];

const busiestFirst = (fluid: LoadedBatch[], shapes: Shape[]) =>
  withSecondRound(
    afterRound(
      fluid.map((batch) => fillingOf(batch, shapes, 0)),
      shapes,
      wholePlaces,
    ),
    shapes,
  );

/** The busiest VMs first can leave no room for those with the most memory, or crowd out busy small ones. */
function fromOtherStarts(fluid: LoadedBatch[], shapes: Shape[]): Filling[][] {
  const empty = fluid.map((batch) => fillingOf(batch, shapes, 0));
  const even = fluid.map((batch) => fillingOf(batch, shapes, batch.vms / batch.host.vmCount));
  const mostMemoryFirst = ranked(shapes, ({ item }) => item.size.map((taken) => -taken));
  const firstRounds = [afterRound(even, shapes, asOffered), afterRound(empty, mostMemoryFirst, asOffered)];
  return flatMap(firstRounds, (first) => withSecondRound(first, shapes));
}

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

const bestOf = (placements: Filling[][]) => required(ranked(placements, scoreOf)[0], 'placement');

/** With more pairs of a VM group and a host group, pricing each host group's own VMs would take seconds. */
const MOST_PAIRS = 500;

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
  return host.guests.length * fluid.length > MOST_PAIRS
    ? bestOf(busiestFirst(fluid, shapes)).map(evenlyLoadedBy)
    : bestOf([...busiestFirst(fluid, shapes), ...fromOtherStarts(fluid, shapes)]).map(loadedBy);
}

/** Balances CPU load over unlike hosts, as far as their resources and the size of the VMs allow. */
export const balanced = memoizeLast((fleet: Fleet): LoadedBatch[] => withWholeVms(fluidSpread(fleet)));
