import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readScenario, sizeScenario, writeScenario } from '#models';
import { packSamples, samplesOf } from '#models/demand';
import { moveVms, narrowedTo, reshapeVms } from '#models/estate';
import {
  calibrateFromHistory,
  planCeilings,
  readyOverTime,
  scenarioFrom,
  sidesOverTime,
} from '#models/sizing';
import { loadPlot } from '#models/wording';
import { cpu, hosts, plain, vms as vmGroup } from '../support/builders.ts';
import { INVENTORY, dayAndNight } from './files.ts';
import { imported, sidesOf } from './support.ts';

const WEEKS = 336;
const seriesOf = (id, valueAt, start = '2026-01-12T00:00:00Z', length = WEEKS) => ({
  id,
  start,
  stepSeconds: 3600,
  ...packSamples(Array.from({ length }, (_, hour) => valueAt(hour))),
});
const byDay = (hour) => (hour % 24 >= 8 && hour % 24 < 16 ? 1 : 0.1);
const byNight = (hour) => byDay(hour + 8);

/** 100 VMs of 4 vCPUs at 40% ask for 160 cores when busy, and 16 when not. */
const poolOf = (id, more = {}) => ({
  id,
  name: id,
  platform: 'kvm',
  hosts: [{ count: 8, sockets: 2, cpu: 'Xeon Gold 6130', memoryGiB: 768 }],
  vms: [
    {
      id: `${id}-vms`,
      name: id,
      workload: 'general',
      count: 100,
      vcpus: 4,
      memoryGiB: 4,
      utilizationPct: 40,
      history: id,
    },
  ],
  ...more,
});
const estate = (pools, history = [seriesOf('day', byDay), seriesOf('night', byNight)]) =>
  scenarioFrom({ format: 'corewise-scenario', version: 1, name: 'Estate', pools, history });
const merged = (history, day = {}) =>
  estate([poolOf('day', day), poolOf('night', { plan: { mergeInto: 'day' } })], history);
const planned = (scenario, index = 0) => sidesOf(scenario)[index].plan.askedCores;
const ref = (id) => ({ poolId: id, side: 'plan', list: 'vms', id: `${id}-vms` });

