import type { Scenario } from '../scenario/index.ts';
import type { PoolSizing } from './types.ts';

/** Raise it with any change that moves a figure. */
export const MODEL_VERSION = '6';

type Recorded = NonNullable<Scenario['savedResults']>['pools'][number];

const toHundredths = (value: number | null) => (value === null ? null : Number(value.toFixed(2)));

export const savedFiguresOf = ({ id, plan, extraHosts }: PoolSizing): Recorded => ({
  id,
  extraHosts,
  vmsPerHost: plan.vmsPerHost,
  readyPct: toHundredths(plan.readyPct),
});

/** The engine never reads these. They are there to notice when a later model disagrees. */
export const withSavedResults = (scenario: Scenario, pools: PoolSizing[]): Scenario => ({
  ...scenario,
  savedResults: { modelVersion: MODEL_VERSION, pools: pools.map(savedFiguresOf) },
});

export const isFromOtherModel = ({ savedResults }: Scenario): boolean =>
  savedResults !== undefined && savedResults.modelVersion !== MODEL_VERSION;
