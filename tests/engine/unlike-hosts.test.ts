/** With unlike hosts, one more host or VM moves others about. The answers are held against every number of hosts. */
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sizeScenario } from '#models';
import { plain, scenarioOf, sized, vms } from '../support/builders.ts';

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

it('lets no quiet VM on the small hosts meet the ready limit for those that only the large can run', () => {
  const withQuiet = (count) => ({
    platform: 'esxi',
    hosts: [kind(9, 'Xeon Gold 6442Y', 1024), kind(9, 'Xeon Gold 6130', 512)],
    limits: { readyPct: 1 },
    vms: [
      group('java', 6, 48, 40, 96),
      group('web', 6, 48, 80, 192),
      group('compute', count, 48, 20, 192),
    ].map((each) => ({ ...each, referenceCpu: 'Xeon Gold 6130' })),
  });
  expect(needs(withQuiet(2))).toBeGreaterThanOrEqual(needs(withQuiet(1)));
});

it('does not crowd the large hosts to spare a VM a short wait on a small one', () => {
  // 12 vCPUs never queue for 16 threads, and wait at most ESXi's 2.1% after waking.
  const { plan } = sized({
    platform: 'esxi',
    hosts: [
      { ...kind(7, 'Xeon Silver 4110', 384), sockets: 1 },
      { ...kind(3, 'EPYC 7543', 1024), sockets: 1 },
    ],
    limits: { readyPct: 2 },
    vms: [group('vdi', 6, 12, 60, 48), group('compute', 1, 48, 40, 96), group('rdsh', 8, 24, 20, 96)].map(
      (each) => ({
        ...each,
        referenceCpu: 'Xeon Gold 6130',
      }),
    ),
  });
  expect(plan.readyPct).toBeLessThan(2.1);
});

it('counts VMs with more load together with those that have more memory', () => {
  // No two share 80% of 12 cores, and the large host has the memory for three at most. So nine take it and six others.
  const cpuOf = (cores) => ({ generation: 'skylake', cores, threadsPerCore: 1, ghz: 2.5 });
  const { plan } = sized({
    hosts: [
      { count: 5, sockets: 1, cpu: cpuOf(12), memoryGiB: 1000 },
      { count: 1, sockets: 1, cpu: cpuOf(128), memoryGiB: 100 },
    ],
    spareHosts: 0,
    assumptions: plain(),
    vms: [group('general', 5, 6, 100, 28), group('general', 4, 8, 62.5, 30)],
  });
  expect(plan).toMatchObject({ hostsNeeded: 7, limitedBy: 'cpu' });
});

it('lets no VM on hosts with little memory meet the ready limit for those that need the others', () => {
  const of = (count, generation, cores, memoryGiB) =>
    kind(count, { generation, cores, threadsPerCore: 2, ghz: 2.4 }, memoryGiB);
  const needsWith = (...more) =>
    needs({
      platform: 'esxi',
      hosts: [of(3, 'ice-lake', 12, 128), of(2, 'skylake', 16, 1024), of(6, 'skylake', 4, 512)],
      limits: { readyPct: 3 },
      vms: [
        group('database', 3, 16, 64, 192),
        group('web', 4, 16, 21, 128),
        group('web', 8, 2, 56, 8),
        ...more,
      ].map((each) => ({ ...each, referenceCpu: 'Xeon Gold 6130' })),
    });
  expect(needsWith(group('web', 1, 12, 74, 32))).toBeGreaterThanOrEqual(needsWith());
});

it('names the shape that would do where no number of the one to add would', () => {
  // A VM of 48 vCPUs fits only on the 64 threads of the larger host, and two do not share its memory.
  const hosts = [kind(3, 'Xeon Silver 4110', 512), kind(1, 'Xeon Gold 6130', 512)];
  const scenario = scenarioOf({
    name: 'Pool',
    platform: 'kvm',
    hosts,
    spareHosts: 0,
    vms: [group('general', 3, 48, 10, 300)],
  });
  expect(sizeScenario(scenario).verdict.findings[0].message).toContain(
    'Of 2 × Xeon Gold 6130, 512 GiB, 2 more would do.',
  );
});
