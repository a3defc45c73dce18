import { describe, expect, it, vi } from 'vitest';
import * as used from '#models';
import { PLATFORMS } from '#models/catalog';
import { example } from '../../e2e/support/planning.ts';

const file = example('desktop-cluster');
const [desktops] = file.pools;
const PATCHED = [...desktops.plan.mitigations, 'guest-mds'];
// Only two of the large VMs fit on a host, although the totals have room for more.
const large = { name: 'Large', workload: 'database', count: 15, vcpus: 8, memoryGiB: 260, utilizationPct: 5 };
const start = {
  ...desktops,
  id: 'outer',
  vms: [{ ...desktops.vms[0], count: 100, os: 'linux' }, large],
  plan: { htPolicy: 'same-vm', mitigations: PATCHED },
};

const withPlan = (plan) => [{ ...start, plan: { ...start.plan, ...plan } }];
const withHosts = (hosts) => [{ ...start, hosts: [{ ...start.hosts[0], ...hosts }] }];
const withVms = (index, vms) => [{ ...start, vms: start.vms.with(index, { ...start.vms[index], ...vms }) }];
const nestedIn = ([outer]) => [
  { ...start, id: 'inner', name: 'Inner', platform: 'kubernetes', runsOn: 'outer' },
  outer,
];

const sized = (engine, pools) => {
  const { scenario } = engine.loadScenario({ ...file, pools });
  return engine.sizePool(scenario, scenario.pools[0]);
};

describe('what the engine remembers of one pool', () => {
  it.each([
    ['HT policy', withPlan({ htPolicy: 'one-per-core' })],
    ['mitigations', withPlan({ mitigations: PATCHED.slice(1) })],
    ['microcode', withPlan({ oldMicrocode: true })],
    ['version', withPlan({ hypervisorVersion: '6.5' })],
    ['platform', withPlan({ platform: 'kvm' })],
    ['CPU', withHosts({ cpu: 'Xeon Gold 6338' })],
    ['host memory', withHosts({ memoryGiB: 900 })],
    ['VM memory', withVms(1, { memoryGiB: 220 })],
    ['number of VMs', withVms(1, { count: 13 })],
    ['guest system', withVms(0, { os: 'windows' })],
    ['PCID', withVms(0, { pcid: false })],
    ['IBRS', withVms(0, { ibrs: true })],
    ['unpatchable guests', withVms(0, { unpatchable: true })],
    ['coefficient', [{ ...start, assumptions: { coefficients: { 'mitigation.costScale': 2 } } }]],
    ['pool below', nestedIn(withPlan({ htPolicy: 'off' })), nestedIn([start])],
  ])('does not reach a pool that differs in its %s', async (_, pools, before = [start]) => {
    const earlier = sized(used, before);
    vi.resetModules();
    const alone = sized(await import('#models'), pools);
    expect(alone).not.toEqual(earlier);
    expect(sized(used, pools)).toEqual(alone);
  });

  it('is out of reach of a caller who changes a result', () => {
    const { scenario } = used.loadScenario(example('regional-estate'));
    const result = used.sizeScenario(scenario);
    const untouched = structuredClone(result);
    const spoil = (value) => {
      for (const [key, part] of Object.entries(value))
        if (typeof part === 'object' && part !== null) spoil(part);
        else value[key] = -1;
    };
    spoil(result.pools);
    expect(used.sizeScenario(scenario)).toEqual(untouched);
  });

  it('knows a platform by a name that no other has', () => {
    const names = Object.values(PLATFORMS).map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
  });
});
