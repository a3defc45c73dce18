import { COEFFICIENTS, SOURCES, type Coefficient, type SourceId } from '../catalog/index.ts';
import { unique } from '../collections.ts';
import { calibratedValues, importedValues, overriddenValues, withCoefficients } from '../host/index.ts';
import { fleetOf } from '../limits/index.ts';
import { SIDES, type Pool, type Scenario } from '../scenario/index.ts';
import { inputsOf, sideFigures } from '../sizing/index.ts';
import { list, rounded } from './format.ts';

export interface CoefficientInUse extends Coefficient {
  value: number;
  origin: 'model' | 'override' | 'import' | 'calibration';
}

/** Every coefficient with the value that it has in this pool. */
export function coefficientsOf(pool: Pool): CoefficientInUse[] {
  const [calibrated, overridden] = [calibratedValues(pool), overriddenValues(pool)];
  const imported = importedValues(pool);
  return COEFFICIENTS.map((entry) => {
    const [fitted, own] = [calibrated[entry.id], overridden[entry.id]];
    const setBy = entry.id in imported ? 'import' : 'override';
    const origin = fitted !== undefined ? 'calibration' : own !== undefined ? setBy : 'model';
    return { ...entry, value: fitted ?? own ?? entry.typical, origin };
  });
}

/** Those that the engine reads while it sizes this pool, and any that the user has set. */
export function coefficientsUsed(scenario: Scenario, pool: Pool): CoefficientInUse[] {
  const read = SIDES.flatMap((side) => {
    const inputs = withCoefficients(inputsOf(scenario, pool, side), {});
    sideFigures(inputs, fleetOf(inputs));
    // The hypervisor's share is read when the inputs are made.
    return [...inputs.coefficients.used(), ...(inputs.platform.isHypervisor ? ['host.overheadPct'] : [])];
  });
  // Every result has its intervals.
  return coefficientsOf(pool).filter(
    ({ id, origin }) => origin !== 'model' || read.includes(id) || id.startsWith('likely.'),
  );
}

const OWN_ORIGINS = {
  override: 'Set by the user',
  import: 'Derived from the import',
  calibration: 'Calibrated to a measurement',
};

export function provenance({ origin, basis, sources }: CoefficientInUse): string {
  if (origin !== 'model') return OWN_ORIGINS[origin];
  if (basis === 'published' && sources.includes('run-queue')) return 'Fitted to a real scheduler';
  const publishers = list(unique(sources.map((source) => SOURCES[source].publisher)));
  return { fitted: `Fitted to ${publishers}`, published: `From ${publishers}`, assumption: 'Assumption' }[
    basis
  ];
}

export const rangeText = ({ origin, low, high }: CoefficientInUse): string =>
  origin !== 'model' || low === high ? '' : `${rounded(low)} to ${rounded(high)}`;

/** Each coefficient once for the model's value, and once for every other value that a pool gives it. */
export function coefficientsInEstate(
  scenario: Scenario,
  pools: Pool[],
): (CoefficientInUse & { poolNames: string[] })[] {
  const found = new Map<string, CoefficientInUse & { poolNames: string[] }>();
  for (const pool of pools) {
    for (const entry of coefficientsUsed(scenario, pool)) {
      const key = `${entry.id} ${entry.origin} ${entry.value}`;
      const known = found.get(key) ?? { ...entry, poolNames: [] };
      known.poolNames.push(pool.name);
      found.set(key, known);
    }
  }
  return COEFFICIENTS.flatMap(({ id }) => [...found.values()].filter((entry) => entry.id === id));
}

const CATALOG_SOURCES: SourceId[] = ['cpu-specifications', 'quattor', 'affected-cpus'];

export const sourcesBehind = (used: CoefficientInUse[]): SourceId[] =>
  unique([...used.flatMap((entry) => (entry.origin === 'model' ? entry.sources : [])), ...CATALOG_SOURCES]);
