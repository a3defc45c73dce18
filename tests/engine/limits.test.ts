import { describe, expect, it } from 'vitest';
import { cpu, hosts, plain, sized, vms, warningCodes } from '../support/builders.ts';

/** Hosts of 16 cores and 1,000 GiB take 16 cores of work and 900 GiB within the default limits. */
const planOf = (rest) => sized({ spareHosts: 0, assumptions: plain(), ...rest }).plan;
const idle = (count, memoryGiB, vcpus = 1) => vms('general', count, vcpus, 0, { memoryGiB });

describe('the limit that binds', () => {
  it.each([
    ['cpu', [vms('general', 100, 1, 50)], {}, 32, 4],
    ['memory', [idle(100, 100)], {}, 9, 12],
    ['memory', [idle(100, 100)], { memoryPct: 150 }, 15, 7],
    ['allocation', [idle(100, 1, 4)], { vcpuPerCore: 3 }, 12, 9],
    ['allocation', [idle(100, 1, 4)], { vcpuPerCore: 3, vcpuPerThread: 1 }, 8, 13],
    ['vm-count', [idle(100, 1)], { vmsPerHost: 30 }, 30, 4],
    ['ready', [vms('general', 100, 1, 100)], { utilizationPct: 1000 }, 33, 4],
    ['min-hosts', [idle(100, 1)], { minHosts: 3 }, 900, 3],
  ])('can be %s', (limitedBy, groups, limits, vmsPerHost, hostsNeeded) => {
    expect(planOf({ vms: groups, limits })).toMatchObject({ limitedBy, vmsPerHost, hostsNeeded });
  });

  it('holds with the spares out', () => {
    expect(planOf({ vms: [idle(100, 100)], spareHosts: 3 }).hostsNeeded).toBe(15);
  });

  it('lets a load exactly at the limit fit', () => {
    expect(planOf({ vms: [vms('general', 160, 1, 10)] }).fits).toBe(true);
    expect(planOf({ vms: [vms('general', 161, 1, 10)] }).fits).toBe(false);
  });

  it('when it is memory, leaves the policy no effect on hosts, yet shows the CPU lost', () => {
    const { baseline, plan } = sized({
      vms: [vms('general', 9, 1, 50, { memoryGiB: 100 })],
      plan: { htPolicy: 'off' },
      assumptions: plain(),
    });
    expect([baseline.vmsPerHost, plan.vmsPerHost]).toEqual([9, 9]);
    expect([baseline.usefulCapacityCores, plan.usefulCapacityCores]).toEqual([
      expect.closeTo(20),
      expect.closeTo(16),
    ]);
    expect(plan.cpuBindsAtLoadPct).toBeCloseTo((100 * 12.8) / 4.5);
  });
});

