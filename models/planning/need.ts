import { memoizeWeakly } from '../collections.ts';
import { isNested, plannedPool, resolve, type Estate, type EstatePool } from '../estate/index.ts';
import { isSameData } from '../fingerprint.ts';
import { countOf, type PoolInputs } from '../host/index.ts';
import { answerOf, boundAnswerOf, fleetOf, type Answer, type Fleet, type Limit } from '../limits/index.ts';
import { BOUNDS, type Scenario } from '../scenario/index.ts';
import { poolInputs } from '../sizing/index.ts';

export interface Need extends Answer {
  /** Null if no number of such hosts would do. */
  extraHosts: number | null;
}

export function needOfInputs(inputs: PoolInputs, fleet: Fleet = fleetOf(inputs)): Need {
  const answer = answerOf(inputs, fleet);
  const { hostsNeeded } = answer;
  const isPossible = hostsNeeded !== null && (answer.fits || hostsNeeded <= BOUNDS.hostCount.max);
  return { ...answer, extraHosts: isPossible ? Math.max(0, hostsNeeded - countOf(fleet)) : null };
}

export const plannedInputs = (scenario: Scenario, poolId: string): PoolInputs =>
  poolInputs(resolve(scenario).plan, plannedPool(scenario, poolId));

/** Several times the work of the need itself, so searches ask for it only at the end. */
export const limitOfInputs = (inputs: PoolInputs): Limit => boundAnswerOf(inputs, fleetOf(inputs)).limitedBy;

export const limitOf = (scenario: Scenario, poolId: string): Limit =>
  limitOfInputs(plannedInputs(scenario, poolId));

/** Searches change one pool at a time, so what is known of the plans of the others is kept. */
export function keptByPool<T>(compute: (plan: PoolInputs) => T): (scenario: Scenario, poolId: string) => T {
  const standalone = new WeakMap<EstatePool, T>();
  // A nested pool's figures move with the pools above and below it.
  const nested = memoizeWeakly<Estate, WeakMap<EstatePool, T>>(() => new WeakMap());
  return (scenario, poolId) => {
    const [{ plan }, pool] = [resolve(scenario), plannedPool(scenario, poolId)];
    const known = isNested(plan, pool) ? nested(plan) : standalone;
    const value = known.get(pool) ?? compute(poolInputs(plan, pool));
    known.set(pool, value);
    return value;
  };
}

export const needOf = keptByPool(needOfInputs);

/** The same for what also rests on the scenario's growth and requirements. */
export function keptAtHorizon<T>(
  compute: (scenario: Scenario, pool: EstatePool) => T,
): (scenario: Scenario, pool: EstatePool) => T {
  const known = new WeakMap<EstatePool, { basis: unknown[]; value: T }>();
  return (scenario, pool) => {
    if (isNested(resolve(scenario).plan, pool)) return compute(scenario, pool);
    const { years, growth, isolate } = scenario.planning ?? {};
    const basis = [years, growth, isolate];
    const entry = known.get(pool);
    const value = entry && isSameData(entry.basis, basis) ? entry.value : compute(scenario, pool);
    known.set(pool, { basis, value });
    return value;
  };
}
