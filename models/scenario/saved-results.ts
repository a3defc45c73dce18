import type { PoolSizing } from '../engine/types.ts';
import { fixed, pct } from '../explain/format.ts';
import type { Scenario } from './types.ts';

/** Raise it with any change that moves a figure. */
export const MODEL_VERSION = '2';

type Recorded = NonNullable<Scenario['savedResults']>['pools'][number];

const toHundredths = (value: number | null) => (value === null ? null : Number(value.toFixed(2)));

const recordOf = ({ id, plan, extraHosts }: PoolSizing): Recorded => ({
  id,
  extraHosts,
  vmsPerHost: plan.vmsPerHost,
  readyPct: toHundredths(plan.readyPct),
});

/** The engine never reads these. They are there to notice when a later model disagrees. */
export const withSavedResults = (scenario: Scenario, pools: PoolSizing[]): Scenario => ({
  ...scenario,
  savedResults: { modelVersion: MODEL_VERSION, pools: pools.map(recordOf) },
});

export const isFromOtherModel = ({ savedResults }: Scenario): boolean =>
  savedResults !== undefined && savedResults.modelVersion !== MODEL_VERSION;

const FIGURES = [
  ['extra hosts', 'extraHosts', fixed],
  ['density', 'vmsPerHost', fixed],
  ['CPU ready', 'readyPct', pct],
] as const;

/** A line for each pool whose plan now reads differently. Under the same model, a difference is an edit by hand. */
export function changesSinceSaved(scenario: Scenario, pools: PoolSizing[]): string[] {
  if (!isFromOtherModel(scenario)) return [];
  const saved = new Map(scenario.savedResults?.pools.map((pool) => [pool.id, pool]));
  return pools.flatMap((pool) => {
    const [before, now] = [saved.get(pool.id), recordOf(pool)];
    const changes = FIGURES.flatMap(([label, key, format]) =>
      before && format(before[key]) !== format(now[key])
        ? `${label} ${format(before[key])} → ${format(now[key])}`
        : [],
    );
    return changes.length > 0 ? `${pool.name}: ${changes.join(', ')}` : [];
  });
}