describe('the percentile of the sum', () => {
  it.each([
    [1, 1],
    [50, 50],
    [95, 95],
    [99.5, 100],
    [100, 100],
  ])('at %d is the nearest rank', (percentile, rank) => {
    const ramp = seriesOf('day', (hour) => (((hour * 37) % 100) + 1) / 100, undefined, 100);
    expect(planned(estate([poolOf('day', { percentile })], [ramp]))).toBeCloseTo(1.6 * rank, 1);
  });

  it('lets pools that peak at different hours share hosts', () => {
    const [day, night] = sidesOf(merged());
    expect(day.baseline.askedCores).toBeCloseTo(160, 1);
    expect(day.plan.askedCores).toBeCloseTo(176, 1);
    expect(day.plan.hostsNeeded).toBeLessThan(day.baseline.hostsNeeded + night.baseline.hostsNeeded - 3);
    expect(planned(merged([seriesOf('day', byDay), seriesOf('night', byDay)]))).toBeCloseTo(320, 1);
  });

  it.each([0.1, 0])(
    'finds a place for large VMs that are at %d of their peak when the pool is busiest',
    (idle) => {
      // By day 70 cores and a tenth of 60 fit on four hosts at 80% of 24. By night no two of the six VMs fit on one.
      const [{ plan }] = sidesOf(
        estate(
          [
            poolOf('day', {
              hosts: [hosts(4, cpu(24, 'skylake', 1))],
              spareHosts: 0,
              vms: [
                vmGroup('general', 70, 1, 100, { history: 'day' }),
                vmGroup('general', 6, 10, 100, { history: 'night' }),
              ],
              assumptions: plain(),
            }),
          ],
          [seriesOf('day', byDay), seriesOf('night', (hour) => (byNight(hour) === 1 ? 1 : idle))],
        ),
      );
      expect(plan).toMatchObject({
        hostsNeeded: 6,
        limitedBy: 'cpu',
        askedCores: expect.closeTo(70 + 60 * idle, 1),
      });
    },
  );

  it('names a VM that is too busy for any host in its own busy hours alone', () => {
    // At night it asks for 20 of 24 cores. By day it asks for 2, and the pool for 70.
    const groups = [
      vmGroup('general', 68, 1, 100, { history: 'day' }),
      vmGroup('general', 1, 20, 100, { name: 'Batch', history: 'night' }),
    ];
    const scenario = estate([poolOf('day', { hosts: [hosts(6, cpu(24, 'skylake', 1))], vms: groups })]);
    const [stop] = sizeScenario(scenario).verdict.findings;
    expect(stop).toMatchObject({
      severity: 'stop',
      message: expect.stringContaining('In its own busy hours, one VM of Batch'),
    });
  });

  it('follows VMs that are split, moved and reshaped', () => {
    const moved = moveVms(estate([poolOf('day'), poolOf('night')]), ref('night'), 'day', 25);
    expect([planned(moved, 0), planned(moved, 1)].map(Math.round)).toEqual([160 + 4, 120]);
    expect(planned(reshapeVms(moved, ref('day'), { count: 200, vcpus: 2 }))).toBeCloseTo(164, 1);
    expect(planned(narrowedTo(moved, { id: 'day' }))).toBeCloseTo(164, 1);
  });

  it('is scaled by a corrected count and by the load, and adds VMs without a history throughout', () => {
    const [group] = poolOf('day').vms;
    const steady = { ...group, id: 'steady', count: 10, history: undefined };
    // By night: 3 × 16 + 160. By day: 3 × 160 + 16, and the steady 16 × 1.5 on top.
    expect(planned(merged(undefined, { loadPct: 150, vms: [{ ...group, count: 200 }, steady] }))).toBeCloseTo(
      520,
      0,
    );
  });

  it('lines up histories of different periods by the hour of the week', () => {
    const earlier = seriesOf('night', byNight, '2025-11-03T00:00:00Z');
    expect(planned(merged([seriesOf('day', byDay), earlier]))).toBeCloseTo(176, 1);
    const eightHoursEast = seriesOf('night', byDay, '2026-01-12T00:00:00+08:00');
    expect(planned(merged([seriesOf('day', byDay), eightHoursEast]))).toBeCloseTo(176, 1);
  });

  it('never takes a gap in one history for idle VMs', () => {
    const gappy = seriesOf('night', (hour) => (hour < 168 ? NaN : 1));
    const early = seriesOf('day', (hour) => (hour < 168 ? 1 : 0.1));
    expect(planned(merged([early, gappy]))).toBeCloseTo(320, 1);
  });

  it('does not count the measured variation again in ready time', () => {
    const readyWith = (history, assumptions) => {
      const vms = [{ ...poolOf('day').vms[0], count: 300, utilizationPct: 18, history }];
      return sidesOf(estate([poolOf('day', { vms, assumptions })]))[0].baseline.readyPct;
    };
    const half = { coefficients: { 'load.overTime': 0.5 }, loadVariationPct: 40 };
    expect(readyWith('day', half)).toBeCloseTo(
      readyWith(undefined, { loadVariationPct: 40 * Math.SQRT1_2 }),
      6,
    );
    expect(readyWith('day', half)).toBeLessThan(readyWith(undefined, half));
  });
});

describe('the stored series', () => {
  it('keeps every sample within a twentieth of a percent of the peak, and gaps as gaps', () => {
    const sample = fc.option(
      fc.double({ min: 0, max: 1e6, noNaN: true }).map((value) => Math.round(value) / 100),
      { nil: NaN },
    );
    fc.assert(
      fc.property(fc.array(sample, { minLength: 1 }), (values) => {
        const series = seriesOf('any', (at) => values[at], undefined, values.length);
        return samplesOf(series).values.every((value, at) =>
          Number.isNaN(values[at]) ? Number.isNaN(value) : Math.abs(value - values[at]) <= 5e-4 * series.peak,
        );
      }),
      { seed: 1 },
    );
  });

  it.each([
    [
      '"history": "night"',
      '"history": "nigth"',
      'pools[1].vms[0].history in "night" is "nigth". It must be the id of a series',
    ],
    ['"samples": "', '"samples": "A', 'is damaged'],
    ['2026-01-12T', '2026-13-12T', 'must be a date and time'],
  ])('is refused when %s becomes %s', (from, to, cause) => {
    expect(readScenario(writeScenario(merged()).replace(from, to)).errors.join()).toContain(cause);
  });
});

