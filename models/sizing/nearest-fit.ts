/** Of all the ways to meet one measurement, the one that moves the coefficients least. */
import { coefficient, type CoefficientId } from '../catalog/index.ts';
import { findRoot, sumBy } from '../math.ts';
import type { CoefficientValues } from '../scenario/index.ts';

export interface Adjustable {
  id: CoefficientId;
  start: number;
  /** How far it may be expected to be off, as a logarithm. */
  doubt: number;
}

/** A miss is shared out between the coefficients in this many parts. */
const PARTS = 6;
/** As a logarithm: this far down, a coefficient is as good as zero. */
const FURTHEST = 12;
const DIGITS = 5;
/** A reading pasted from a spreadsheet has more digits than the queue is solved to. */
const LEAST_TOLERANCE = 1e-4;

/** Every way to deal `parts` out to so many coefficients. */
function sharesOf(parts: number, count: number): number[][] {
  if (count <= 1) return count === 1 ? [[parts]] : [];
  return Array.from({ length: parts + 1 }, (_, own) =>
    sharesOf(parts - own, count - 1).map((rest) => [own, ...rest]),
  ).flat();
}

/** Null if no values within what is allowed bring the miss within the reading's rounding. */
export function nearestFit(
  adjustable: readonly Adjustable[],
  missWith: (values: CoefficientValues) => number,
  rounding: number,
): CoefficientValues | null {
  const tolerance = Math.max(rounding, LEAST_TOLERANCE);
  const miss = missWith({});
  if (Math.abs(miss) <= tolerance) return {};
  const turned = adjustable.flatMap((each) => {
    const effect = missWith({ [each.id]: each.start * Math.exp(each.doubt) }) - miss;
    if (each.start <= 0 || Math.abs(effect) < 1e-12) return [];
    const direction = -Math.sign(effect * miss);
    const bound = coefficient(each.id).allowed[direction > 0 ? 1 : 0];
    // Just short of its bound, where only a failed fit leaves a coefficient.
    const room = 0.999 * Math.min(FURTHEST, Math.abs(Math.log(bound / each.start)));
    return { ...each, direction, room };
  });

  const fits = sharesOf(PARTS, turned.length).flatMap((shares) => {
    const moving = turned
      .map((each, index) => ({ ...each, pace: each.doubt * (shares[index] ?? 0) }))
      .filter(({ pace }) => pace > 0);
    const valuesAt = (step: number): CoefficientValues =>
      Object.fromEntries(
        moving.map(({ id, start, direction, pace }) => [id, start * Math.exp(direction * pace * step)]),
      );
    const longest = Math.min(...moving.map(({ room, pace }) => room / pace));
    const step = findRoot((tried) => missWith(valuesAt(tried)), 0, longest, 1e-7);
    if (Math.abs(missWith(valuesAt(step))) > tolerance) return [];
    return {
      values: valuesAt(step),
      distance: sumBy(moving, ({ pace, doubt }) => ((pace * step) / doubt) ** 2),
    };
  });
  const [nearest] = fits.toSorted((a, b) => a.distance - b.distance);
  if (!nearest) return null;
  return Object.fromEntries(
    Object.entries(nearest.values).map(([id, value]) => [id, Number(value?.toPrecision(DIGITS))]),
  );
}
