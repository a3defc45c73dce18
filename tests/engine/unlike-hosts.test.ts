/** With unlike hosts, one more host or VM moves others about. The answers are held against every number of hosts. */
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sized, vms } from '../support/builders.ts';

const RUNS = { numRuns: 150, seed: 2027 };
const SMALL = ['Xeon Bronze 3206R', 'Xeon E5-2650 v3', 'Xeon Silver 4214R'];
const LARGE = ['Xeon Gold 6130', 'Xeon Gold 6338', 'EPYC 7452', 'EPYC 7543'];

const kind = (count, cpu, memoryGiB) => ({ count, sockets: 2, cpu, memoryGiB });
const group = (workload, count, vcpus, utilizationPct, memoryGiB) =>
  vms(workload, count, vcpus, utilizationPct, { memoryGiB });
const TWO_SITES = { platform: 'esxi', spareHosts: 1, zones: ['a', 'b'], spareZones: 1 };

const countOf = ({ hosts }) => hosts.reduce((total, { count }) => total + count, 0);
const needs = (pool) => sized(pool).plan.hostsNeeded ?? Infinity;

function fitsOn(pool, count) {
  const [first, ...rest] = pool.hosts;
  const hosts = [{ ...first, count: first.count + count - countOf(pool) }, ...rest];
  return sized({ ...pool, hosts }).plan.fits;
}

/** Found by entering each number that could be bought. */
function fewestToOwn(pool, most) {
  const step = pool.zones?.length ?? 1;
  for (let count = countOf(pool) + 1; count <= most; count++)
    if (count % step === 0 && fitsOn(pool, count)) return count;
  return Infinity;
}

it('does not round a purchase up to a number that fails', () => {
  const pool = {
    ...TWO_SITES,
    hosts: [
      kind(3, 'Xeon E5-2650 v3', 1024),
      kind(1, 'Xeon Gold 6130', 1024),
      kind(5, 'EPYC 7452', 512),
      kind(3, 'EPYC 7543', 256),
    ],
    vms: [group('general', 13, 4, 40, 16), group('database', 101, 8, 20, 16)],
    plan: { htPolicy: 'one-per-core' },
  };
  expect([13, 14].map((count) => fitsOn(pool, count))).toEqual([true, false]);
  expect(needs(pool)).toBe(fewestToOwn(pool, 30));
});

it.each([258, 259])('finds the fewest for %i desktops, although one host more would fail', (count) => {
  const pool = {
    ...TWO_SITES,
    hosts: [kind(3, 'Xeon Gold 6130', 256), kind(3, 'EPYC 9354', 512), kind(3, 'Xeon E5-2680 v4', 512)],
    vms: [group('vdi', count, 2, 10, 8)],
  };
  expect([10, 12, 14, 15].map((hosts) => fitsOn(pool, hosts))).toEqual([false, false, true, false]);
  expect(needs(pool)).toBe(14);
});

const kindOf = (models) =>
  fc
    .tuple(fc.integer({ min: 1, max: 7 }), fc.constantFrom(...models), fc.constantFrom(256, 512, 1024))
    .map((shape) => kind(...shape));
const groups = fc
  .tuple(
    fc.constantFrom('general', 'database', 'web'),
    fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 150 })),
    fc.constantFrom(2, 4, 8, 16, 24),
    fc.constantFrom(10, 30, 60),
    fc.constantFrom(8, 16),
  )
  .map((shape) => group(...shape));
const pools = fc
  .record({
    platform: fc.constantFrom('esxi', 'kvm'),
    hosts: fc.tuple(kindOf(LARGE), kindOf(SMALL), kindOf([...SMALL, ...LARGE])),
    spareHosts: fc.constant(1),
    vms: fc.array(groups, { minLength: 2, maxLength: 3 }),
    baseline: fc.record({ htPolicy: fc.constantFrom('shared', 'off') }),
    sites: fc.constantFrom(
      {},
      { zones: ['a', 'b'], spareZones: 1 },
      { zones: ['a', 'b', 'c'], spareZones: 1 },
    ),
  })
  .map(({ sites, ...pool }) => ({ ...pool, ...sites }));

it('buys the fewest hosts that fit', () => {
  const property = fc.property(pools, (pool) => {
    const needed = needs(pool);
    fc.pre(needed > countOf(pool) && needed < countOf(pool) + 20);
    expect(needed).toBe(fewestToOwn(pool, needed));
  });
  fc.assert(property, { ...RUNS, numRuns: 40 });
});

it('never needs fewer for more VMs, also of those that are large for the small hosts', () => {
  const property = fc.property(pools, fc.integer({ min: 1, max: 6 }), (pool, added) => {
    const before = needs(pool);
    for (const grown of pool.vms) {
      const more = pool.vms.map((each) => (each === grown ? { ...each, count: each.count + added } : each));
      expect(needs({ ...pool, vms: more })).toBeGreaterThanOrEqual(before);
    }
  });
  fc.assert(property, RUNS);
});
