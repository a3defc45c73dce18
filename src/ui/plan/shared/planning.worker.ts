import { expose } from 'comlink';
import { heatMap, partOf, planRollout, waterfall, type OnProgress, type Rollout } from '#models/planning';
import type { Scenario } from '#models/scenario';
import {
  designOptions,
  failureSheet,
  outlooksOf,
  rolloutStepSheet,
  standingOptions,
  waysOutOptions,
  type Sheet,
} from '#models/wording';

const PROGRESS_EVERY_MS = 100;

function job<Input, Output>(compute: (input: Input, onProgress: OnProgress) => Output) {
  return (input: Input, onProgress: OnProgress): Output => {
    let reportedAt = performance.now();
    return compute(input, (share) => {
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = performance.now();
      onProgress(share);
    });
  };
}

export interface Scoped {
  scenario: Scenario;
  poolIds: string[];
}

export interface PlannedRollout {
  rollout: Rollout;
  steps: Sheet;
}

const jobs = {
  standing: job(({ scenario, poolIds }: Scoped, onProgress) =>
    standingOptions(scenario, poolIds, onProgress),
  ),
  waysOut: job(({ scenario, poolIds }: Scoped, onProgress) => waysOutOptions(scenario, poolIds, onProgress)),
  designs: job(({ scenario, poolIds }: Scoped, onProgress) => designOptions(scenario, poolIds, onProgress)),
  heatMap: job(({ scenario, poolIds }: Scoped, onProgress) => heatMap(scenario, poolIds, onProgress)),
  waterfall: job(({ scenario, poolIds }: Scoped) => waterfall(scenario, poolIds)),
  outlooks: job(({ scenario, poolIds }: Scoped, onProgress) =>
    outlooksOf(partOf(scenario, poolIds), onProgress),
  ),
  failure: job(({ scenario, poolIds }: Scoped, onProgress) =>
    failureSheet(partOf(scenario, poolIds), onProgress),
  ),
  rollout: job(({ scenario }: Scoped, onProgress): PlannedRollout => {
    const rollout = planRollout(scenario, onProgress);
    return { rollout, steps: rolloutStepSheet(scenario, rollout) };
  }),
};

export type PlanningJobs = typeof jobs;

expose(jobs);
