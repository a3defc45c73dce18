import type { Pool, Scenario } from '#models';
import type { CoefficientId } from '#models/catalog/coefficients.ts';
import { commit, editPool } from '../store/history.ts';
import { useStore } from '../store/store.ts';
import { setField } from './fields.ts';

export const overrideCoefficient = (poolId: string, id: CoefficientId, value: number | undefined): void =>
  editPool(poolId, (pool) => {
    const assumptions = (pool.assumptions ??= {});
    // These two have fields of their own in the file, which outrank the general list.
    const ownField =
      id === 'load.variationPct' ? 'loadVariationPct' : id === 'host.overheadPct' ? 'hostOverheadPct' : null;
    if (ownField) setField(assumptions, ownField, value);
    setField((assumptions.coefficients ??= {}), id, ownField ? undefined : value);
  });

export function calibrate(poolId: string, fit: (scenario: Scenario, pool: Pool) => Pool): void {
  const { scenario } = useStore.getState();
  commit({
    ...scenario,
    pools: scenario.pools.map((pool) => (pool.id === poolId ? fit(scenario, pool) : pool)),
  });
}

export const removeCalibration = (poolId: string, kind: 'ready' | 'test'): void =>
  editPool(poolId, ({ calibration }) => calibration && setField(calibration, kind, undefined));
