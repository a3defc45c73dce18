import { fastestGrowthPct, grownPool, growthPctOf, yearsPlannedFor } from '../demand/index.ts';
import { isNested, poolsInside, type Estate, type EstatePool } from '../estate/index.ts';
import type { PoolInputs } from '../host/index.ts';
import {
  answerOf,
  boundAnswerOf,
  dataTiB,
  fitsAsEntered,
  fleetOf,
  limitChecks,
  type Answer,
} from '../limits/index.ts';
import { firstPassing } from '../math.ts';
import type { Scenario } from '../scenario/index.ts';
import { likelyAnswer, likelyMissing } from './likely-figures.ts';
import { beforePurchase, settledAt } from './nested-horizon.ts';
import { poolInputs } from './nesting.ts';
import type { Horizon, SideFigures, SizedSide } from './types.ts';

export const MONTHS_SEARCHED = 120;

/** Of its own VMs, and of the pools inside it. */
const topGrowthPct = (scenario: Scenario, estate: Estate, pool: EstatePool): number =>
  poolsInside(estate, pool).reduce(
    (most, inner) => Math.max(most, topGrowthPct(scenario, estate, inner)),
    fastestGrowthPct(scenario, pool),
  );

/** A pool so many months on; by default at the end of the years planned for. Those that it is nested with have all they lack. */
export function horizonInputs(
  scenario: Scenario,
  estate: Estate,
  pool: EstatePool,
  months = 12 * yearsPlannedFor(scenario),
): PoolInputs {
  return isNested(estate, pool)
    ? beforePurchase(settledAt(scenario, estate, pool, months).estate, pool)
    : poolInputs(estate, grownPool(scenario, pool, months));
}

/** Whether a pool's hosts still fit at the horizon, and how many it then needs. Cheap enough for a search. */
export function needAtHorizon(scenario: Scenario, estate: Estate, pool: EstatePool, months?: number): Answer {
  const inputs = horizonInputs(scenario, estate, pool, months);
  return answerOf(inputs, fleetOf(inputs));
}

/** `roomToGrow` is about the factor by which the VMs can grow. It only aims the search. */
export function runsOutMonthOf(
  scenario: Scenario,
  estate: Estate,
  pool: EstatePool,
  roomToGrow = 1,
  lastMonth = MONTHS_SEARCHED,
): number | null {
  const growthPct = topGrowthPct(scenario, estate, pool);
  const isShort = (months: number) => {
    // An innermost pool runs out before anything is bought for it below.
    const inputs =
      poolsInside(estate, pool).length > 0
        ? horizonInputs(scenario, estate, pool, months)
        : poolInputs(estate, grownPool(scenario, pool, months));
    return !fitsAsEntered(inputs, fleetOf(inputs));
  };
  if (growthPct === 0) return isShort(0) ? 0 : null;
  return firstPassing(isShort, 0, lastMonth, (12 * Math.log(roomToGrow)) / Math.log(1 + growthPct / 100));
}

function roomToGrowOf({ headroom: { takenPct, first } }: SideFigures): number {
  const taken = Math.max(1, takenPct.memory ?? 0, takenPct.allocation ?? 0, takenPct.storage ?? 0);
  return Math.max(1, Math.min(100 / taken, (first?.loadPct ?? Infinity) / 100));
}

/** The plan, given as it is without growth. Gives its inputs and its hosts at the horizon too. */
export function horizonOf(scenario: Scenario, estate: Estate, today: SizedSide) {
  const { pool, side: now } = today;
  const grows = topGrowthPct(scenario, estate, pool) > 0;
  const years = yearsPlannedFor(scenario);
  const differs =
    grows || (isNested(estate, pool) && settledAt(scenario, estate, pool, 12 * years).affected.has(pool.id));
  const inputs = differs ? horizonInputs(scenario, estate, pool) : today.inputs;
  const fleet = differs ? fleetOf(inputs) : today.fleet;
  const checks = differs ? limitChecks(inputs, fleet) : undefined;
  const answer = differs ? boundAnswerOf(inputs, fleet, checks) : now;
  const { hostsNeeded, limitedBy, bindsWithZoneOut } = answer;
  const likely = differs ? likelyAnswer(inputs, answer, now.margins, fleet, checks) : now.likely;
  const runsOutBy = (lastMonth: number) =>
    runsOutMonthOf(scenario, estate, pool, roomToGrowOf(now), lastMonth);
  // A nested pool can be short through the others' purchases alone, and can lack less later, once one inside it has no answer.
  const byHorizon = () => runsOutBy(12 * years) ?? (grows ? 12 * years : 0);
  const later = () => (!differs ? null : answer.fits ? runsOutBy(MONTHS_SEARCHED) : byHorizon());
  const horizon: Horizon = {
    years,
    growthPct: growthPctOf(scenario, pool),
    grows,
    hostsNeeded,
    extraHosts: hostsNeeded === null ? null : Math.max(0, hostsNeeded - now.hosts),
    extraHostsLikely: likelyMissing(likely.hostsNeeded, now.hosts),
    limitedBy,
    bindsWithZoneOut,
    runsOutMonth: now.fits ? later() : 0,
    dataTiB: dataTiB(inputs),
  };
  return { horizon, inputs, fleet };
}

/** Of a pool that the plan merges away. */
export const absentHorizon = (scenario: Scenario): Horizon => ({
  years: yearsPlannedFor(scenario),
  growthPct: 0,
  grows: false,
  hostsNeeded: 0,
  extraHosts: 0,
  extraHostsLikely: { typical: 0, low: 0, high: 0 },
  limitedBy: 'min-hosts',
  bindsWithZoneOut: false,
  runsOutMonth: null,
  dataTiB: 0,
});
