import { describe, expect, it } from 'vitest';
import { sizePool } from '#models';
import { HT_POLICIES } from '#models/catalog/platforms/platform.ts';
import { comparePolicies, readyCurves } from '#models/sizing/policies.ts';
import { sizeScenario } from '#models/sizing/size.ts';
import { loadScale, utilizationAt } from '#models/sizing/utilization-scale.ts';
import { cpu, hosts, plain, pool, scenarioOf, vms } from '../support/builders.ts';

const MIXED = pool({
  id: 'a',
  hosts: [hosts(4), hosts(2, cpu(8))],
  vms: [vms('vdi', 90, 2, 20), vms('database', 6, 8, 40)],
});
const NODES = pool({ runsOn: 'a', platform: 'kubernetes', hosts: [hosts(3, cpu(2), { memoryGiB: 32 })] });

describe('comparing policies', () => {
  it('splits the hosts by cause', () => {
    const coefficients = { 'general.kernelEntries': 500, 'mitigation.virtualFactor': 1, 'entry.kpti': 500 };
    const scenario = scenarioOf(
      pool({
        hosts: [hosts(5)],
        vms: [vms('general', 1600, 1, 20)],
        plan: { mitigations: ['guest-meltdown'] },
        limits: { readyPct: 100 },
        assumptions: plain(coefficients),
      }),
    );
    // A host takes 80 VMs today, 64 once they cost a quarter more, and 51 without HT.
    const off = comparePolicies(scenario, scenario.pools[0]).find(({ htPolicy }) => htPolicy === 'off');
    expect(off.hostsByCause).toEqual({ workload: 20, spares: 1, mitigations: 5, policy: 7 });
  });

  it('agrees with sizing each policy as the plan', () => {
    const scenario = scenarioOf(MIXED);
    const [entered] = scenario.pools;
    for (const { hostsByCause: _, hostsForCpu, ...outcome } of comparePolicies(scenario, entered)) {
      const planned = scenarioOf({ ...MIXED, plan: { htPolicy: outcome.htPolicy } });
      const { plan } = sizeScenario(planned).pools[0];
      expect(plan).toMatchObject(outcome);
      expect(hostsForCpu).toBe(Math.max(plan.hostsByLimit.cpu, plan.hostsByLimit.ready));
    }
  });
});

describe.each([
  ['alone', [MIXED]],
  ['under another', [MIXED, NODES]],
])('a pool %s', (_, pools) => {
  const scenario = scenarioOf(...pools);
  const { loadsFor } = loadScale(scenario, { a: 100 });

  it('can be scaled to a utilization', () => {
    expect(utilizationAt(scenario, loadsFor(63))).toBeCloseTo(63, 3);
  });

  it.each(HT_POLICIES)(
    'has a %s ready curve that agrees with sizing, and ends past the limit',
    (htPolicy) => {
      const curve = readyCurves(scenario, scenario.pools[0], 160, 10)[htPolicy];
      expect(curve.filter(({ readyPct }) => readyPct > 10)).toEqual([curve.at(-1)]);
      const point = curve.at(-2);
      const loaded = { ...scenario.pools[0], loadPct: loadsFor(point.utilizationPct).a, plan: { htPolicy } };
      expect(sizePool(scenario, loaded).plan.readyPct).toBeCloseTo(point.readyPct, 9);
    },
  );
});
