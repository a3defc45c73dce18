import type { CoefficientId } from '../catalog/index.ts';
import type { CoefficientValues } from '../scenario/index.ts';
import type { CoefficientSet } from './coefficient-set.ts';
import type { PoolInputs } from './pool-inputs.ts';

export interface WatchedInputs extends PoolInputs {
  /** Every id read so far, so that a result can list exactly what it rests on. */
  coefficients: CoefficientSet & { used: () => CoefficientId[] };
}

/** The same pool with some coefficients replaced, for a fit to try. The hypervisor's share stays as it is. */
export function withCoefficients(inputs: PoolInputs, values: CoefficientValues): WatchedInputs {
  const read = new Set<CoefficientId>();
  const value = (id: CoefficientId) => {
    read.add(id);
    return values[id] ?? inputs.coefficients.value(id);
  };
  return { ...inputs, coefficients: { value, used: () => [...read] } };
}
