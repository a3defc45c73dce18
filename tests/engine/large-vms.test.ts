/** A few VMs that are large for their hosts. Every core here does one lone core of work, and 80% of it may be used. */
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cpu, hosts, plain, sized, vms } from '../support/builders.ts';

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

  it('they do not fit where the hosts with the CPU lack the memory', () => {
    // A host of 64 cores has memory for one, and one would take 90% of 16 cores. Five of the first are needed.
    const plan = planOf({
      hosts: [kind(4, 64, 250), kind(6, 16)],
      vms: [vms('general', 5, 16, 90, { memoryGiB: 200 })],
    });
    expect(plan).toMatchObject({ fits: false, hostsNeeded: 11, limitedBy: 'cpu' });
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
        { count: 5, sockets: 2, cpu: 'Xeon Gold 5220', memoryGiB: 256 },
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
