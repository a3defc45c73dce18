import { coefficient, findCoefficient, type Coefficient, type CoefficientId } from '../catalog/index.ts';
import { keeper } from '../collections.ts';
import type { CoefficientValues, Pool } from '../scenario/index.ts';

/** `favourable` and `adverse` put every coefficient at one end of its range at once. */
export type Corner = 'typical' | 'favourable' | 'adverse';

export interface CoefficientSet {
  value: (id: CoefficientId) => number;
}

type Tuned = Pick<Pool, 'assumptions' | 'calibration'>;

interface SavedFit {
  measure?: unknown;
  before?: unknown;
  after?: unknown;
  fitted?: CoefficientValues | undefined;
}

/** A counter over threads about doubles when SMT goes off. */
const THREADS_HALVED = 1.7;

/**
 * Release 0.1 took a CPU-use test for demand, and so blamed mitigations for a counter that doubled.
 * Its fits are known by holding no width of an interval.
 */
export function isFittedToDemand({ measure, before, after, fitted = {} }: SavedFit): boolean {
  const ids = Object.keys(fitted);
  const isFromRelease = ids.length > 0 && !ids.some((id) => id.startsWith('likely.'));
  const ratio = Number(after) / Number(before);
  return measure === 'cpu-use' && isFromRelease && Math.max(ratio, 1 / ratio) > THREADS_HALVED;
}

/** A fit that failed is empty or, from release 0.1, has every coefficient at a bound. */
export const isApplied = (fit: SavedFit | undefined): boolean =>
  fit !== undefined &&
  !isFittedToDemand(fit) &&
  Object.entries(fit.fitted ?? {}).some(([id, value]) =>
    findCoefficient(id)?.allowed.every((end) => end !== value),
  );

export function calibratedValues({ calibration }: Tuned): CoefficientValues {
  const [test, ready] = [calibration?.test, calibration?.ready].map((fit) =>
    isApplied(fit) ? fit?.fitted : {},
  );
  return { ...test, ...ready };
}

/** Those of the pool's own values that the importer derived, and that nobody has changed since. */
export function importedValues({ assumptions }: Tuned): CoefficientValues {
  const imported = assumptions?.importedOverheadPct;
  return imported !== undefined && imported === assumptions?.hostOverheadPct
    ? { 'host.overheadPct': imported }
    : {};
}

export function overriddenValues({ assumptions }: Tuned): CoefficientValues {
  const values = { ...assumptions?.coefficients };
  if (assumptions?.loadVariationPct !== undefined) values['load.variationPct'] = assumptions.loadVariationPct;
  if (assumptions?.hostOverheadPct !== undefined) values['host.overheadPct'] = assumptions.hostOverheadPct;
  return values;
}

function valueAt({ low, typical, high, worse }: Coefficient, corner: Corner): number {
  if (corner === 'typical') return typical;
  return (corner === 'adverse') === (worse === 'high') ? high : low;
}

const MOST_SETS = 1000;
const keptSet = keeper<CoefficientSet>(MOST_SETS);

/** A user's own value has no range. A calibration outranks an override, which it started from. Pools tuned alike share a set. */
export function coefficientSet(pool: Tuned, corner: Corner): CoefficientSet {
  const isTuned = pool.assumptions !== undefined || pool.calibration !== undefined;
  const own = isTuned ? { ...overriddenValues(pool), ...calibratedValues(pool) } : {};
  return keptSet(isTuned ? corner + JSON.stringify(own) : corner, () => {
    const known = new Map<CoefficientId, number>();
    function read(id: CoefficientId): number {
      const value = own[id] ?? valueAt(coefficient(id), corner);
      known.set(id, value);
      return value;
    }
    return { value: (id) => known.get(id) ?? read(id) };
  });
}
