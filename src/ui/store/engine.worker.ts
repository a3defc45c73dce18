import { expose } from 'comlink';
import type { Pool, Scenario } from '#models';
import { sizePool } from '#models/engine/size.ts';
import { comparePolicies } from '#models/engine/policies.ts';
import { hostsPlot } from '#models/explain/hosts-plot.ts';
import { readyPlot } from '#models/explain/ready-plot.ts';

const jobs = {
  sizePools: (pools: { scenario: Scenario; pool: Pool }[]) =>
    pools.map(({ scenario, pool }) => sizePool(scenario, pool)),
  hostsPlot: (scenario: Scenario, pool: Pool) => hostsPlot(pool, comparePolicies(scenario, pool)),
  readyPlot,
};

export type EngineJobs = typeof jobs;

expose(jobs);
