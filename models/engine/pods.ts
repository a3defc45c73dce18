import { itemOf, packFleet, type Fleet } from './fleet.ts';
import { roomForMore, unplacedCount } from './packing.ts';
import { RESOURCES } from './room.ts';
import type { Setup } from './setup.ts';

export interface Pods {
  pending: number;
  groups: { id: string; name: string; pending: number; moreThatFit: number }[];
}

/** What the scheduler admits by requests alone. A group with a count of 0 asks how many of that shape would fit. */
export function podsOf(setup: Setup, survivors: Fleet): Pods | null {
  if (!setup.platform.schedulesByRequests) return null;
  const packing = packFleet(setup, survivors, RESOURCES);
  return {
    pending: unplacedCount(packing),
    groups: setup.vms.map((group, index) => ({
      id: group.id,
      name: group.name,
      pending: packing.unplaced[index] ?? 0,
      moreThatFit: roomForMore(packing.runs, itemOf(setup, group, RESOURCES)),
    })),
  };
}
