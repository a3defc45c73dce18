import { shallow } from 'zustand/vanilla/shallow';
import { narrowedTo } from '#models/estate';
import type { Pool, Scenario } from '#models/scenario';

export interface PoolsOf {
  scenario: Scenario;
  pools: Pool[];
}

/** All that a worker needs for one pool, so that the rest of the estate is not copied to it. */
export const contextOf = (scenario: Scenario, pool: Pool): { scenario: Scenario; pool: Pool } => ({
  scenario: narrowedTo(scenario, pool),
  pool,
});

/** The same for several. Relatives share the work on what they have in common. */
export const contextOfAll = (scenario: Scenario, pools: Pool[]): PoolsOf => ({
  scenario: narrowedTo(scenario, ...pools),
  pools,
});

const growthOf = ({ planning }: Scenario): unknown[] => [
  planning?.years,
  planning?.growth?.pctPerYear,
  planning?.growth?.of,
];

/** All that a pool's figures and findings rest on, beside its family. */
export const choicesBehindFigures = (scenario: Scenario): unknown[] => [
  ...growthOf(scenario),
  scenario.planning?.isolate?.join(),
];

export const growsAlike = (before: Scenario, after: Scenario): boolean =>
  before.planning === after.planning || shallow(growthOf(before), growthOf(after));
