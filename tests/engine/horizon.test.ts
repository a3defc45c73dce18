import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sizeScenario } from '#models';
import { scaledVms } from '#models/demand/scaled-vms.ts';
import { cpu, hosts, plain, pool, scenarioOf, sized, vms } from '../support/builders.ts';

const idle = (count, memoryGiB, rest = {}) => vms('general', count, 1, 0, { memoryGiB, ...rest });
const growing = (planning, ...pools) => sizeScenario({ ...scenarioOf(...pools), planning }).pools;
const BY_20 = { years: 3, growth: { pctPerYear: 20 } };

describe('growth', () => {
  it('leaves alone what runs on every host', () => {
    // 900 GiB less the agent's 400 take 5 pods. 18 × 1.2³ = 31.1 need 7 nodes and the spare.
    const groups = [idle(18, 100), idle(5, 400, { perHost: 1 })];
    const nodes = [hosts(5, cpu(16), { memoryGiB: 1000 })];
    const [{ horizon }] = growing(BY_20, pool({ platform: 'kubernetes', hosts: nodes, vms: groups }));
    expect(horizon.hostsNeeded).toBe(8);
  });

  it.each([
    ['one group of 18', [idle(18, 300)]],
    ['18 groups of one', Array.from({ length: 18 }, () => idle(1, 300))],
    ['18 VMs that all differ', Array.from({ length: 18 }, (_, index) => idle(1, 300 - index / 10))],
  ])('counts for %s', (_, groups) => {
    // Three fit on a host. 18 × 1.2³ = 31.1 need 11 hosts and the spare.
    const [{ plan, extraHosts, horizon }] = growing(BY_20, pool({ hosts: [hosts(7)], vms: groups }));
    expect([plan.hostsNeeded, extraHosts]).toEqual([7, 0]);
    expect(horizon).toMatchObject({
      years: 3,
      hostsNeeded: 12,
      extraHosts: 5,
      runsOutMonth: 1,
      limitedBy: 'memory',
    });
  });

  it.each([1, 4, 8])('does not shrink a large VM for a small one of %d vCPUs', (vcpus) => {
    // 3 × 1.1³ = 3.99 VMs of 500 GiB, and no two fit in a host's 900.
    const groups = [idle(3, 500, { vcpus: 8 }), idle(1, 20, { vcpus })];
    const [{ horizon }] = growing({ years: 3, growth: { pctPerYear: 10 } }, pool({ vms: groups }));
    expect(horizon.hostsNeeded).toBe(4);
  });

  it('makes whole VMs of the fractions of large ones that are nearly alike', () => {
    // 10 × 1.1³ = 13.3 at one to a host, and the last fraction fits beside another. Ten thirds would all fit there.
    const groups = Array.from({ length: 10 }, (_, at) => vms('general', 1, 8, at, { memoryGiB: 500 + at }));
    const [{ horizon }] = growing({ years: 3, growth: { pctPerYear: 10 } }, pool({ vms: groups }));
    expect(horizon.hostsNeeded).toBe(13);
  });

  it('counts the fractions that it leaves of pods as fractions, against the most on a node', () => {
    // 45 × 11 × 1.1³ = 658.8 pods, and six nodes take 660.
    const pods = ['general', 'web', 'java'].flatMap((workload) =>
      Array.from({ length: 15 }, (_, at) => vms(workload, 11, at + 1, 0, { requestMillicores: 10 })),
    );
    const nodes = pool({ platform: 'kubernetes', hosts: [hosts(7)], vms: pods });
    const [{ horizon }] = growing({ years: 3, growth: { pctPerYear: 10 } }, nodes);
    expect(horizon).toMatchObject({ hostsNeeded: 7, limitedBy: 'vm-count' });
  });

  it('finds the month in which the hosts run out', () => {
    // Ten hosts hold 90 VMs. 60 × 1.2^(m / 12) passes 90 at m = 26.7.
    const [{ horizon }] = growing(BY_20, pool({ hosts: [hosts(11)], vms: [idle(60, 100)] }));
    expect(horizon).toMatchObject({ runsOutMonth: 27, hostsNeeded: 13 });
  });

  it('leaves the plan as it is where there is none', () => {
    const [fits, short] = growing({}, pool(), pool({ vms: [idle(10, 100)] }));
    expect(fits.horizon).toMatchObject({ years: 3, hostsNeeded: 1, extraHosts: 0, runsOutMonth: null });
    expect(short.horizon).toMatchObject({ hostsNeeded: 2, extraHosts: 1, runsOutMonth: 0 });
  });

  it('follows VMs into the pool that they are merged into', () => {
    // 9 VMs double three times to 72, beside 9 that stay: 81 on 9 hosts.
    const from = pool({ vms: [idle(9, 100)], growthPctPerYear: 100, plan: { mergeInto: 'to' } });
    const [gone, to] = growing({}, from, pool({ id: 'to', vms: [idle(9, 100)] }));
    expect([gone.horizon.hostsNeeded, to.horizon.hostsNeeded]).toEqual([0, 9]);
  });

  it('brings the nodes that an inner pool will need onto the pool below', () => {
    // 18 pods become 144, on 16 nodes of 9. Two nodes of 400 GiB fit on a host.
    const inner = pool({
      platform: 'kubernetes',
      runsOn: 'outer',
      hosts: [hosts(2, cpu(8), { memoryGiB: 400 })],
      spareHosts: 0,
      vms: [idle(18, 40)],
      growthPctPerYear: 100,
    });
    const pools = growing({}, pool({ id: 'outer', vms: [] }), inner);
    expect(pools.map(({ horizon }) => horizon.hostsNeeded)).toEqual([8, 16]);
  });

  it('buys hosts for the nodes that a nested pool lacks, with no growth too', () => {
    // 144 pods need 16 nodes of 9, and two nodes of 400 GiB fit on a host.
    const inner = pool({
      platform: 'kubernetes',
      runsOn: 'outer',
      hosts: [hosts(2, cpu(8), { memoryGiB: 400 })],
      spareHosts: 0,
      vms: [idle(144, 40)],
    });
    const outer = pool({ id: 'outer', hosts: [hosts(3)], spareHosts: 1, vms: [] });
    const { pools, purchase } = sizeScenario(scenarioOf(outer, inner));
    expect(pools[0]).toMatchObject({ extraHosts: 0, horizon: { hostsNeeded: 9, runsOutMonth: 0 } });
    expect(purchase.buy.map(({ count }) => count)).toEqual([6]);
  });

  it('scales every total by the same factor, in whole VMs', () => {
    const group = fc
      .tuple(fc.nat(30), fc.constantFrom(1, 2, 8), fc.nat(100), fc.nat(64), fc.constantFrom('web', 'vdi'))
      .map(([count, vcpus, busy, memoryGiB, workload]) =>
        vms(workload, count, vcpus, busy, { memoryGiB, storageGiB: 10 * memoryGiB }),
      );
    const totals = (groups) =>
      [
        (vm) => vm.vcpus,
        (vm) => vm.vcpus * vm.utilizationPct,
        (vm) => vm.memoryGiB,
        (vm) => vm.storageGiB,
      ].map((amountOf) => groups.reduce((total, vm) => total + vm.count * amountOf(vm), 0));
    const property = fc.property(
      fc.array(group),
      fc.constantFrom(0, 0.5, 1.01, 1.331, 4),
      (groups, factor) => {
        const scaled = scaledVms(groups, factor);
        expect(totals(scaled)).toEqual(totals(groups).map((total) => expect.closeTo(total * factor, 5)));
        expect(scaled.filter(({ count, vcpus }) => !Number.isInteger(count) || vcpus > 8 + 1e-6)).toEqual([]);
      },
    );
    fc.assert(property, { numRuns: 100, seed: 1 });
  });
});

