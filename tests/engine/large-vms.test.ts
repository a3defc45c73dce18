/** A few VMs that are large for their hosts. Every core here does one lone core of work, and 80% of it may be used. */
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sizeScenario } from '#models';
import { workingOf } from '#models/wording';
import { cpu, hosts, plain, pool as poolOf, scenarioOf, sized, vms } from '../support/builders.ts';

const kind = (count, cores, memoryGiB = 1000) => hosts(count, cpu(cores, 'skylake', 1), { memoryGiB });
const planOf = (rest) => sized({ spareHosts: 0, assumptions: plain(), ...rest }).plan;
const loadsOf = ({ hostGroups }) => hostGroups.map(({ utilizationPct }) => utilizationPct);
const near = (...values) => values.map((value) => expect.closeTo(value, 6));

describe('on unlike hosts', () => {
  const large = vms('general', 4, 16, 90);

  it('they leave empty the hosts that one of them would overfill', () => {
    // Two to a host of 64 cores is 45%, and one on 16 cores would be 90%.
    const plan = planOf({ hosts: [kind(2, 64), kind(6, 16)], vms: [large] });
    expect(plan.fits).toBe(true);
    expect(loadsOf(plan)).toEqual(near(45, 0));
  });

  it('small VMs go to the hosts that they leave', () => {
    // 24 cores of work on 96.
    const plan = planOf({ hosts: [kind(2, 64), kind(6, 16)], vms: [large, vms('general', 24, 2, 50)] });
    expect(loadsOf(plan)).toEqual(near(45, 25));
  });

  it('they use the small hosts once the large ones would be fuller', () => {
    // 8 cores each: the hosts take 2 + 2 + 1 + 1. A third on 32 cores would be 75%.
    const plan = planOf({ hosts: [kind(2, 32), kind(2, 16)], vms: [vms('general', 6, 16, 50)] });
    expect(loadsOf(plan)).toEqual(near(50, 50));
  });

  it('they make way for wider ones that have nowhere else to run', () => {
    // The 12 cores of each wide VM are 38% of a large host. Beside one, 12.8 more would be 78%, and on a small host 64%.
    const plan = planOf({
      hosts: [kind(2, 32), kind(2, 20)],
      vms: [vms('general', 2, 16, 80), vms('general', 2, 24, 50)],
    });
    expect(loadsOf(plan)).toEqual(near(37.5, 64));
  });

  it('each takes its own memory, not that of the mix', () => {
    // One of 200 GiB fits each host of 250, so the five hosts of 32 cores share 4 × 14.4. The last is too narrow.
    const plan = planOf({
      hosts: [kind(1, 32), kind(4, 32, 250), kind(1, 8)],
      vms: [vms('general', 4, 16, 90, { memoryGiB: 200 }), vms('general', 60, 1, 0, { memoryGiB: 16 })],
    });
    expect(loadsOf(plan)).toEqual(near(36, 36, 0));
  });

  it('they take their memory where they must run, however little CPU they ask for', () => {
    // Each wide VM leaves room for one small one, so the other 55 share 64 cores.
    const plan = planOf({
      hosts: [kind(5, 64, 500), kind(4, 16, 500)],
      vms: [vms('general', 5, 32, 10, { memoryGiB: 440 }), vms('general', 60, 2, 50, { memoryGiB: 10 })],
    });
    expect(loadsOf(plan)).toEqual(near(420 / 64, 5500 / 64));
  });

  it('each host waits for its own VMs, not for the mix', () => {
    // The wide VM has its 32 cores to itself, and each small host has 16 vCPUs. No vCPU ever lacks a core.
    const plan = planOf({
      hosts: [kind(1, 32), kind(4, 16)],
      vms: [vms('general', 1, 32, 75), vms('general', 8, 8, 5)],
    });
    expect(plan.readyPct).toBeCloseTo(0, 6);
  });

  it('they do not fit where the hosts with the CPU lack the memory', () => {
    // A host of 64 cores has memory for one, and one would take 90% of 16 cores. Five of the first are needed.
    const plan = planOf({
      hosts: [kind(4, 64, 250), kind(6, 16)],
      vms: [vms('general', 5, 16, 90, { memoryGiB: 200 })],
    });
    expect(plan).toMatchObject({ fits: false, hostsNeeded: 11, limitedBy: 'cpu' });
  });
});

