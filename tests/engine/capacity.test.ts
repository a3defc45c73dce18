import { describe, expect, it } from 'vitest';
import { WORKLOAD_IDS } from '#models/catalog/workloads.ts';
import { simulate } from '#models/evidence/simulation.ts';
import { cpu, hosts, plain, sized, vms, warningCodes } from '../support/builders.ts';

/** Work done on 16 cores with a yield of 1.25. */
const delivered = (htPolicy, groups, coefficients = {}, platform = 'kvm') =>
  sized({ platform, vms: groups, plan: { htPolicy }, assumptions: plain(coefficients) }).plan.deliveredCores;
const busy = (count, vcpus = 1) => [vms('general', count, vcpus, 100)];
const PAIRS = { 'general.pairing': 1 };

describe('the work rate', () => {
  it.each([
    [8, 8],
    [16, 16],
    [20, 17],
    [32, 20],
    [64, 20],
  ])('of %d runnable vCPUs on shared cores is %d', (k, rate) => {
    expect(delivered('shared', busy(k))).toBeCloseTo(rate, 6);
  });

  it.each(['one-per-core', 'off'])('under %s loses nothing until demand passes the cores', (policy) => {
    expect(delivered(policy, [vms('general', 31, 1, 50)])).toBeCloseTo(15.5, 6);
    expect(delivered(policy, [vms('general', 40, 1, 50)])).toBeCloseTo(16, 6);
  });

  it('with a yield below 1 falls only when the second threads are used', () => {
    expect(delivered('shared', busy(16), { 'general.smtYield': 0.9 })).toBeCloseTo(16, 6);
    expect(delivered('shared', busy(32), { 'general.smtYield': 0.9 })).toBeCloseTo(14.4, 6);
  });

  it('mixes unlike yields by the core time that each takes', () => {
    const groups = [vms('general', 32, 1, 100), vms('web', 32, 1, 100)];
    expect(delivered('shared', groups, { 'web.smtYield': 1.5 })).toBeCloseTo(
      16 / (0.5 / 1.25 + 0.5 / 1.5),
      6,
    );
  });

  it('serves light VMs in full, and leaves the rest to the busy ones', () => {
    // 10 busy vCPUs can take no more than 10 cores, beside 2 asked by the others.
    expect(delivered('off', [...busy(10), vms('general', 20, 1, 10)])).toBeCloseTo(12, 6);
  });

  it('leaves the hypervisor its share', () => {
    const { plan } = sized({
      vms: busy(32),
      plan: { htPolicy: 'off' },
      assumptions: { ...plain(), hostOverheadPct: 25 },
    });
    expect(plan.deliveredCores).toBeCloseTo(12, 6);
    expect(plan.utilizationPct).toBeCloseTo((100 * (32 + 4)) / 16);
  });

  it('is not lowered by load variation, which only moves work in time', () => {
    const at = (loadVariationPct) =>
      sized({ vms: [vms('general', 38, 1, 50)], assumptions: { ...plain(), loadVariationPct } }).plan;
    expect(at(50).deliveredCores).toBeCloseTo(19, 6);
    expect(at(50).readyPct).toBeGreaterThan(at(0).readyPct);
  });
});

