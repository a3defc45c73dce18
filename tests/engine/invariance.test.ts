import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sizeScenario } from '#models';
import { cpu, hosts, plain, pool as poolOf, scenarioOf, sized, vms } from '../support/builders.ts';

const RUNS = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 60),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
};

// Few, large VMs on small and unlike hosts: that is where rounding and packing decide the answer.
const hostGroup = fc.record({
  count: fc.integer({ min: 2, max: 16 }),
  sockets: fc.constantFrom(1, 2),
  cpu: fc.constantFrom(
    'Xeon Silver 4110',
    'Xeon E5-2640 v4',
    'Xeon Gold 6130',
    'Xeon Gold 6342',
    'EPYC 9255',
  ),
  memoryGiB: fc.constantFrom(256, 512, 768),
});
const vmGroup = fc
  .tuple(
    fc.constantFrom('general', 'vdi', 'database', 'java', 'compute'),
    fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 200 })),
    fc.constantFrom(1, 2, 4, 8, 16),
    fc.constantFrom(5, 15, 30, 60),
    fc.constantFrom(2, 4, 8, 12),
  )
  .map(([workload, count, vcpus, utilizationPct, perVcpu]) =>
    vms(workload, count, vcpus, utilizationPct, {
      memoryGiB: vcpus * perVcpu,
      referenceCpu: 'Xeon Gold 6130',
    }),
  );
const pools = fc.record({
  platform: fc.constantFrom('esxi', 'nutanix-esxi', 'hyper-v', 'openstack', 'xen'),
  hosts: fc
    .array(hostGroup, { minLength: 1, maxLength: 3 })
    .map((groups) => groups.map((group, index) => ({ ...group, id: `h${index}` }))),
  extraHostGroup: fc.constant('h0'),
  spareHosts: fc.constant(1),
  vms: fc.array(vmGroup, { minLength: 1, maxLength: 4 }),
  limits: fc.record({ readyPct: fc.constantFrom(2, 5, 10) }),
  baseline: fc.record({ htPolicy: fc.constantFrom('shared', 'same-vm', 'one-per-core', 'off') }),
});

const needs = (pool) => sized(pool).plan.hostsNeeded ?? Infinity;

describe('how a pool is written down', () => {
  const splitInTwo = (group) => [
    { ...group, id: undefined, count: 1 },
    { ...group, count: group.count - 1 },
  ];

  it('changes no answer when its groups are reordered or split', () => {
    const property = fc.property(pools, (pool) => {
      const { fits, hostsNeeded, hostsByLimit, limitedBy, vmsPerHost, ...figures } = sized(pool).plan;
      const rewritten = {
        ...pool,
        hosts: pool.hosts.flatMap(splitInTwo).toReversed(),
        vms: pool.vms.flatMap(splitInTwo).toReversed(),
      };
      expect(sized(rewritten).plan).toMatchObject({
        fits,
        hostsNeeded,
        hostsByLimit,
        limitedBy,
        vmsPerHost,
        utilizationPct: expect.closeTo(figures.utilizationPct, 5),
        readyPct: expect.closeTo(figures.readyPct, 3),
        deliveredCores: expect.closeTo(figures.deliveredCores, 5),
      });
    });
    fc.assert(property, RUNS);
  });

  it('needs at most twice the hosts for twice the hosts, spares and VMs', () => {
    const twice = (group) => ({ ...group, count: 2 * group.count });
    const property = fc.property(pools, (pool) => {
      const doubled = { ...pool, spareHosts: 2, hosts: pool.hosts.map(twice), vms: pool.vms.map(twice) };
      expect(needs(doubled)).toBeLessThanOrEqual(2 * needs(pool));
    });
    fc.assert(property, RUNS);
  });
});

describe('more VMs', () => {
  const nearlyIdle = fc
    .tuple(fc.integer({ min: 1, max: 400 }), fc.constantFrom(1, 2, 4), fc.constantFrom(0, 0.5, 3))
    .map((shape) => vms('general', ...shape, { memoryGiB: 0.5 }));

  it.each([
    ['any', vmGroup],
    ['a nearly idle', nearlyIdle],
  ])('of %s shape never need fewer hosts', (_, groups) => {
    const property = fc.property(pools, groups, (pool, group) => {
      expect(needs({ ...pool, vms: [...pool.vms, group] })).toBeGreaterThanOrEqual(needs(pool));
    });
    fc.assert(property, RUNS);
  });

  it('never need fewer hosts after growth', () => {
    const planning = { years: 3, growth: { pctPerYear: 10 } };
    const needsLater = (pool) =>
      sizeScenario({ ...scenarioOf(poolOf(pool)), planning }).pools[0].horizon.hostsNeeded ?? Infinity;
    const property = fc.property(pools, vmGroup, (pool, group) => {
      const more = { ...pool, vms: [...pool.vms, { ...group, count: 1 }] };
      expect(needsLater(more)).toBeGreaterThanOrEqual(needsLater(pool));
    });
    fc.assert(property, RUNS);
  });

  it.each([
    [2, [vms('general', 43, 2, 57), vms('general', 33, 4, 6)], vms('general', 30, 4, 5)],
    [1.5, [vms('vdi', 15, 4, 70), vms('web', 150, 2, 7)], vms('general', 47, 4, 1)],
  ])(
    'that are quiet do not meet a ready limit of %d%%, beside others that are',
    (readyPct, groups, quiet) => {
      const pool = {
        platform: 'esxi',
        hosts: [hosts(3, 'Xeon Gold 6130', { sockets: 2 })],
        limits: { readyPct },
      };
      expect(needs({ ...pool, vms: [...groups, quiet] })).toBeGreaterThanOrEqual(
        needs({ ...pool, vms: groups }),
      );
    },
  );

  it('that are idle lower the mean ready time, but do not meet its limit', () => {
    // 20 busy vCPUs on 16 cores: 4 always wait. That is 20% of them, or 2% of 200.
    const busy = vms('general', 20, 1, 100);
    const pool = {
      hosts: [hosts(1, cpu(16, 'skylake', 1))],
      limits: { utilizationPct: 1000 },
      assumptions: plain(),
    };
    const verdict = { fits: false, hostsNeeded: 2, limitedBy: 'ready' };
    expect(sized({ ...pool, vms: [busy] }).plan).toMatchObject({
      ...verdict,
      readyPct: expect.closeTo(20, 0),
    });
    expect(sized({ ...pool, vms: [busy, vms('general', 180, 1, 0)] }).plan).toMatchObject({
      ...verdict,
      readyPct: expect.closeTo(2, 1),
    });
  });
});