describe('that crowd the small VMs onto a few hosts', () => {
  // Each wide VM leaves room for one small one, and the others share 64 cores. The hosts of 4 cores have no memory for any.
  const crowded = (smallVms) =>
    scenarioOf(
      poolOf({
        hosts: [kind(5, 64, 500), kind(4, 16, 500), kind(2, 4, 8)],
        spareHosts: 0,
        vms: [
          vms('general', 5, 32, 10, { name: 'Wide', memoryGiB: 440 }),
          vms('general', smallVms, 2, 50, { name: 'Small', memoryGiB: 10 }),
        ],
        limits: { readyPct: 100 },
        assumptions: plain(),
      }),
    );
  const overloadsIn = (scenario) =>
    sizeScenario(scenario).verdict.findings.filter(({ code }) => code === 'hosts-overloaded');

  it('are a Check once those hosts are clearly over a limit', () => {
    expect(overloadsIn(crowded(60))).toEqual([]);
    expect(overloadsIn(crowded(64))).toMatchObject([
      {
        severity: 'check',
        message: expect.stringMatching(/^In the plan, .*16-core.* reach 92% utilization, against 80%/),
      },
    ]);
  });

  it('are shown in the working where they run', () => {
    const scenario = crowded(64);
    const [{ plan }] = sizeScenario(scenario).pools;
    const [demand, capacity] = workingOf(scenario, scenario.pools[0], 'plan', plan);
    expect(demand.lines.filter(({ label }) => label.startsWith('On ')).map(({ sum }) => sum)).toEqual([
      expect.stringMatching(/: 5 of Wide and 5 of Small$/),
      expect.stringMatching(/: 59 of Small$/),
      expect.stringMatching(/^nothing/),
    ]);
    expect(capacity.lines[1].sum).toMatch(/92% used$/);
  });
});

it('narrow VMs are not charged the co-stop of wide ones that ask for a little less', () => {
  const needs = (utilizationPct) =>
    sized({
      hosts: [{ count: 5, sockets: 1, cpu: 'Xeon Gold 6130', memoryGiB: 512 }],
      vms: [vms('rdsh', 59, 8, utilizationPct), vms('general', 111, 2, 50)],
    }).plan.hostsNeeded;
  const rising = [8, 10, 12, 13, 14, 17].map(needs);
  expect(rising).toEqual(rising.toSorted((a, b) => a - b));
});

it('idle VMs that fill the emptier hosts do not meet the ready limit for the large ones', () => {
  const sizedAs = (memoryGiB) => ({ memoryGiB, referenceCpu: 'Xeon Gold 6130' });
  const large = vms('general', 4, 48, 60, sizedAs(192));
  const planWith = (groups) =>
    sized({
      platform: 'hyper-v',
      hosts: [
        { count: 9, sockets: 1, cpu: 'Xeon Gold 6442Y', memoryGiB: 768 },
        { count: 5, sockets: 1, cpu: 'Xeon Gold 5220', memoryGiB: 256 },
      ],
      spareHosts: 0,
      vms: groups,
      baseline: { htPolicy: 'same-vm' },
      limits: { readyPct: 1 },
    }).plan;
  const diluted = planWith([large, vms('rdsh', 119, 8, 1, sizedAs(1))]);
  expect(planWith([large])).toMatchObject({ fits: false, limitedBy: 'ready' });
  expect(diluted.readyPct).toBeLessThan(1);
  expect(diluted.fits).toBe(false);
});

