/** Pools that are set up alike share their steps, prices and exposures. None may get another's. */
import { expect, it, vi } from 'vitest';
import { sizePool } from '#models';
import { MITIGATION_IDS, mitigationsKey } from '#models/catalog/mitigations.ts';
import { PLATFORM_IDS } from '#models/catalog/platforms.ts';
import { GUEST, cpu, hosts, pool, scenarioOf, vms } from '../support/builders.ts';

const TODAY = { htPolicy: 'shared', mitigations: [...GUEST, 'host-spectre-v2'] };
const PLAN = {
  htPolicy: 'same-vm',
  mitigations: [...TODAY.mitigations, 'guest-mds', 'host-mds', 'host-gds'],
};
const GROUP = vms('general', 20, 2, 20);

/** Each differs from the first in one thing, today or in the plan. */
const VARIANTS = [
  {},
  { runsOn: 'below' },
  { hypervisorVersion: '6.5' },
  { hypervisorVersion: '5.5' },
  { hosts: [hosts(4, cpu(16, 'zen2'))], plan: { ...PLAN, hosts: [hosts(4)] } },
  { hosts: [hosts(4, cpu(16, 'zen2'))] },
  { hosts: [hosts(4, cpu(16, 'ice-lake'))] },
  { hosts: [hosts(4, cpu(16, 'skylake', 1))] },
  { plan: { ...PLAN, hosts: [hosts(4, cpu(16, 'ice-lake'))] } },
  { plan: { ...PLAN, vms: [{ ...GROUP, ibrs: true }] } },
  { plan: { ...PLAN, vms: [{ ...GROUP, mitigations: ['guest-meltdown'] }] } },
  { vms: [{ ...GROUP, mitigations: [] }], plan: { ...PLAN, vms: [GROUP] } },
  ...[{ os: 'windows' }, { os: 'linux' }, { ibrs: true }, { pcid: false }, { unpatchable: true }].map(
    (own) => ({ vms: [{ ...GROUP, ...own }] }),
  ),
  ...[{ htPolicy: 'off' }, { oldMicrocode: true }, { forceScheduler: true }, { mitigations: GUEST }].flatMap(
    (own) => [{ baseline: { ...TODAY, ...own } }, { plan: { ...PLAN, ...own } }],
  ),
];

const BELOW = pool({ id: 'below', name: 'Below', hosts: [hosts(8)] });

const poolOf = (platform, variant) =>
  scenarioOf(
    pool({ platform, hosts: [hosts(4)], vms: [GROUP], baseline: TODAY, plan: PLAN, ...variant }),
    BELOW,
  );

async function libraryThatKeepsNothing() {
  vi.resetModules();
  vi.doMock('#models/collections.ts', async (original) => ({
    ...(await original()),
    keeper: () => (_key, compute) => compute(),
  }));
  return import('#models');
}

it('gives each pool what it gets when nothing is kept from the pools before it', async () => {
  const forgetful = await libraryThatKeepsNothing();
  for (const platform of PLATFORM_IDS) {
    for (const variant of VARIANTS) {
      const scenario = poolOf(platform, variant);
      expect(sizePool(scenario, scenario.pools[0])).toEqual(forgetful.sizePool(scenario, scenario.pools[0]));
    }
  }
});

function empty(value) {
  if (typeof value !== 'object' || value === null) return;
  for (const key of Object.keys(value)) {
    empty(value[key]);
    Reflect.deleteProperty(value, key);
  }
}

it.each(PLATFORM_IDS)('lets a program change a result for %s without changing the next', (platform) => {
  for (const variant of VARIANTS) {
    const scenario = poolOf(platform, variant);
    const result = sizePool(scenario, scenario.pools[0]);
    const kept = structuredClone(result);
    empty(result);
    expect(sizePool(scenario, scenario.pools[0])).toEqual(kept);
  }
});

it('has a key of its own for every mitigation', () => {
  const keys = [[], ...MITIGATION_IDS.map((id) => [id])].map((ids) => mitigationsKey(ids));
  expect(new Set(keys).size).toBe(MITIGATION_IDS.length + 1);
});