describe('whole VMs', () => {
  it('three of 400 GiB do not fit on two hosts of 700 GiB', () => {
    const plan = planOf({
      hosts: [hosts(2, cpu(16), { memoryGiB: 700 })],
      vms: [idle(3, 400)],
      limits: { memoryPct: 100 },
    });
    expect(plan).toMatchObject({ fits: false, hostsNeeded: 3, limitedBy: 'memory' });
  });

  it('small ones fill the gaps beside large ones', () => {
    expect(planOf({ vms: [idle(12, 100), idle(4, 600)] }).hostsNeeded).toBe(4);
    expect(planOf({ vms: [idle(13, 100), idle(4, 600)] }).hostsNeeded).toBe(5);
  });

  it('each that needs over half of a host gets its own', () => {
    expect(planOf({ vms: [vms('general', 5, 10, 90), vms('general', 10, 1, 10)] })).toMatchObject({
      hostsNeeded: 5,
      limitedBy: 'cpu',
    });
  });

  it('one that has a core for each vCPU does not wait, however idle the VMs on other hosts', () => {
    // The large VM has one host of 16 cores to itself, and the 16 other vCPUs have three.
    const plan = planOf({
      hosts: [hosts(4, cpu(16, 'skylake', 1))],
      vms: [vms('general', 1, 16, 70), vms('general', 8, 2, 5)],
      spareHosts: 0,
      assumptions: plain(),
    });
    expect(plan.readyPct).toBeCloseTo(0, 6);
  });

  it('one that is too wide for the small hosts neither waits nor loses work there', () => {
    // Each large VM has a host of 64 cores, and the small hosts have 32 cores for 8 vCPUs.
    const plan = planOf({
      hosts: [hosts(2, cpu(64, 'skylake', 1)), hosts(4, cpu(8, 'skylake', 1))],
      vms: [vms('general', 2, 24, 60), vms('general', 4, 2, 50)],
      spareHosts: 0,
      assumptions: plain(),
    });
    expect(plan.readyPct).toBeCloseTo(0, 6);
    expect(plan.deliveredCores).toBeCloseTo(2 * 24 * 0.6 + 4 * 2 * 0.5, 6);
  });

  it('each takes core time at its own yield, whatever its neighbours gain', () => {
    // Two VMs of 7 cores and no SMT gain pass a host's 12.8. The 53.6 cores of time in all would fit on 5 hosts.
    const plan = planOf({
      vms: [vms('hpc', 6, 7, 100), vms('general', 29, 1, 80)],
      assumptions: plain({ 'hpc.smtYield': 1, 'hpc.coStop': 0, 'general.smtYield': 2 }),
    });
    expect(plan.hostsByLimit.cpu).toBe(6);
  });

  it('may fit each resource alone but not both at once', () => {
    // The first shares a host with neither of the others, which cannot share one either.
    const plan = planOf({
      vms: [idle(1, 500, 10), idle(1, 500, 1), idle(1, 100, 16)],
      limits: { vcpuPerCore: 1 },
    });
    expect(plan).toMatchObject({
      hostsNeeded: 3,
      limitedBy: 'placement',
      hostsByLimit: { memory: 2, allocation: 2 },
    });
  });

  it('one wider than the host is explained', () => {
    const { baseline, plan } = sized({
      platform: 'esxi',
      vms: [idle(1, 1, 24)],
      plan: { htPolicy: 'one-per-core' },
    });
    expect(baseline.fits).toBe(true);
    expect(plan).toMatchObject({ fits: false, hostsNeeded: null, limitedBy: 'vm-width', vmsPerHost: 0 });
    expect(plan.warnings).toContainEqual({
      code: 'vm-too-wide',
      message: expect.stringMatching(/24 vCPUs.*16 logical CPUs/),
    });
  });

  it('one busier than the host is explained', () => {
    const plan = planOf({ vms: [vms('general', 1, 20, 90)] });
    expect(plan).toMatchObject({ hostsNeeded: null, limitedBy: 'cpu' });
    expect(warningCodes(plan)).toContain('vm-too-busy');
  });
});

