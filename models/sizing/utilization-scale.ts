import { resolve, type EstatePool } from '../estate/index.ts';
import { runningOf, utilizationPct } from '../limits/index.ts';
import { clamp } from '../math.ts';
import { BOUNDS, type Scenario } from '../scenario/index.ts';
import { poolInputs } from './nesting.ts';

/** `loadPct` by pool id. */
export type Loads = Record<string, number>;

export const withLoads = (scenario: Scenario, loads: Loads): Scenario => ({
  ...scenario,
  pools: scenario.pools.map((pool) =>
    Object.hasOwn(loads, pool.id) ? { ...pool, loadPct: loads[pool.id] } : pool,
  ),
});

export const scaledLoads = (loads: Loads, factor: number): Loads =>
  Object.fromEntries(
    Object.entries(loads).map(([id, load]) => [
      id,
      clamp(Number((load * factor).toPrecision(6)), 0, BOUNDS.loadPct.max),
    ]),
  );

/** The utilization of the pools in `loads` together, at those loads: today's or, where they are all new, the plan's. */
export function utilizationAt(scenario: Scenario, loads: Loads): number | null {
  const { today, plan } = resolve(withLoads(scenario, loads));
  const isScaled = (pool: EstatePool) => Object.hasOwn(loads, pool.id);
  const estate = today.pools.some(isScaled) ? today : plan;
  return utilizationPct(estate.pools.filter(isScaled).flatMap((pool) => runningOf(poolInputs(estate, pool))));
}

export interface LoadScale {
  /** Utilization with no VM doing anything, and at the given loads. */
  idlePct: number;
  currentPct: number;
  loadsFor: (utilization: number) => Loads;
}

interface ScalePoints extends Omit<LoadScale, 'loadsFor'> {
  halfPct: number;
}

/** Null when no host is left or there is no demand to scale. */
export function scalePoints(scenario: Scenario, loads: Loads): ScalePoints | null {
  const idlePct = utilizationAt(scenario, scaledLoads(loads, 0));
  const currentPct = utilizationAt(scenario, loads);
  if (idlePct === null || currentPct === null || currentPct - idlePct < 1e-6) return null;
  const isNested = scenario.pools.some(({ runsOn }) => runsOn !== undefined);
  const measured = isNested ? utilizationAt(scenario, scaledLoads(loads, 0.5)) : null;
  const isBetween = measured !== null && measured > idlePct && measured < currentPct;
  return { idlePct, halfPct: isBetween ? measured : (idlePct + currentPct) / 2, currentPct };
}

/** Utilization is linear in load, except under a nested pool: its nodes stay when the rest idles, and move to other hosts. */
export const scaleThrough = ({ idlePct, halfPct, currentPct }: ScalePoints, loads: Loads): LoadScale => ({
  idlePct,
  currentPct,
  loadsFor(utilization) {
    const halves =
      utilization < halfPct
        ? (utilization - idlePct) / (halfPct - idlePct)
        : 1 + (utilization - halfPct) / (currentPct - halfPct);
    return scaledLoads(loads, Math.max(0, halves / 2));
  },
});

export function loadScale(scenario: Scenario, loads: Loads): LoadScale | null {
  const points = scalePoints(scenario, loads);
  return points && scaleThrough(points, loads);
}