describe('the verdict', () => {
  const codesOf = (scenario) => sizeScenario(scenario).verdict.findings.map(({ code }) => code);

  it('says up to what multiple of one instant the answer holds', async () => {
    const vms = INVENTORY['vms.csv'].replace('GiB', 'GiB,CPU usage %').replaceAll(',8\n', ',8,50\n');
    const { scenario } = await imported({ ...INVENTORY, 'vms.csv': vms + 'big,Prod,16,8,50\n' });
    const { verdict, pools } = sizeScenario(scenario);
    expect(pools[0].plan.demand).toEqual({ basis: 'instant', percentile: null });
    const { message } = verdict.findings.find(({ code }) => code === 'load-is-instant');
    const multiple = Number(/one instant.* up to ([\d.]+) times/.exec(message)[1]);
    const fitsAt = (factor) =>
      sidesOf({ ...scenario, pools: [{ ...scenario.pools[0], loadPct: 100 * factor }] })[0].plan.fits;
    expect([fitsAt(multiple), fitsAt(multiple + 0.11)]).toEqual([true, false]);
  });

  it('doubts a short or coarse history, and no other', () => {
    const codesWith = (changes, length) =>
      codesOf(estate([poolOf('day')], [{ ...seriesOf('day', byDay, undefined, length), ...changes }]));
    expect(codesWith({}, 48)).toContain('history-short');
    expect(codesWith({ stepSeconds: 7200 })).toContain('history-coarse');
    expect(codesWith({}, 168).join()).not.toMatch(/history|instant/);
  });
});

describe('the load over time', () => {
  it('counts the hours over each limit', () => {
    const scenario = estate([
      poolOf('day', {
        limits: { readyPct: 100 },
        assumptions: { hostOverheadPct: 0 },
        hosts: [{ ...poolOf('day').hosts[0], count: 7 }],
      }),
    ]);
    const { off, shared } = planCeilings(scenario, 'day').byPolicy;
    // 80% of six hosts of 32 cores is 153.6, less any stalls. The busy third of 336 hours is above that.
    expect(off.cores).toBeGreaterThan(130);
    expect(off.cores).toBeLessThanOrEqual(153.6);
    expect([off.hoursOver, shared.hoursOver, sidesOverTime(scenario, 'day').today.ceiling.hoursOver]).toEqual(
      [112, 0, 0],
    );
  });

  it('says what a merge saves', () => {
    expect(loadPlot(merged(), 'day').notes.join(' ')).toMatch(
      /would ask for 320 cores.*together they ask for 176/,
    );
    expect(loadPlot(merged(), 'night').notes.join(' ')).not.toContain('apart');
  });

  it('maps the week in the history’s own clock', () => {
    const tuesdayNoon = seriesOf('day', (hour) => Number(hour % 168 === 36), '2026-01-12T00:00:00-05:00');
    const { week } = loadPlot(estate([poolOf('day', { percentile: 100 })], [tuesdayNoon]), 'day');
    expect(
      week
        .flat()
        .filter(({ share }) => share > 0)
        .map(({ text }) => text),
    ).toEqual(['Tue 12:00: mean 160 cores, highest 160']);
  });

  it('pairs ready time with the load as recorded, wherever the slider stands', async () => {
    const { scenario } = await imported(dayAndNight());
    const { id } = scenario.pools[0];
    const doubled = { ...scenario, pools: scenario.pools.map((pool) => ({ ...pool, loadPct: 200 })) };
    const [before, after] = [scenario, doubled].map((each) => readyOverTime(each, id).samples);
    // 120,000 ms of an hour, over 4 vCPUs.
    expect(before[8].readyPct).toBeCloseTo(0.833, 2);
    expect(after[8].modelledPct).toBeCloseTo(before[8].modelledPct, 6);
    expect(calibrateFromHistory(scenario, id, before).days).toBe(14);
  });
});
