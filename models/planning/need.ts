import { fleetOf, type Fleet } from '../engine/fleet.ts';
import { answerOf, requirementOf, type Answer, type Limit } from '../engine/limits.ts';
import { poolBelow, poolsInside, setupOf } from '../engine/nesting.ts';
import { countOf, type Setup } from '../engine/setup.ts';
import { BOUNDS } from '../scenario/bounds.ts';
import type { Pool, Scenario } from '../scenario/types.ts';

export interface Need extends Answer {
  /** Null if no number of such hosts would do. */
  extraHosts: number | null;
}

export function needOfSetup(setup: Setup, fleet: Fleet = fleetOf(setup)): Need {
  const answer = answerOf(setup, fleet);
  const { hostsNeeded } = answer;
  const isPossible = hostsNeeded !== null && (answer.fits || hostsNeeded <= BOUNDS.hostCount.max);
  return { ...answer, extraHosts: isPossible ? Math.max(0, hostsNeeded - countOf(fleet)) : null };
}

/** Several times the work of the need itself, so searches ask for it only at the end. */
export const limitOfSetup = (setup: Setup): Limit => requirementOf(setup, fleetOf(setup)).limitedBy;

export const limitOf = (scenario: Scenario, pool: Pool): Limit =>
  limitOfSetup(setupOf(scenario, pool, 'plan'));

export const isNested = (scenario: Scenario, pool: Pool): boolean =>
  poolBelow(scenario, pool) !== undefined || poolsInside(scenario, pool).length > 0;

/** Searches change one pool at a time, so what is known of the plans of the others is kept. */
export function keptByPool<T>(compute: (plan: Setup) => T): (scenario: Scenario, pool: Pool) => T {
  const known = new WeakMap<Pool, T>();
  return (scenario, pool) => {
    if (isNested(scenario, pool)) return compute(setupOf(scenario, pool, 'plan'));
    const value = known.get(pool) ?? compute(setupOf(scenario, pool, 'plan'));
    known.set(pool, value);
    return value;
  };
}

export const needOf = keptByPool(needOfSetup);
