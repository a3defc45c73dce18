/** A pool with several series must carry its share of the time, whichever hours ask for most. */
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sizeScenario } from '#models';
import { packSamples } from '#models/demand';
import { scenarioFrom, sidesOverTime } from '#models/sizing';
import { loadPlot, workingOf } from '#models/wording';
import { cpu, hosts, plain, pool, scenarioFile, vms, warningCodes } from '../support/builders.ts';

const seriesOf = (id, valueAt) => ({
  id,
  start: '2026-01-12T00:00:00Z',
  stepSeconds: 3600,
  ...packSamples(Array.from({ length: 168 }, (_, hour) => valueAt(hour))),
});
const shiftFrom = (start) => (hour) => Number(hour % 24 >= start && hour % 24 < start + 8);
const SHIFTS = [
  seriesOf('night', shiftFrom(0)),
  seriesOf('day', shiftFrom(8)),
  seriesOf('day too', shiftFrom(8)),
  seriesOf('evening', shiftFrom(16)),
];

const scenarioWith = (rest, history = SHIFTS) =>
  scenarioFrom({ ...scenarioFile(pool({ id: 'pool', spareHosts: 0, ...rest })), history });
const planOf = (...given) => sizeScenario(scenarioWith(...given)).pools[0].plan;

describe('work that costs more in the quieter hours', () => {
  // By day 100 cores of work take 100 cores. At night a core does 1.6 of them. A host may use 80% of 16.
  const dayAndNight = (atNight, rest = {}) => ({
    hosts: [hosts(10)],
    limits: { readyPct: 100 },
    assumptions: plain({ 'general.smtYield': 1, 'compute.smtYield': 1.6, 'compute.coStop': 0 }),
    vms: [
      vms('general', 200, 1, 50, { history: 'day' }),
      vms('compute', atNight, 1, 50, { history: 'night' }),
    ],
    ...rest,
  });

  it.each([
    [180, 100, 100, 8],
    [240, 120, 100, 8],
    [300, 150, 100, 8],
    [400, 200, 125, 10],
  ])(
    'with %i VMs at night asks for %i cores, takes %i and needs %i hosts',
    (atNight, asked, taken, needed) => {
      expect(planOf(dayAndNight(atNight))).toMatchObject({
        hostsNeeded: needed,
        askedCores: expect.closeTo(asked, 3),
        deliveredCores: expect.closeTo(asked, 1),
        utilizationPct: expect.closeTo((100 * taken) / 160, 1),
      });
    },
  );

  it('follows the plan’s policy', () => {
    // Without SMT the night's 120 cores of work take 120.
    const { baseline, plan } = sizeScenario(scenarioWith(dayAndNight(240, { plan: { htPolicy: 'off' } })))
      .pools[0];
    expect([baseline.hostsNeeded, plan.hostsNeeded]).toEqual([8, 10]);
    expect([baseline.utilizationPct, plan.utilizationPct]).toEqual([
      expect.closeTo(62.5, 1),
      expect.closeTo(75, 1),
    ]);
  });

  it('puts the ceiling of the Load view where the verdict changes', () => {
    // The load can rise by 128 / 100.
    expect(sidesOverTime(scenarioWith(dayAndNight(240)), 'pool').plan.ceiling.cores / 120).toBeCloseTo(
      1.25,
      1,
    );
  });

  it('marks the costly hours as over the limit, and not the busier ones', () => {
    // By day the fullest of seven hosts has 29 VMs, and keeps to 12.8 cores at 88% of their load. The night takes 75 cores.
    const scenario = scenarioWith(dayAndNight(240, { hosts: [hosts(7)] }));
    const { week, limit, notes } = loadPlot(scenario, 'pool');
    expect([4, 12].map((hour) => week[0][hour].isOver)).toEqual([false, true]);
    expect([4, 12].map((hour) => limit.over[hour].value)).toEqual([0, expect.closeTo(100 - 88, 3)]);
    expect(sidesOverTime(scenario, 'pool').plan.ceiling.hoursOver).toBe(7 * 8);
    expect(notes.at(-1)).toContain('costs more CPU');
  });

  it('is named in the working only where it decides', () => {
    const labelsWith = (atNight) => {
      const scenario = scenarioWith(dayAndNight(atNight));
      const [demand] = workingOf(scenario, scenario.pools[0], 'plan', sizeScenario(scenario).pools[0].plan);
      return demand.lines.map(({ label }) => label);
    };
    expect(labelsWith(240)).toContain('Hours sized');
    expect(labelsWith(400)).not.toContain('Hours sized');
  });
});

it('keeps the ready limit in quieter hours that wait more', () => {
  // 144 vCPUs that never sleep fill 9 hosts and never wait. On 10, each has 56 of the day's, of which
  // more than 16 are awake often enough to make 1% of them wait (binomial, at 25%).
  const day = vms('general', 560, 1, 25, { history: 'day' });
  const rest = {
    hosts: [hosts(9, cpu(16, 'skylake', 1))],
    limits: { readyPct: 0.5, utilizationPct: 100 },
    assumptions: plain(),
  };
  const plan = planOf({ ...rest, vms: [day, vms('general', 144, 1, 100, { history: 'night' })] });
  expect(plan.limitedBy).toBe('ready');
  expect(plan.hostsNeeded).toBeGreaterThan(10);
});