it('quiet VMs do not meet a ready limit near the wake-up wait, once that wait has stopped rising', () => {
  const group = (workload, count, vcpus, load) =>
    vms(workload, count, vcpus, load, { referenceCpu: 'Xeon Gold 6130' });
  const busy = [group('general', 6, 32, 60), group('rdsh', 3, 16, 40), group('rdsh', 7, 12, 40)];
  const planWith = (groups) =>
    sized({
      platform: 'esxi',
      hosts: [{ count: 3, sockets: 2, cpu: 'Xeon Gold 6442Y', memoryGiB: 1024 }],
      spareHosts: 0,
      vms: groups,
      baseline: { htPolicy: 'same-vm' },
      limits: { readyPct: 2 },
    }).plan;
  const diluted = planWith([...busy, group('compute', 3, 32, 20)]);
  expect(planWith(busy).readyPct).toBeGreaterThan(2);
  expect(diluted.readyPct).toBeLessThan(2);
  expect(diluted).toMatchObject({ fits: false, limitedBy: 'ready' });
  expect(diluted.headroom.takenPct.ready).toBeGreaterThan(100);
});

describe('no more hosts are needed than with further VMs', () => {
  const batch = (count, sockets, model, memoryGiB) => ({ count, sockets, cpu: model, memoryGiB });
  const at2400 = (cores, generation) => ({ ...cpu(cores, generation), ghz: 2.4 });
  const group = (workload, count, vcpus, memoryGiB, load) =>
    vms(workload, count, vcpus, load, { memoryGiB, referenceCpu: 'Xeon Gold 6130' });

  it.each([
    [
      'where idle VMs could take the memory of the hosts with the CPU',
      { platform: 'hyper-v', baseline: { htPolicy: 'off' } },
      [batch(5, 2, 'Xeon Gold 6248', 1024), batch(6, 2, 'Xeon Gold 6338', 384)],
      [group('database', 6, 32, 256, 20), group('database', 111, 8, 16, 50)],
      group('compute', 24, 2, 8, 30),
    ],
    [
      'where VMs that are too wide for some hosts fill the memory of the others',
      { platform: 'nutanix-ahv', baseline: { htPolicy: 'one-per-core' }, zones: ['a', 'b'], spareZones: 1 },
      [batch(3, 2, 'Xeon Gold 6338', 512), batch(4, 2, 'Xeon Silver 4110', 512)],
      [group('general', 80, 4, 16, 50), group('general', 5, 32, 256, 20)],
      group('general', 1, 4, 16, 50),
    ],
    [
      'where the hosts with the most CPU have the fewest cores',
      { platform: 'esxi', baseline: { htPolicy: 'one-per-core' }, spareHosts: 2, limits: { readyPct: 1 } },
      [
        batch(10, 1, 'Xeon Gold 6338', 512),
        batch(6, 1, 'Xeon Gold 6442Y', 1024),
        batch(2, 1, 'EPYC 7543', 768),
      ],
      [group('vdi', 5, 32, 128, 60)],
      group('general', 4, 24, 48, 60),
    ],
    [
      'where only the least busy VMs suit the host with the spare memory',
      { platform: 'hyper-v', extraHostGroup: 'hosts-2' },
      [
        batch(3, 2, at2400(32, 'ice-lake'), 512),
        batch(2, 1, at2400(4), 256),
        batch(1, 2, at2400(8, 'ice-lake'), 1024),
      ],
      [group('general', 3, 16, 32, 43), group('web', 4, 16, 192, 63), group('web', 3, 24, 128, 50)],
      group('database', 1, 8, 128, 70),
    ],
    [
      'where only the further VM has room on the small hosts',
      { platform: 'esxi', baseline: { htPolicy: 'same-vm' }, limits: { readyPct: 3 } },
      [batch(2, 2, at2400(16), 1024), batch(5, 2, at2400(12), 128)],
      [group('general', 4, 16, 192, 81), group('web', 2, 24, 128, 47)],
      group('web', 1, 12, 64, 54),
    ],
    [
      'where quiet, wide VMs could crowd one host',
      { platform: 'hyper-v', baseline: { htPolicy: 'off' }, zones: ['a', 'b'], spareZones: 1 },
      [
        batch(3, 2, 'Xeon Gold 6442Y', 512),
        batch(6, 2, 'Xeon Gold 6130', 384),
        batch(5, 2, 'Xeon Silver 4110', 384),
      ],
      [group('web', 6, 24, 96, 40), group('rdsh', 6, 24, 48, 20), group('compute', 6, 12, 96, 60)],
      group('web', 1, 24, 96, 40),
    ],
    [
      'where one VM fills a small host',
      { platform: 'kvm', extraHostGroup: 'hosts-2' },
      [
        batch(3, 2, at2400(16, 'ice-lake'), 1024),
        batch(1, 2, at2400(4, 'ice-lake'), 512),
        batch(2, 1, at2400(4), 256),
      ],
      [group('database', 4, 12, 128, 47), group('web', 4, 24, 64, 76), group('database', 4, 16, 128, 48)],
      group('database', 1, 16, 128, 48),
    ],
  ])('%s', (_, pool, batches, groups, further) => {
    const needs = (running) => sized({ ...pool, hosts: batches, vms: running }).plan.hostsNeeded ?? Infinity;
    expect(needs([...groups, further])).toBeLessThan(Infinity);
    expect(needs(groups)).toBeLessThanOrEqual(needs([...groups, further]));
  });
});