describe('a pool of unlike hosts', () => {
  const small = (count, rest) => hosts(count, cpu(8), { memoryGiB: 500, ...rest });

  it('loses its largest hosts first', () => {
    const plan = planOf({ hosts: [small(2), hosts(1)], spareHosts: 1, vms: [vms('general', 20, 1, 50)] });
    expect(plan.utilizationPct).toBeCloseTo(50);
    expect(plan.hostGroups.map(({ spare }) => spare)).toEqual([0, 1]);
  });

  it('survives losing the host with the most memory too', () => {
    const pool = {
      hosts: [hosts(2, cpu(16), { memoryGiB: 500 }), small(1, { memoryGiB: 2000 })],
      spareHosts: 1,
    };
    expect(planOf({ ...pool, vms: [idle(18, 50)] }).fits).toBe(true);
    expect(planOf({ ...pool, vms: [idle(19, 50)] }).fits).toBe(false);
  });

  it("grows by the first group's shape, unless another is picked", () => {
    // 64 cores asked, and 24 there.
    const pool = { hosts: [small(1), hosts(1, cpu(16), { id: 'large' })], vms: [vms('general', 128, 1, 50)] };
    expect(planOf(pool).hostsNeeded).toBe(7);
    expect(planOf({ ...pool, extraHostGroup: 'large' }).hostsNeeded).toBe(5);
  });

  it('shrinks from its smallest hosts', () => {
    expect(planOf({ hosts: [small(6), hosts(2)], vms: [vms('general', 80, 1, 50)] }).hostsNeeded).toBe(3);
  });

  it('does not count on CPU that memory keeps out of reach', () => {
    // The second host holds 9 of the 50 VMs, which leaves 20.5 cores for the first.
    const pool = {
      hosts: [hosts(1), hosts(1, cpu(16), { memoryGiB: 100 })],
      vms: [vms('general', 50, 1, 50, { memoryGiB: 10 })],
    };
    expect(planOf(pool)).toMatchObject({ fits: false, hostsNeeded: 3, limitedBy: 'cpu' });
  });

  it('does not count on hosts too narrow for the VMs', () => {
    // Six VMs of 4 cores' work each fit only on the large host.
    const pool = { hosts: [small(10), hosts(1)], vms: [vms('general', 6, 20, 20)] };
    expect(planOf(pool)).toMatchObject({ fits: false, hostsNeeded: null });
    expect(planOf({ ...pool, vms: [vms('general', 4, 20, 20)] }).fits).toBe(true);
  });

  it('is not failed by one tiny host when the others have room', () => {
    const pool = { vms: [vms('general', 230, 1, 20)], baseline: { htPolicy: 'off' } };
    expect(planOf({ ...pool, hosts: [hosts(4)] }).fits).toBe(true);
    expect(planOf({ ...pool, hosts: [hosts(4), hosts(1, cpu(1))] }).fits).toBe(true);
  });

  it('prices each group on each generation apart', () => {
    // KPTI doubles the web VMs on the small host alone. The 31 cores asked fit on the two others.
    const coefficients = {
      'web.kernelEntries': 2000,
      'general.kernelEntries': 0,
      'mitigation.virtualFactor': 1,
      'entry.kpti': 500,
      'web.smtYield': 1.25,
    };
    const plan = planOf({
      hosts: [hosts(1, cpu(2)), hosts(2, cpu(16, 'cascade-lake'))],
      vms: [vms('web', 60, 1, 50), vms('general', 10, 1, 10)].map((group) => ({
        ...group,
        referenceCpu: cpu(16, 'cascade-lake'),
      })),
      plan: { mitigations: ['guest-meltdown'] },
      assumptions: plain(coefficients),
    });
    expect(plan).toMatchObject({ fits: true, hostsNeeded: 2 });
  });

  it('applies settings by generation, host by host', () => {
    const { baseline, plan } = sized({
      platform: 'esxi',
      hosts: [hosts(1), hosts(1, cpu(16, 'cascade-lake'))],
      spareHosts: 0,
      plan: { htPolicy: 'one-per-core' },
    });
    const kept = plan.usefulCapacityCores / baseline.usefulCapacityCores;
    expect(kept).toBeGreaterThan(0.85);
    expect(kept).toBeLessThan(0.92);
    expect(warningCodes(plan)).toContain('policy-has-no-effect');
  });
});

describe('a platform’s own maxima and reserves', () => {
  it('Hyper-V runs at most 2,048 vCPUs on a host', () => {
    const plan = planOf({ platform: 'hyper-v', vms: [idle(600, 1, 8)] });
    expect(plan).toMatchObject({ vmsPerHost: 256, hostsNeeded: 3, limitedBy: 'allocation' });
  });

  it('OpenShift Virtualization keeps memory for itself and for each VM', () => {
    // A VM takes 8 × 1.002 GiB + 234 + 2 × 8 MiB = 8.260 GiB, of the 900 − 1.35 GiB that a host has.
    const plan = planOf({ platform: 'openshift-virtualization', vms: [idle(100, 8, 2)] });
    expect(plan).toMatchObject({ vmsPerHost: 108, memoryPct: expect.closeTo(82.74) });
    // Its services take 2.5 of the 20 cores of work.
    expect(plan.utilizationPct).toBeCloseTo(12.5);
  });
});
