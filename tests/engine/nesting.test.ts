import { describe, expect, it } from 'vitest';
import { loadScenario, sizeScenario } from '#models';
import { searchDesigns } from '#models/planning/design/designs.ts';
import { cpu, hosts, plain, pool, scenarioFile, scenarioOf, vms, warningCodes } from '../support/builders.ts';

/** Four nodes of 8 vCPUs, which fill the 32 threads of the one host below. */
const nodes = pool({
  id: 'inner',
  name: 'OpenShift',
  platform: 'kubernetes',
  runsOn: 'outer',
  hosts: [hosts(4, cpu(4), { memoryGiB: 50 })],
  spareHosts: 0,
  vms: [vms('general', 16, 1, 50)],
  assumptions: plain(),
});
const below = (rest) =>
  pool({ id: 'outer', name: 'OpenStack', platform: 'openstack', vms: [], assumptions: plain(), ...rest });
const sizingWith = (rest) => sizeScenario(scenarioOf(below(rest), nodes));

describe('a pool whose nodes are VMs', () => {
  it('loads the pool below with its nodes, and adds no hardware', () => {
    const { totals, pools } = sizingWith({});
    expect(pools[0].baseline).toMatchObject({
      utilizationPct: expect.closeTo(40),
      memoryPct: expect.closeTo(20),
    });
    expect(totals).toMatchObject({ hosts: 1, cores: 16 });
  });

  it('inherits the loss of the layer below', () => {
    const { baseline, plan } = sizingWith({ plan: { htPolicy: 'off' } }).pools[1];
    // Busy nodes get 16 cores of work where they got 20.
    expect(plan.utilizationPct / baseline.utilizationPct).toBeCloseTo(20 / 16);
    expect(warningCodes(plan)).toContain('inherited-loss');
    expect(warningCodes(baseline)).not.toContain('inherited-loss');
  });

  it('inherits nothing from a host with cores to spare', () => {
    const { baseline, plan } = sizingWith({ hosts: [hosts(1, cpu(32))], plan: { htPolicy: 'off' } }).pools[1];
    expect(plan.utilizationPct).toBeCloseTo(baseline.utilizationPct);
  });

  it('delivers no more than the hosts beneath', () => {
    // 16 cores of work are asked of nodes that have 20, on a host that has 8 × 1.25.
    const busy = { ...nodes, vms: [vms('general', 16, 1, 100)] };
    const [outer, inner] = sizeScenario(scenarioOf(below({ hosts: [hosts(1, cpu(8))] }), busy)).pools;
    expect(outer.plan.deliveredCores).toBeCloseTo(10);
    expect(inner.plan).toMatchObject({
      askedCores: 16,
      deliveredCores: expect.closeTo(10),
      usefulCapacityCores: expect.closeTo(10),
    });
    expect(inner.plan.warnings).toContainEqual({
      code: 'demand-unserved',
      message: expect.stringMatching(/pool below.*38%/),
    });
  });

  it('shares the hosts beneath with the other pools on them', () => {
    const busy = (id) => ({ ...nodes, id, vms: [vms('general', 16, 1, 100)] });
    const [, ...inner] = sizeScenario(scenarioOf(below({}), busy('a'), busy('b'))).pools;
    expect(inner.map(({ plan }) => plan.deliveredCores)).toEqual([expect.closeTo(10), expect.closeTo(10)]);
  });

  it('is not scaled by the load of the pool below', () => {
    for (const loadPct of [0, 300])
      expect(sizingWith({ loadPct }).pools[0].plan.utilizationPct).toBeCloseTo(40);
  });

  it('calls for HT off against L1TF only because it is virtualized', () => {
    const hasL1tf = (side) => side.openExposures.some(({ vulnerability }) => vulnerability === 'l1tf');
    const { baseline, plan } = sizingWith({ plan: { htPolicy: 'off' } }).pools[1];
    const onHardware = sizeScenario(scenarioOf({ ...nodes, runsOn: undefined })).pools[0].baseline;
    expect([baseline, plan, onHardware].map(hasL1tf)).toEqual([true, false, false]);
  });

  it('is refused in a loop, or on a pool that runs no VMs', () => {
    const errorsOf = (...pools) => loadScenario(scenarioFile(...pools)).errors.join();
    expect(errorsOf(below({ runsOn: 'inner' }), nodes)).toContain('loop');
    expect(errorsOf(below({ platform: 'bare-metal' }), nodes)).toContain('must be a pool that runs VMs');
  });
});

