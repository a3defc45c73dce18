import { COEFFICIENTS, type Coefficient } from '../catalog/coefficients.ts';
import { SOURCES } from '../catalog/sources.ts';
import { unique } from '../collections.ts';
import { measuredChangePct, measuredReadyPct } from '../engine/calibration.ts';
import { calibratedValues, overriddenValues } from '../engine/coefficient-set.ts';
import { fleetOf } from '../engine/fleet.ts';
import { setupOf } from '../engine/nesting.ts';
import { sideFigures } from '../engine/side-figures.ts';
import { SIDES, type Pool, type Scenario } from '../scenario/types.ts';
import { fixed, list, rounded, signedPct } from './format.ts';

export interface CoefficientInUse extends Coefficient {
  value: number;
  origin: 'model' | 'override' | 'calibration';
}

/** Every coefficient with the value that it has in this pool. */
export function coefficientsOf(pool: Pool): CoefficientInUse[] {
  const [calibrated, overridden] = [calibratedValues(pool), overriddenValues(pool)];
  return COEFFICIENTS.map((entry) => {
    const [fitted, own] = [calibrated[entry.id], overridden[entry.id]];
    const origin = fitted !== undefined ? 'calibration' : own !== undefined ? 'override' : 'model';
    return { ...entry, value: fitted ?? own ?? entry.typical, origin };
  });
}

/** Those that the engine reads while it sizes this pool, and any that the user has set. */
export function coefficientsUsed(scenario: Scenario, pool: Pool): CoefficientInUse[] {
  const read = SIDES.flatMap((side) => {
    const setup = setupOf(scenario, pool, side);
    sideFigures(setup, fleetOf(setup));
    return [...setup.coefficients.used];
  });
  return coefficientsOf(pool).filter(({ id, origin }) => origin !== 'model' || read.includes(id));
}

export function provenance({ origin, basis, sources }: CoefficientInUse): string {
  if (origin !== 'model') return origin === 'override' ? 'Set by the user' : 'Calibrated by the user';
  const publishers = list(unique(sources.map((source) => SOURCES[source].publisher)));
  return { fitted: `Fitted to ${publishers}`, published: `From ${publishers}`, assumption: 'Assumption' }[
    basis
  ];
}

export const rangeText = ({ origin, low, high }: CoefficientInUse): string =>
  origin !== 'model' || low === high ? '' : `${rounded(low)} to ${rounded(high)}`;

export function calibrationNotes({ calibration }: Pool): string[] {
  const { ready, test } = calibration ?? {};
  const measure = test?.measure === 'throughput' ? 'throughput' : 'CPU use';
  return [
    ...(ready
      ? [`Calibrated to a measured ready time of ${fixed(measuredReadyPct(ready), 1)}% per vCPU.`]
      : []),
    ...(test
      ? [`Calibrated to a before-and-after test: ${measure} ${signedPct(measuredChangePct(test), 1)}.`]
      : []),
  ];
}
