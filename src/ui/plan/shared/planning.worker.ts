import { expose } from 'comlink';
import type { Scenario } from '#models';
import { heatMap } from '#models/planning/compare/heat-map.ts';
import { policyColumns } from '#models/planning/compare/policies.ts';
import { waterfall } from '#models/planning/compare/waterfall.ts';
import { poolById } from '#models/planning/edit-plan.ts';
import { preflight } from '#models/planning/preflight.ts';
import type { OnProgress } from '#models/planning/progress.ts';
import { searchRefresh } from '#models/planning/refresh.ts';
import { planRollout } from '#models/planning/rollout/rollout.ts';
import { costSheets } from '#models/planning/tables/costs.ts';
import { differenceSheet, differences } from '#models/planning/tables/differences.ts';
import { failureSheet, outlooksOf } from '#models/planning/tables/outlook.ts';
import { advise } from '#models/planning/ways-out/advise.ts';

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

const jobs = {
  policies: job(policyColumns),
  heatMap: job(({ scenario, poolIds }: Scoped, onProgress) => heatMap(scenario, poolIds, onProgress)),
  waterfall: job(({ scenario, poolIds }: Scoped) => waterfall(scenario, poolIds)),
  differences: job(differences),
  advise: job(advise),
  preview: job(({ scenario, option }: { scenario: Scenario; option: Scenario }, onProgress) =>
    differenceSheet(scenario, [{ name: 'With this option', scenario: option }], onProgress),
  ),
  refresh: job(({ scenario, poolId }: { scenario: Scenario; poolId: string }, onProgress) =>
    searchRefresh(scenario, poolById(scenario, poolId), onProgress),
  ),
  cost: job(costSheets),
  outlooks: job(outlooksOf),
  failure: job(failureSheet),
  rollout: job(planRollout),
  preflight: job(preflight),
};

export type PlanningJobs = typeof jobs;

expose(jobs);