it('quiet VMs are not all left to one small host, so that more hosts still fit', () => {
  const group = (workload, count, vcpus, memoryGiB, load) =>
    vms(workload, count, vcpus, load, { memoryGiB, referenceCpu: 'Xeon Gold 6130' });
  const fitsOn = (count) =>
    sized({
      platform: 'nutanix-ahv',
      hosts: [
        hosts(count, 'Xeon Gold 5220', { sockets: 2, memoryGiB: 1024 }),
        hosts(1, 'Xeon Gold 5220', { memoryGiB: 512 }),
      ],
      spareHosts: 2,
      zones: ['a', 'b'],
      spareZones: 1,
      vms: [group('database', 114, 8, 16, 50), group('rdsh', 56, 4, 8, 5), group('rdsh', 2, 12, 48, 80)],
      baseline: { htPolicy: 'one-per-core' },
      limits: { readyPct: 3, utilizationPct: 90 },
    }).plan.fits;
  expect([39, 41, 43].map(fitsOn)).toEqual([true, true, true]);
});

describe('beside old, small hosts', () => {
  const RUNS = { numRuns: 100, seed: 2027 };
  const group = (counts, vcpus, loads) =>
    fc
      .tuple(fc.integer(counts), fc.constantFrom(...vcpus), fc.constantFrom(...loads))
      .map(([count, width, load]) =>
        vms('web', count, width, load, { memoryGiB: 4 * width, referenceCpu: 'Xeon Gold 6130' }),
      );
  const batch = (...models) =>
    fc.record({
      count: fc.integer({ min: 3, max: 10 }),
      sockets: fc.constant(2),
      cpu: fc.constantFrom(...models),
      memoryGiB: fc.constantFrom(384, 1024),
    });
  const pools = fc.record({
    platform: fc.constantFrom('esxi', 'hyper-v', 'kvm'),
    hosts: fc.tuple(batch('Xeon Gold 6442Y', 'EPYC 9354'), batch('Xeon Silver 4110', 'Xeon E5-2650 v3')),
    spareHosts: fc.constant(1),
    vms: fc.tuple(group({ min: 1, max: 8 }, [24, 32], [40, 60, 80])),
    baseline: fc.record({ htPolicy: fc.constantFrom('shared', 'same-vm') }),
    limits: fc.record({ readyPct: fc.constantFrom(3, 5) }),
  });
  const needs = (pool) => sized(pool).plan.hostsNeeded ?? Infinity;

  it('a group of small VMs never lowers the hosts needed', () => {
    const property = fc.property(pools, group({ min: 1, max: 40 }, [2, 8], [3, 20]), (pool, small) => {
      expect(needs({ ...pool, vms: [...pool.vms, small] })).toBeGreaterThanOrEqual(needs(pool));
    });
    fc.assert(property, RUNS);
  });

  it('a pool that fits on its new hosts fits with the old ones too', () => {
    const property = fc.property(pools, (pool) => {
      fc.pre(sized({ ...pool, hosts: pool.hosts.slice(0, 1) }).plan.fits);
      expect(sized(pool).plan.fits).toBe(true);
    });
    fc.assert(property, RUNS);
  });
});
