import { familyOf, pairOf } from '#models/estate';
import { sumBy } from '#models/math.ts';
import type { Pool, Scenario } from '#models/scenario';

/** The work grows with VM groups × host groups. Past this many, it is not worth a try on the main thread. */
const MOST_PAIRS = 100;
/** The same for a single look at the pool, where sizing takes dozens. */
const MOST_PAIRS_FOR_A_LOOK = 1500;
/** A longer task blocks the window. A worker answers far later, since it shares the machine and may have other pools to size. */
const LONGEST_MS = 50;
/** One slow run says little: the compiler may be cold, or the machine busy. */
const SLOW_RUNS = 3;

const ALWAYS_FEW = 4;
/** The pools of one screen are worth a few frames, since the headline then follows every move. */
export const ON_ONE_SCREEN = { pools: 8, ms: 60 };
/** More pools leave the rest of the frame to drawing. */
const TOGETHER_MS = 8;

const slowRuns = new Map<string, number>();
const quickestMs = new Map<string, number>();

const pairsIn = (scenario: Scenario, { id }: Pool) => {
  const { today, plan } = pairOf(scenario, id);
  return Math.max(1, ...[today, plan].map((side) => (side ? side.hosts.length * side.vms.length : 0)));
};

/** Whether a pool may be sized on the main thread, by its size and by how long it took lately. */
export const fitsInAFrame = (scenario: Scenario, pool: Pool): boolean => {
  const family = familyOf(scenario, pool);
  return (
    (slowRuns.get(pool.id) ?? 0) < SLOW_RUNS &&
    family.length <= MOST_PAIRS &&
    sumBy(family, (member) => pairsIn(scenario, member)) <= MOST_PAIRS
  );
};

/** Whether even a pool's utilization or working is too much for the main thread. */
export const isVeryLarge = (scenario: Scenario, pool: Pool): boolean =>
  pairsIn(scenario, pool) > MOST_PAIRS_FOR_A_LOOK;

/** Whether these pools may all be sized on the main thread. One that has not been timed may take any time. */
export const areFewEnough = (pools: Pool[]): boolean =>
  pools.length <= ALWAYS_FEW ||
  sumBy(pools, ({ id }) => quickestMs.get(id) ?? Infinity) <=
    (pools.length <= ON_ONE_SCREEN.pools ? ON_ONE_SCREEN.ms : TOGETHER_MS);

export function noteDuration(poolId: string, ms: number): void {
  slowRuns.set(poolId, ms > LONGEST_MS ? (slowRuns.get(poolId) ?? 0) + 1 : 0);
  // The record fades, so that a pool which has grown is found out. Each pool also has a row to draw.
  quickestMs.set(poolId, Math.max(0.5, Math.min(ms, 1.5 * (quickestMs.get(poolId) ?? Infinity))));
}

export function forgetDurations(): void {
  slowRuns.clear();
  quickestMs.clear();
}

export function timed<Value>(work: () => Value): { value: Value; ms: number } {
  const start = performance.now();
  return { value: work(), ms: performance.now() - start };
}