describe('the purchase for nested pools', () => {
  const estate = (hostCount, nodeCount, pods, htPolicy) =>
    scenarioOf(
      pool({
        id: 'outer',
        platform: 'esxi',
        hosts: [hosts(hostCount, 'Xeon Gold 6130', { sockets: 2 })],
        vms: [vms('general', 40, 4, 30)],
        plan: { htPolicy },
      }),
      pool({
        name: 'Pods',
        platform: 'kubernetes',
        runsOn: 'outer',
        hosts: [hosts(nodeCount, { ...cpu(8), ghz: 2.1 }, { memoryGiB: 64 })],
        vms: [vms('web', pods, 1, 40, { requestMillicores: 250 })],
      }),
    );

  it.each([
    [6, 300, 'same-vm'],
    [4, 500, 'same-vm'],
    [6, 400, 'off'],
  ])('fits once made, and has no node to spare: %i hosts, %i pods, %s', (hostCount, pods, htPolicy) => {
    const needed = sizeScenario(estate(hostCount, 12, pods, htPolicy)).pools.map(
      ({ horizon }) => horizon.hostsNeeded,
    );
    const after = sizeScenario(estate(...needed, pods, htPolicy)).pools.map(({ plan }) => plan);
    expect(after).toMatchObject(needed.map((hostsNeeded) => ({ fits: true, hostsNeeded })));
  });

  it('lasts to the horizon in every design, which names all the hosts that it buys', () => {
    const growing = { ...estate(4, 12, 500, 'same-vm'), planning: { growth: { pctPerYear: 30 } } };
    const { designs } = searchDesigns(growing);
    expect(designs.map(({ hosts: bought }) => bought.count)).toEqual(
      designs.map(({ purchase }) => purchase.buy[0].count),
    );
    expect(designs).toHaveLength(3);
  });

  it('is part of every design', () => {
    const { designs } = searchDesigns(estate(4, 12, 500, 'same-vm'));
    const fitting = designs.map(({ scenario }) =>
      sizeScenario(scenario).pools.every(({ plan }) => plan.fits),
    );
    expect(fitting).toEqual([true, true, true]);
  });
});

describe('a plan that replaces one of two nested pools', () => {
  const listed = vms('general', 4, 8, 25, { nodesOf: 'inner' });
  const fresh = (platform) =>
    pool({ id: 'new', name: 'New', platform, isNew: true, hosts: [hosts(0, cpu(32))], vms: [] });

  it('frees the pool below of the VMs listed as nodes, and buys no node as a server', () => {
    const merged = { ...nodes, plan: { mergeInto: 'new', bringHosts: true } };
    const { pools, purchase } = sizeScenario(
      scenarioOf(below({ vms: [listed] }), merged, fresh('kubernetes')),
    );
    expect([pools[0].baseline.askedCores, pools[0].plan.askedCores]).toEqual([expect.closeTo(8), 0]);
    // One host carries the 8 cores of work, and one is spare.
    expect(purchase.buy).toMatchObject([{ pool: 'New', count: 2 }]);
  });

  it('does not say that the nodes do no work before their new hosts are bought', () => {
    const { pools } = sizeScenario(
      scenarioOf(below({ plan: { mergeInto: 'new' } }), nodes, fresh('openstack')),
    );
    expect(pools[1].plan.deliveredCores).toBeCloseTo(8);
    expect(warningCodes(pools[1].plan)).not.toContain('demand-unserved');
  });
});
