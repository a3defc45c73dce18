/** Where a search for hosts starts. A near guess saves most of its checks. */
import { countOf, type PoolInputs } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { byCpu, hostToAdd, inOrder, withoutLargest, type Fleet } from './fleet.ts';
import { densityOf } from './table.ts';

/** With the spares, or with a zone to lose. */
function ownedFor(running: number, { spareHosts, zoneLoss }: PoolInputs): number {
  const forZone = zoneLoss
    ? (Math.ceil(running * zoneLoss.vmShare) * zoneLoss.zones) / (zoneLoss.zones - 1)
    : 0;
  return Math.max(spareHosts + Math.ceil(running), forZone);
}

export const guessAtDensity = (inputs: PoolInputs, density: number): number =>
  ownedFor(countOf(inputs.vms) / Math.max(SLACK, density), inputs);

/** A density is rounded down, and unlike hosts share the VMs in fractions. */
const LOST_TO_ROUNDING = 0.5;

/** Under every limit: unlike hosts are filled largest first, and then those that are added. */
export function guessFor(inputs: PoolInputs, entered: Fleet): number {
  const added = densityOf(hostToAdd(entered));
  if (entered.length === 1) return guessAtDensity(inputs, added);
  let vmsLeft = countOf(inputs.vms);
  let running = 0;
  for (const { host, count } of inOrder(withoutLargest(entered, inputs.spareHosts), byCpu)) {
    const density = densityOf(host) + LOST_TO_ROUNDING;
    if (count * density >= vmsLeft) return ownedFor(running + vmsLeft / density, inputs);
    vmsLeft -= count * density;
    running += count;
  }
  return ownedFor(running + vmsLeft / (added + LOST_TO_ROUNDING), inputs);
}
