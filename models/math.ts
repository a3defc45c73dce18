export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function sumBy<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

export const dot = (values: readonly number[], weights: readonly number[]): number =>
  values.reduce((total, value, at) => total + value * (weights[at] ?? 0), 0);

/** A total is unknown as soon as one part is. */
export const sumKnown = (values: readonly (number | null)[]): number | null =>
  values.includes(null) ? null : sumBy(values, (value) => value ?? 0);

export function weightedMean<T>(
  items: readonly T[],
  weightOf: (item: T) => number,
  valueOf: (item: T) => number,
): number | null {
  const weight = sumBy(items, weightOf);
  return weight > 0 ? sumBy(items, (item) => weightOf(item) * valueOf(item)) / weight : null;
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** Linear interpolation between order statistics; `share` runs from 0 to 1. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? NaN;
  const above = sorted[Math.ceil(position)] ?? NaN;
  return below + (above - below) * (position % 1);
}

/** Absorbs rounding, so that a load exactly at a limit fits. */
export const SLACK = 1e-9;

export const wholeTimes = (room: number, size: number): number =>
  size > 0 ? Math.max(0, Math.floor(room / size + SLACK)) : Infinity;

/** A root of `f` between two points where its signs differ (Anderson-Björck false position). */
export function findRoot(f: (x: number) => number, from: number, to: number, tolerance = 1e-11): number {
  let [kept, fKept] = [from, f(from)];
  let [latest, fLatest] = [to, f(to)];
  if (fKept * fLatest >= 0) return Math.abs(fKept) < Math.abs(fLatest) ? kept : latest;
  for (let step = 1; step < 200 && Math.abs(latest - kept) > tolerance; step++) {
    // An occasional bisection bounds the work on functions with flat stretches.
    const next =
      step % 10 === 0 ? (kept + latest) / 2 : latest - (fLatest * (latest - kept)) / (fLatest - fKept);
    const fNext = f(next);
    if (Math.abs(fNext) <= tolerance) return next;
    if (fNext * fLatest < 0) {
      [kept, fKept] = [latest, fLatest];
    } else {
      const damping = 1 - fNext / fLatest;
      fKept *= damping > 0 ? damping : 0.5;
    }
    [latest, fLatest] = [next, fNext];
  }
  return latest;
}

/** The least whole number from `min` to `max` that passes a test which, once passed, stays passed. */
export function firstPassing(
  passes: (n: number) => boolean,
  min: number,
  max: number,
  guess: number,
): number | null {
  let failing = min - 1;
  let passing = max + 1;
  let probe = clamp(Math.round(guess), min, max);
  for (let stride = 1; passing - failing > 1; stride *= 2) {
    if (passes(probe)) passing = probe;
    else failing = probe;
    if (passing > max) probe = Math.min(max, failing + stride);
    else if (failing < min) probe = Math.max(min, passing - stride);
    else probe = Math.floor((failing + passing) / 2);
  }
  return passing > max ? null : passing;
}