describe('same-vm', () => {
  it.each(['esxi', 'kvm', 'hyper-v', 'xen'])('treats one-vCPU VMs as HT off does, on %s', (platform) => {
    const { baseline, plan } = sized({
      platform,
      vms: [vms('vdi', 50, 1, 28)],
      baseline: { htPolicy: 'off' },
      plan: { htPolicy: 'same-vm' },
    });
    for (const figure of ['deliveredCores', 'utilizationPct', 'readyPct', 'vmsPerHost'])
      expect(plan[figure]).toBeCloseTo(baseline[figure], 9);
  });

  it('leaves the odd vCPU of a VM alone on a core, where pairs are fixed', () => {
    expect(delivered('same-vm', busy(20, 2), PAIRS, 'xen')).toBeCloseTo(20, 6);
    expect(delivered('same-vm', busy(20, 3), PAIRS, 'xen')).toBeCloseTo(8 * 1.25 + 8, 6);
  });

  it('lets the odd vCPU take turns with the others where they pair on demand, as the simulation does', () => {
    const groups = [{ count: 20, vcpus: 3, sleep: 0 }];
    const { workPct } = simulate({ cores: 16, smtYield: 1.25, sharing: 'same-vm', groups }, 200, 1);
    expect(delivered('same-vm', busy(20, 2), PAIRS)).toBeCloseTo(20, 6);
    expect(delivered('same-vm', busy(20, 3), PAIRS)).toBeCloseTo((60 * workPct[0]) / 100, 0);
  });

  it.each([
    ['kvm', 'database', 4, 'same-vm', true],
    ['kubernetes', 'web', 4, 'same-vm', true],
    ['kvm', 'compute', 4, 'same-vm', false],
    ['kvm', 'database', 4, 'off', false],
    ['esxi', 'database', 4, 'same-vm', false],
  ])(
    'on %s, for %s VMs of %d vCPUs under %s, asks for a test: %s',
    (platform, workload, vcpus, htPolicy, asks) => {
      const { plan } = sized({ platform, vms: [vms(workload, 4, vcpus, 50)], plan: { htPolicy } });
      expect(warningCodes(plan).includes('core-scheduling-uncertain')).toBe(asks);
    },
  );

  function gainKept(workload, vcpus) {
    const [shared, paired, off] = ['shared', 'same-vm', 'off'].map((policy) =>
      delivered(policy, [vms(workload, 64 / vcpus, vcpus, 100)], { [`${workload}.coStop`]: 0 }),
    );
    return (paired - off) / (shared - off);
  }

  it('keeps almost all of the gain for wide compute VMs', () => {
    expect(gainKept('compute', 8)).toBeGreaterThan(0.9);
  });

  it.each(['database', 'storage-io', 'vdi', 'rdsh'])(
    'keeps 30 to 45 percent of the gain for %s',
    (workload) => {
      expect(gainKept(workload, 8)).toBeGreaterThan(0.3);
      expect(gainKept(workload, 8)).toBeLessThan(0.45);
    },
  );

  it.each(WORKLOAD_IDS.filter((id) => id !== 'hpc'))('lies between shared and off for %s', (workload) => {
    for (const utilization of [15, 25, 35, 100]) {
      const [shared, paired, off] = ['shared', 'same-vm', 'off'].map(
        (htPolicy) => sized({ vms: [vms(workload, 14, 4, utilization)], plan: { htPolicy } }).plan,
      );
      expect(paired.deliveredCores).toBeLessThanOrEqual(shared.deliveredCores + 1e-9);
      expect(paired.deliveredCores).toBeGreaterThanOrEqual(off.deliveredCores - 1e-9);
      expect(paired.readyPct).toBeGreaterThanOrEqual(shared.readyPct);
      expect(paired.readyPct).toBeLessThanOrEqual(off.readyPct);
    }
  });

  it.each([
    ['hyper-v', 1.25],
    ['xen', 1.25],
    ['esxi', 2],
    ['kvm', 2],
  ])('on an idle %s host, two busy vCPUs do %d', (platform, rate) => {
    expect(delivered('same-vm', busy(1, 2), PAIRS, platform)).toBeCloseTo(rate, 6);
  });
});

describe('co-stop', () => {
  const CO_STOP = { 'general.coStop': 1 };

  it('spares one-vCPU VMs, hosts that are not overcommitted, and bare metal', () => {
    expect(delivered('off', busy(32), CO_STOP)).toBeCloseTo(16, 6);
    expect(delivered('off', busy(2, 8), CO_STOP)).toBeCloseTo(16, 6);
    expect(delivered('off', busy(4, 8), CO_STOP, 'bare-metal')).toBeCloseTo(16, 6);
  });

  it('costs wider VMs more on overcommitted cores', () => {
    // Half of the vCPUs wait, and at a width of 5 co-stop is half developed.
    const { plan } = sized({
      hosts: [hosts(1, cpu(10))],
      vms: busy(4, 5),
      plan: { htPolicy: 'off' },
      assumptions: plain(CO_STOP),
    });
    expect(plan.deliveredCores).toBeCloseTo(10 / 1.25, 6);
    expect(delivered('off', busy(4, 8), CO_STOP)).toBeLessThan(delivered('off', busy(16, 2), CO_STOP));
  });
});
