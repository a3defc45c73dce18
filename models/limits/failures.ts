import { scaledVms } from '../demand/index.ts';
import { countOf, type PoolInputs } from '../host/index.ts';
import {
  byCpu,
  byMemory,
  inOrder,
  resized,
  without,
  withoutLargest,
  withVms,
  type Fleet,
  type HostOrder,
} from './fleet.ts';

/** The largest hosts by CPU need not be the largest by memory, and the pool must survive losing either. */
function worstWays(areOrdersAlike: boolean, lose: (order: HostOrder) => Fleet): Fleet[] {
  const lessCpu = lose(byCpu);
  if (areOrdersAlike) return [lessCpu];
  const lessMemory = lose(byMemory);
  const isSame = lessCpu.every(
    ({ host, count }, index) => lessMemory[index]?.host === host && lessMemory[index].count === count,
  );
  return isSame ? [lessCpu] : [lessCpu, lessMemory];
}

/** Hosts are dealt to the zones in turn, largest first, so the first zone is the worst to lose. */
export const withoutZone = (fleet: Fleet, zones: number, order: HostOrder = byCpu): Fleet =>
  without(fleet, order, (first) => Math.ceil(first / zones));

/** The same hosts, with only this share of the VMs to run. */
export const withShareOfVms = (inputs: PoolInputs, fleet: Fleet, share: number): Fleet =>
  share === 1 ? fleet : withVms(inputs, scaledVms(inputs.vms, share))(fleet);

/** Of so many hosts, those that are left in each failure that the pool must survive. A zone and the spares are never lost together. */
export function survivorsOf(inputs: PoolInputs, entered: Fleet): (hosts: number) => Fleet[] {
  const { spareHosts, zoneLoss } = inputs;
  const afterZone = zoneLoss && withShareOfVms(inputs, entered, zoneLoss.vmShare);
  // Where memory falls with CPU, the largest hosts are the same by both.
  const areOrdersAlike = inOrder(entered, byCpu).every(
    ({ host }, at, all) => host.group.memoryGiB <= (all[at - 1]?.host.group.memoryGiB ?? Infinity),
  );
  return (hosts) => {
    const owned = resized(entered, hosts);
    const sparesOut = worstWays(areOrdersAlike, (order) => withoutLargest(owned, spareHosts, order));
    if (!afterZone || countOf(owned) === 0) return sparesOut;
    const zoned = resized(afterZone, hosts);
    return [...worstWays(areOrdersAlike, (order) => withoutZone(zoned, zoneLoss.zones, order)), ...sparesOut];
  };
}
