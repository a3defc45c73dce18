import { loadScenario, sizeScenario, type ScenarioFile } from 'corewise';

const file: ScenarioFile = {
  format: 'corewise-scenario',
  version: 1,
  name: 'Databases',
  pools: [
    {
      name: 'SQL',
      platform: 'esxi',
      hosts: [{ count: 3, sockets: 2, cpu: 'Xeon Gold 6130', memoryGiB: 700 }],
      vms: [{ name: 'OLTP', workload: 'database', count: 3, vcpus: 8, memoryGiB: 400, utilizationPct: 30 }],
      plan: { htPolicy: 'one-per-core' },
    },
  ],
};

const result = loadScenario(file);
if (!result.ok) throw new Error(result.errors.join('\n'));
for (const { name, plan } of sizeScenario(result.scenario).pools) {
  console.log(`${name}: ${plan.hostsNeeded} hosts, limited by ${plan.limitedBy}`);
}