describe('whole VMs', () => {
  // A host may use 80% of 24 cores, which is 19.2.
  const needs = (groups, history) =>
    planOf({ hosts: [hosts(4, cpu(24, 'skylake', 1))], assumptions: plain(), vms: groups }, history)
      .hostsNeeded;
  const atNight = (cores) => vms('general', cores, 1, 100, { history: 'night' });
  const large = (history) => vms('general', 4, 10, 100, { history });

  it('of different series need a place each while they are busy together', () => {
    expect(needs([atNight(90), large('day'), large('day too')])).toBe(8);
    expect(needs([atNight(90), large('day'), large('evening')])).toBe(5);
  });

  it('need their places also if each takes only a sixth of a host', () => {
    // Five of 3.3 cores fit on a host. The night's 168 cores would fit on nine.
    expect(needs([atNight(168), vms('general', 50, 4, 82.5, { history: 'day' })])).toBe(10);
  });

  it('need no place together in the hours that the percentile leaves out', () => {
    const meeting = seriesOf('late', (hour) => Number(shiftFrom(16)(hour) === 1 || hour === 12));
    expect(needs([large('day'), large('late')], [...SHIFTS, meeting])).toBe(4);
  });
});

it('never needs fewer hosts within the utilization limit for more VMs', () => {
  const cycle = (peakHour) => (hour) =>
    1.1 + Math.cos((2 * Math.PI * (hour - peakHour)) / 24) + ((hour * 37) % 11) / 40;
  const history = [0, 7, 12].map((peakHour) => seriesOf(`at ${peakHour}`, cycle(peakHour)));
  const groups = fc
    .tuple(
      fc.constantFrom('general', 'storage-io', 'compute', 'hpc'),
      fc.integer({ min: 1, max: 60 }),
      fc.constantFrom(1, 4, 12),
      fc.constantFrom(10, 25, 40),
      fc.constantFrom(...history.map(({ id }) => ({ history: id }))),
    )
    .map((shape) => vms(...shape));
  const rest = {
    platform: 'esxi',
    hosts: [hosts(4)],
    limits: { readyPct: 100 },
    baseline: {
      htPolicy: 'same-vm',
      mitigations: ['guest-meltdown', 'guest-retbleed', 'host-l1d-flush-always'],
    },
  };
  const needs = (all) => planOf({ ...rest, vms: all }, history).hostsNeeded ?? Infinity;
  const property = fc.property(fc.array(groups, { minLength: 1, maxLength: 3 }), groups, (given, added) => {
    expect(needs([...given, added])).toBeGreaterThanOrEqual(needs(given));
  });
  fc.assert(property, { numRuns: 150, seed: 2027 });
});

it('adds up work that was seen on different CPUs as it is entered', () => {
  // The day's 80 cores of a far faster CPU are the harder work, but the night's 100 are the larger figure.
  const groups = [
    vms('general', 80, 1, 100, { history: 'day', referenceCpu: { ...cpu(16, 'sapphire-rapids'), ghz: 4 } }),
    vms('general', 100, 1, 100, { history: 'night', referenceCpu: cpu(16) }),
  ];
  expect(planOf({ hosts: [hosts(12)], vms: groups }).askedCores).toBeCloseTo(100, 3);
});

it('gives no demand and no warning for VMs that are idle at the percentile', () => {
  const plan = planOf({ percentile: 50, vms: [vms('general', 400, 2, 100, { history: 'day' })] });
  expect(plan).toMatchObject({ askedCores: 0, deliveredCores: 0 });
  expect(warningCodes(plan)).not.toContain('demand-unserved');
});

describe('the pool below a nested one', () => {
  // Its own VMs and the pods each ask for 100 cores when busy. A host may use 80% of 24.
  const outer = (own) =>
    pool({
      id: 'outer',
      hosts: [hosts(12, cpu(24, 'skylake', 1))],
      spareHosts: 0,
      assumptions: plain(),
      vms: own,
    });
  const inner = (id, history) =>
    pool({
      id,
      name: id,
      platform: 'kubernetes',
      runsOn: 'outer',
      hosts: [hosts(80, cpu(2, 'skylake', 1), { memoryGiB: 8 })],
      assumptions: plain(),
      vms: [vms('general', 200, 0.5, 100, { history })],
    });
  const plansOf = (pools, history = SHIFTS) =>
    sizeScenario(scenarioFrom({ ...scenarioFile(...pools), history })).pools.map(({ plan }) => plan);
  const ownVms = (history) => [vms('general', 100, 1, 100, { history })];

  it.each([
    ['night', 100, 6],
    ['day too', 200, 11],
  ])('adds pods that are busy by %s to its VMs hour by hour', (history, cores, needed) => {
    const [below, pods] = plansOf([outer(ownVms('day')), inner('pods', history)]);
    expect(below).toMatchObject({ askedCores: expect.closeTo(cores, 1), hostsNeeded: needed });
    expect(pods.deliveredCores).toBeCloseTo(100, 1);
  });

  it('adds up two nested pools in the same way', () => {
    expect(plansOf([outer([]), inner('a', 'day'), inner('b', 'night')])[0].askedCores).toBeCloseTo(100, 1);
  });

  it('covers the peaks of a pool inside it that is sized for them, also beside a history of its own', () => {
    const history = [seriesOf('flat', () => 1), seriesOf('rare', (hour) => (hour === 5 ? 1 : 0.1))];
    const [below] = plansOf([outer(ownVms('flat')), { ...inner('pods', 'rare'), percentile: 100 }], history);
    expect(below).toMatchObject({ askedCores: expect.closeTo(200, 1), demand: { percentile: 100 } });
  });

  it('carries short peaks that pass the share left out only together', () => {
    // Each is busy for 7 of 168 hours, and the 95th percentile leaves out 8.
    const history = [1, 13].map((at) => seriesOf(`at ${at}`, (hour) => (hour % 24 === at ? 1 : 0.1)));
    const [below] = plansOf([outer(ownVms('at 1')), inner('pods', 'at 13')], history);
    expect(below.askedCores).toBeCloseTo(110, 1);
  });
});
