import { memoize, recordOf, required } from '../collections.ts';
import { SLACK, firstPassing, sumBy, wholeTimes } from '../math.ts';
import { HOST_LIMITS, densitiesOf, type Densities } from './density.ts';
import { balanced, cpuBudget, extraBatch, packFleet, resized, worstLosses, type Fleet } from './fleet.ts';
import { guestDemand, type Host } from './host.ts';
import { unplacedCount } from './packing.ts';
import { RESOURCES, isNarrowEnough, type Resource } from './room.ts';
import { countOf, type Setup } from './setup.ts';

/** `placement`: each resource would do, but whole VMs cannot be packed within all of them at once. */
export const LIMITS = [...HOST_LIMITS, 'placement', 'min-hosts'] as const;
export type Limit = (typeof LIMITS)[number];

export interface Requirement {
  fits: boolean;
  hostsNeeded: number | null;
  limitedBy: Limit;
  /** Hosts that each limit would need alone, spares included. */
  hostsByLimit: Record<Limit, number | null>;
  /** For the shape of the hosts that are added. */
  densities: Densities;
}

const onFullestHost = (meanVms: number) => Math.ceil(meanVms - SLACK);

function cpuHolds(fleet: Fleet): boolean {
  const batches = balanced(fleet).map((batch) => ({
    ...batch,
    budget: cpuBudget(batch.host, onFullestHost(batch.vms)),
  }));
  if (sumBy(batches, ({ count, budget }) => count * budget) < -SLACK) return false;
  if (batches.some(({ host, vms, budget }) => guestDemand(host, vms) > Math.max(0, budget) + 1e-7))
    return false;

  // VMs are whole: for every size, the hosts must have enough slots for the VMs at least that large.
  const busiestFirst = [...(fleet[0]?.host.guests ?? []).entries()].toSorted(
    ([, a], [, b]) => b.demand - a.demand,
  );
  let atLeastAsBusy = 0;
  return busiestFirst.every(([index, { group }]) => {
    atLeastAsBusy += group.count;
    const slots = sumBy(
      batches,
      ({ host, count, budget }) =>
        count * wholeTimes(budget, (host.guests[index]?.demand ?? 0) * host.setup.load),
    );
    return slots >= atLeastAsBusy;
  });
}

function readyHolds(fleet: Fleet, densitiesOn: (host: Host) => Densities): boolean {
  const someHostWill = fleet.some(({ host }) => densitiesOn(host).ready > 0);
  // A host too small for even one VM of the mix can be left empty.
  return balanced(fleet).every(
    ({ host, vms }) => onFullestHost(vms) <= densitiesOn(host).ready || (vms < 1 && someHostWill),
  );
}

/** Steps 4 and 5: the fewest hosts at which every limit holds with the spares out. */
export function requirementOf(setup: Setup, entered: Fleet): Requirement {
  const densitiesOn = memoize(densitiesOf);
  const packs = (resources: readonly Resource[]) => (fleet: Fleet) =>
    unplacedCount(packFleet(setup, fleet, resources)) === 0;
  const checks: Record<Limit, (survivors: Fleet) => boolean> = {
    'vm-width': (fleet) =>
      setup.vms.every((vms) => vms.count === 0 || fleet.some(({ host }) => isNarrowEnough(host, vms))),
    memory: packs(['memory']),
    allocation: packs(['allocation']),
    'vm-count': packs(['vm-count']),
    cpu: cpuHolds,
    ready: (fleet) => readyHolds(fleet, densitiesOn),
    placement: packs(RESOURCES),
    'min-hosts': (fleet) => countOf(fleet) + setup.spareHosts >= setup.limits.minHosts,
  };

  const enteredCount = countOf(entered);
  const fewest = setup.spareHosts + 1;
  // With a new host for every VM, more hosts change nothing.
  const most = Math.max(setup.limits.minHosts, enteredCount + fewest + countOf(setup.vms));
  const holds = (limit: Limit, hosts: number) =>
    hosts >= fewest && worstLosses(resized(entered, hosts), setup.spareHosts).every(checks[limit]);
  const allHold = (hosts: number) => LIMITS.every((limit) => holds(limit, hosts));

  const densities = densitiesOn(required(extraBatch(entered), 'host group').host);
  const densityUnder = (limit: Limit) =>
    limit === 'placement' || limit === 'min-hosts' ? Infinity : densities[limit];
  const guessFor = (density: number) =>
    setup.spareHosts + Math.ceil(countOf(setup.vms) / Math.max(SLACK, density));
  const hostsByLimit = recordOf(LIMITS, (limit) => {
    const density = limit === 'placement' ? Math.min(...RESOURCES.map(densityUnder)) : densityUnder(limit);
    return firstPassing((hosts) => holds(limit, hosts), fewest, most, guessFor(density));
  });

  // Among limits that ask for equally many hosts, the one that allows the lowest density is the tighter.
  const need = (limit: Limit) => hostsByLimit[limit] ?? Infinity;
  const limitedBy = LIMITS.reduce((tightest, limit) =>
    need(limit) > need(tightest) ||
    (need(limit) === need(tightest) && densityUnder(limit) < densityUnder(tightest))
      ? limit
      : tightest,
  );
  const fits = allHold(enteredCount);
  const hostsNeeded = fits
    ? firstPassing(allHold, fewest, enteredCount, need(limitedBy))
    : firstPassing(allHold, enteredCount + 1, most, need(limitedBy));
  return {
    fits,
    hostsNeeded,
    limitedBy: countOf(setup.vms) === 0 && fits ? 'min-hosts' : limitedBy,
    hostsByLimit,
    densities,
  };
}