describe('losing a site', () => {
  // 4,680 GiB are 117% of four hosts. Within 90%, a host takes 45 of these VMs, so they need six.
  const stretched = { hosts: [hosts(8)], zones: ['East', 'West'], vms: [idle(234, 20)] };

  it('is no limit until it is asked for', () => {
    expect(sized(stretched).plan).toMatchObject({ fits: true, hostsNeeded: 7, bindsWithZoneOut: false });
  });

  it('needs the hosts of one site twice, without the spares on top', () => {
    const { plan } = sized({ ...stretched, spareZones: 1 });
    expect(plan).toMatchObject({ fits: false, hostsNeeded: 12, limitedBy: 'memory', bindsWithZoneOut: true });
    expect(plan.headroom.takenPct.memory).toBeCloseTo(130);
  });

  it('needs half as many again over three sites', () => {
    expect(sized({ ...stretched, zones: ['A', 'B', 'C'], spareZones: 1 }).plan.hostsNeeded).toBe(9);
  });

  it('can be for part of the VMs, and hosts are still bought in pairs', () => {
    // 70% of the VMs need 4 hosts a site. At 50% the spare decides: 7 hosts, and so 8.
    const needs = (zoneLossLoadPct) =>
      sized({ ...stretched, hosts: [hosts(2)], spareZones: 1, zoneLossLoadPct }).plan;
    expect(needs(70)).toMatchObject({ hostsNeeded: 8, bindsWithZoneOut: true });
    expect(needs(50)).toMatchObject({ hostsNeeded: 8, bindsWithZoneOut: false });
  });

  it('loses the site with the largest host', () => {
    const unlike = {
      ...stretched,
      hosts: [hosts(3), hosts(1, cpu(16), { memoryGiB: 3000 })],
      spareZones: 1,
      spareHosts: 0,
    };
    expect([90, 91].map((count) => sized({ ...unlike, vms: [idle(count, 20)] }).plan.fits)).toEqual([
      true,
      false,
    ]);
  });
});

describe('headroom', () => {
  const headroomOf = (rest) => sized({ assumptions: plain(), ...rest }).plan;

  it('gives the share taken of each limit, and vCPUs per core', () => {
    // 8 of the 16 cores of work allowed, 450 of 900 GiB, and 20 of 64 vCPUs.
    const plan = headroomOf({
      vms: [vms('general', 10, 2, 40, { memoryGiB: 45 })],
      limits: { vcpuPerCore: 4 },
    });
    expect(plan.vcpuPerCore).toBe(1.25);
    expect(plan.headroom).toMatchObject({
      takenPct: { cpu: expect.closeTo(50), memory: 50, allocation: 31.25, 'vm-count': null, storage: null },
      first: { limit: 'cpu', loadPct: 200 },
    });
  });

  it('ends at ready time where that breaks before CPU', () => {
    const tight = {
      hosts: [hosts(2, cpu(4))],
      vms: [vms('general', 12, 1, 15)],
      plan: { htPolicy: 'off' },
      limits: { readyPct: 2 },
    };
    const { headroom, cpuBindsAtLoadPct } = headroomOf(tight);
    expect(headroom.first.limit).toBe('ready');
    expect(headroom.first.loadPct).toBeLessThan(cpuBindsAtLoadPct - 5);
    const fitsAt = (more) => headroomOf({ ...tight, loadPct: headroom.first.loadPct + more }).fits;
    expect([fitsAt(0), fitsAt(1)]).toEqual([true, false]);
  });
});
