import { fleetOf, type Fleet } from '../engine/fleet.ts';
import { requirementOf, type Requirement } from '../engine/limits.ts';
import { poolBelow, poolsInside, setupOf } from '../engine/nesting.ts';
import { countOf, type Setup } from '../engine/setup.ts';
import { BOUNDS } from '../scenario/bounds.ts';
import type { Pool, Scenario } from '../scenario/types.ts';

export interface Need extends Requirement {
  /** Null if no number of such hosts would do. */
  extraHosts: number | null;
}

export function needOfSetup(setup: Setup, fleet: Fleet = fleetOf(setup)): Need {
  const requirement = requirementOf(setup, fleet);
  const { hostsNeeded } = requirement;
  const isPossible = hostsNeeded !== null && (requirement.fits || hostsNeeded <= BOUNDS.hostCount.max);
  return { ...requirement, extraHosts: isPossible ? Math.max(0, hostsNeeded - countOf(fleet)) : null };
}

const known = new WeakMap<Pool, Need>();

export const isNested = (scenario: Scenario, pool: Pool): boolean =>
  poolBelow(scenario, pool) !== undefined || poolsInside(scenario, pool).length > 0;

/** What a pool's plan needs. Searches change one pool at a time, so the answers for the others are kept. */
export function needOf(scenario: Scenario, pool: Pool): Need {
  const compute = () => needOfSetup(setupOf(scenario, pool, 'plan'));
  if (isNested(scenario, pool)) return compute();
  const need = known.get(pool) ?? compute();
  known.set(pool, need);
  return need;
}
