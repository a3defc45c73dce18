/** Where whole VMs run on unlike hosts. A fluid would put a share of the largest VM on the smallest host. */
import { memoizeLast, memoizeWeakly, required } from '../collections.ts';
import { sumBy } from '../math.ts';
import { ranked } from '../rank.ts';
import { FEWEST_VMS, fluidSpread, type LoadedBatch } from './balance.ts';
import type { Filling } from './filling.ts';
import { byCpu, inOrder, type Fleet } from './fleet.ts';
import { goodPlacements, quickPlacement } from './placing-rules.ts';
import { takesEveryWidth } from './resources.ts';
import { shapesOn } from './vm-shapes.ts';
import { ownLoadOf, unevenLoad, waitingOn } from './whole-vms.ts';

/** With more pairs of a VM group and a host group, pricing each host group's own VMs would take seconds. */
const MOST_PAIRS = 1000;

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

const waitingIn = (running: LoadedBatch[]) =>
  sumBy(running, (batch) => batch.count * waitingOn(ownLoadOf(batch)));

/** Hosts that are loaded alike can still be crowded with vCPUs. Differences within the queue's tolerance do not choose. */
function leastWaiting(placements: LoadedBatch[][]): LoadedBatch[] {
  const scoreOf = (running: LoadedBatch[]) =>
    placements.length > 1 ? [Number(waitingIn(running).toFixed(4))] : [];
  return required(ranked(placements, scoreOf)[0], 'placement');
}

const takesItsShare = (batch: LoadedBatch) => takesEveryWidth(batch.host) && unevenLoad(batch).step === 0;

/** Both limits on the load ask about the same hosts, in turn for each failure. */
const placedWhole = memoizeWeakly((fleet: Fleet): LoadedBatch[] => {
  const fluid = fluidSpread(fleet);
  const { host } = required(inOrder(fluid, byCpu)[0], 'batch');
  const shapes = shapesOn(host);
  if (shapes.length === 0) return fluid;
  return host.guests.length * fluid.length > MOST_PAIRS
    ? quickPlacement(fluid, shapes).map(evenlyLoadedBy)
    : leastWaiting(goodPlacements(fluid, shapes).map((fillings) => fillings.map(loadedBy)));
});

/** Balances CPU load over the hosts. A fluid stands where they are alike, or no VM is too wide for one or loads it unevenly. */
export const balanced = memoizeLast((fleet: Fleet): LoadedBatch[] => {
  const fluid = fluidSpread(fleet);
  const stands = fluid.every(({ host }) => host.mix === fluid[0]?.host.mix) || fluid.every(takesItsShare);
  return stands ? fluid : placedWhole(fleet);
});
