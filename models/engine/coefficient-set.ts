import { coefficient, type CoefficientId } from '../catalog/coefficients.ts';
import { memoize } from '../collections.ts';
import type { CoefficientValues, Pool } from '../scenario/types.ts';

/** `favourable` and `adverse` put every coefficient at one end of its range at once. */
export type Corner = 'typical' | 'favourable' | 'adverse';

export interface CoefficientSet {
  value: (id: CoefficientId) => number;
  /** Every id read so far, so that a result can list exactly what it rests on. */
  used: Set<CoefficientId>;
}

export function calibratedValues({ calibration }: Pool): CoefficientValues {
  return { ...calibration?.test?.fitted, ...calibration?.ready?.fitted };
}

export function overriddenValues({ assumptions }: Pool): CoefficientValues {
  const values = { ...assumptions?.coefficients };
  if (assumptions?.loadVariationPct !== undefined) values['load.variationPct'] = assumptions.loadVariationPct;
  if (assumptions?.hostOverheadPct !== undefined) values['host.overheadPct'] = assumptions.hostOverheadPct;
  return values;
}

/** A user's own value has no range. A calibration outranks an override, which it started from. */
export function coefficientSet(pool: Pool, corner: Corner): CoefficientSet {
  const own = { ...overriddenValues(pool), ...calibratedValues(pool) };
  const used = new Set<CoefficientId>();
  const value = memoize((id: CoefficientId) => {
    used.add(id);
    const { low, typical, high, worse } = coefficient(id);
    if (corner === 'typical') return own[id] ?? typical;
    return own[id] ?? ((corner === 'adverse') === (worse === 'high') ? high : low);
  });
  return { value, used };
}
