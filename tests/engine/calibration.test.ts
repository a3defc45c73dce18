import { describe, expect, it } from 'vitest';
import { readScenario, sizePool, writeScenario } from '#models';
import { PLATFORM_IDS } from '#models/catalog/platforms.ts';
import { seededRandom } from '#models/evidence/random.ts';
import { measuredReadyPct } from '#models/sizing/calibration.ts';
import { calibrateFromHistory } from '#models/sizing/history-calibration.ts';
import { calibrationNotes, ownValuesNote } from '#models/wording/calibration-notes.ts';
import {
  GUEST,
  changePct,
  cpu,
  hosts,
  plain,
  pool,
  scenarioOf,
  sized,
  vms,
  warningCodes,
} from '../support/builders.ts';

const BUSY = { vms: [vms('general', 40, 2, 21)] };
const SATURATED = { vms: [vms('general', 32, 1, 100)] };

describe('a measured ready time', () => {
  it('is read from milliseconds over the interval and the vCPUs', () => {
    expect(measuredReadyPct({ readyMs: 200 })).toBe(1);
    expect(measuredReadyPct({ readyMs: 36_000, intervalSeconds: 300, vcpus: 4 })).toBe(3);
  });

  it.each([
    [{ readyPct: 0.5 }, 0.5],
    [{ readyMs: 1600, vcpus: 2 }, 4],
    [{ readyPct: 25 }, 25],
  ])('of %o is reproduced', (ready, expected) => {
    const { baseline } = sized({ ...BUSY, calibration: { ready } });
    expect(baseline.readyPct).toBeCloseTo(expected, 1);
    expect(warningCodes(baseline)).not.toContain('calibration-not-reached');
  });

  it('is saved, and is not fitted again when the load changes', () => {
    const scenario = scenarioOf(pool({ ...BUSY, calibration: { ready: { readyPct: 4 } } }));
    const heavier = readScenario(
      writeScenario({ ...scenario, pools: [{ ...scenario.pools[0], loadPct: 110 }] }),
    ).scenario;
    expect(heavier.pools[0].calibration).toEqual(scenario.pools[0].calibration);
    expect(sizePool(heavier, heavier.pools[0]).baseline.readyPct).toBeGreaterThan(5);
  });

  it('draws a warning where no vCPU could wait', () => {
    expect(warningCodes(sized({ calibration: { ready: { readyPct: 4 } } }).baseline)).toContain(
      'calibration-not-reached',
    );
  });
});

describe('a before-and-after test', () => {
  const tested = (plan, measure, after) =>
    sized({ ...SATURATED, plan, calibration: { test: { measure, before: 100, after } } });

  it.each([
    [{ htPolicy: 'off' }, 'throughput', 85, 'deliveredCores'],
    [{ mitigations: GUEST }, 'throughput', 85, 'deliveredCores'],
    [{ htPolicy: 'off', mitigations: GUEST }, 'throughput', 65, 'deliveredCores'],
    [{ hosts: [hosts(1, cpu(16, 'zen3'))] }, 'throughput', 125, 'usefulCapacityCores'],
  ])('of %o in %s is reproduced', (settings, measure, after, figure) => {
    const { baseline, plan } = tested(settings, measure, after);
    expect(changePct(baseline[figure], plan[figure])).toBeCloseTo(after - 100, 1);
    expect(warningCodes(plan)).not.toContain('calibration-not-reached');
  });

  it('draws a warning when the plan cannot explain it', () => {
    expect(warningCodes(tested({}, 'throughput', 85).plan)).toContain('calibration-not-reached');
    expect(warningCodes(tested({ htPolicy: 'off' }, 'throughput', 20).plan)).toContain(
      'calibration-not-reached',
    );
  });
});

const figuresOf = ({ baseline, plan }) =>
  [baseline, plan].map(({ hostsNeeded, vmsPerHost, utilizationPct, readyPct }) => [
    hostsNeeded,
    vmsPerHost,
    utilizationPct,
    readyPct,
  ]);
const widthOf = ({ low, high }) => high - low;
const CLUSTER = { hosts: [hosts(8)], vms: [vms('web', 140, 2, 20)] };

describe('a CPU-use test', () => {
  it('is compared with the counter, which doubles on KVM when SMT goes off', () => {
    const rest = {
      vms: [vms('general', 16, 1, 50)],
      plan: { htPolicy: 'off', mitigations: GUEST },
      assumptions: plain(),
    };
    // 8 of 32 threads are busy, and then 10 of 16: mitigations add a quarter.
    const { baseline, plan } = sized({
      ...rest,
      calibration: { test: { measure: 'cpu-use', before: 25.01, after: 62.52 } },
    });
    expect(baseline.counterPct).toBeCloseTo(25, 0);
    expect(plan.utilizationPct).toBeCloseTo(62.5, 1);
  });

  it('that the release fitted to demand is set aside', () => {
    const rest = { ...CLUSTER, plan: { htPolicy: 'off', mitigations: GUEST } };
    const test = { measure: 'cpu-use', before: 26, after: 66, fitted: { 'mitigation.costScale': 6.5 } };
    const stale = sized({ ...rest, calibration: { test } });
    expect(figuresOf(stale)).toEqual(figuresOf(sized(rest)));
    expect(stale.plan.warnings.at(-1).message).toMatch(/Calibrate again/);
  });
});

describe.each(PLATFORM_IDS)('the model’s own figures on %s', (platform) => {
  it.each([{ htPolicy: 'off', mitigations: GUEST }, { htPolicy: 'same-vm' }, { mitigations: GUEST }])(
    'change nothing for %o, exact or as a screen rounds them',
    (plan) => {
      const rest = { ...CLUSTER, platform, plan };
      const own = sized(rest);
      const testOf = (measure, read) => ({
        test: { measure, before: read(own.baseline), after: read(own.plan) },
      });
      for (const calibration of [
        testOf('cpu-use', (side) => side.counterPct),
        testOf('cpu-use', (side) => Math.round(side.counterPct)),
        testOf('throughput', (side) => side.usefulCapacityCores),
        testOf('throughput', (side) => Number(side.usefulCapacityCores.toFixed(1))),
        { ready: { readyPct: own.baseline.readyPct } },
        { ready: { readyPct: Number(own.baseline.readyPct.toFixed(1)) } },
        { ready: { readyMs: own.baseline.readyMs } },
        { ready: { readyMs: Math.round(own.baseline.readyMs) } },
      ]) {
        const calibrated = sized({ ...rest, calibration });
        expect(figuresOf(calibrated)).toEqual(figuresOf(own));
        expect([calibrated.baseline, calibrated.plan].flatMap(warningCodes)).not.toContain(
          'calibration-not-reached',
        );
      }
    },
  );
});

describe('a fit that fails', () => {
  it.each([
    { test: { measure: 'throughput', before: 100, after: 20 } },
    { test: { measure: 'throughput', before: 100, after: 20, fitted: { 'smt.gainScale': 3 } } },
    { ready: { readyPct: 60 } },
  ])('is not applied, and page one does not call it a calibration: %o', (calibration) => {
    const rest = { plan: { htPolicy: 'off' } };
    expect(figuresOf(sized({ ...rest, calibration }))).toEqual(figuresOf(sized(rest)));
    expect(ownValuesNote(scenarioOf(pool({ ...rest, calibration })))).toBe(
      'A measurement could not be applied: Pool.',
    );
  });
});

it.each([1.234567890123456, 4.567890123456789])(
  'meets a ready time of %d, with all its digits',
  (readyPct) => {
    expect(sized({ ...BUSY, calibration: { ready: { readyPct } } }).baseline.readyPct).toBeCloseTo(
      readyPct,
      2,
    );
  },
);

it('one measurement narrows an interval, and does not close it', () => {
  const rest = { ...BUSY, plan: { htPolicy: 'off' } };
  const before = sized(rest);
  const after = sized({
    ...rest,
    calibration: {
      test: { measure: 'throughput', before: 100, after: 76 },
      ready: { readyPct: before.baseline.readyPct },
    },
  });
  for (const likelyOf of [(each) => each.change.capacityPct, (each) => each.baseline.likely.readyPct]) {
    expect(widthOf(likelyOf(after))).toBeLessThan(0.8 * widthOf(likelyOf(before)));
    expect(widthOf(likelyOf(after))).toBeGreaterThan(0.3 * widthOf(likelyOf(before)));
  }
});

it('a ready time narrows nothing on the hypervisor that the plan moves to', () => {
  const rest = { ...BUSY, platform: 'esxi', plan: { platform: 'kvm' } };
  const before = sized(rest);
  const after = sized({ ...rest, calibration: { ready: { readyPct: before.baseline.readyPct } } });
  expect(widthOf(after.baseline.likely.readyPct)).toBeLessThan(widthOf(before.baseline.likely.readyPct));
  expect(after.plan.likely).toEqual(before.plan.likely);
});

describe('a pool that the plan merges away', () => {
  const merged = (ready) =>
    scenarioOf(
      pool({ ...BUSY, plan: { mergeInto: 'target' }, calibration: { ready } }),
      pool({ id: 'target', name: 'Target' }),
    );

  it('is calibrated for today only, and says so', () => {
    const scenario = merged({ readyPct: 4 });
    expect(ownValuesNote(scenario)).toBe('Calibrated to the user’s measurements: Pool (today only).');
    expect(calibrationNotes(scenario, scenario.pools[0])[0]).toMatch(/for today only/);
  });

  it('still says why a fit failed', () => {
    const scenario = merged({ readyPct: 99 });
    expect(warningCodes(sizePool(scenario, scenario.pools[0]).baseline)).toContain('calibration-not-reached');
  });
});

it('a test says when it was compared with more hosts than today’s', () => {
  const noteWith = (count) => {
    const plan = { htPolicy: 'off', hosts: [hosts(count)] };
    const test = { measure: 'throughput', before: 100, after: 80 };
    const scenario = scenarioOf(pool({ ...CLUSTER, plan, calibration: { test } }));
    return calibrationNotes(scenario, scenario.pools[0])[0];
  };
  expect(noteWith(9)).toMatch(/also changes the number of hosts/);
  expect(noteWith(8)).not.toMatch(/also changes/);
});

it('what the importer derived is not set by the user, until the user changes it', () => {
  const noteFor = (hostOverheadPct) =>
    ownValuesNote(scenarioOf(pool({ assumptions: { hostOverheadPct, importedOverheadPct: 4 } })));
  expect([noteFor(4), noteFor(6)]).toEqual([null, 'Coefficients set by the user: Pool.']);
});

describe('a history of ready time', () => {
  const scenario = scenarioOf(pool({ platform: 'esxi', vms: [vms('general', 24, 1, 40)] }));
  const { id } = scenario.pools[0];
  /** With a thread for every vCPU and none under a third busy, ready time is `onBusyHost` × (load per core / 0.85)². */
  function historyOf(days, onBusyHost) {
    const random = seededRandom(7);
    return Array.from({ length: 24 * days }, (_, hour) => {
      const [day, load] = [Math.floor(hour / 24), 0.85 + 0.5 * random()];
      const busy = (9.6 * load + 0.32) / 13.6;
      return { day, load, readyPct: onBusyHost(day) * busy ** 2 * (0.9 + 0.2 * random()) };
    });
  }

  it('finds the wait that made it, and reports the error on days left out', () => {
    const fit = calibrateFromHistory(
      scenario,
      id,
      historyOf(7, () => 6),
    );
    expect(fit).toMatchObject({ status: 'applied', days: 7 });
    expect(fit.errorLeftOut).toBeLessThan(1.1);
    expect(fit.errorBefore).toBeGreaterThan(2);
    const [saved] = readScenario(writeScenario(fit.scenario)).scenario.pools;
    expect(saved.calibration.ready.fitted).toEqual({
      'wake.esxi': expect.closeTo(6, 0),
      'likely.ready': 1.5,
    });
    expect(calibrationNotes(fit.scenario, saved)[0]).toMatch(/7 days.*left out/);
  });

  it.each(['esxi', 'kvm', 'hyper-v'])('moves nothing when it is the model’s own, on %s', (platform) => {
    const rest = { ...BUSY, platform };
    const samples = [0.6, 0.8, 1, 1.1].flatMap((load) => {
      const { readyPct } = sized({ ...rest, loadPct: 100 * load }).baseline;
      return [0, 1, 2].map((day) => ({ day, load, readyPct }));
    });
    const own = scenarioOf(pool(rest));
    const fit = calibrateFromHistory(own, own.pools[0].id, samples);
    expect(figuresOf(sizePool(fit.scenario, fit.scenario.pools[0]))).toEqual(figuresOf(sized(rest)));
  });

  it('is refused when the other days do not predict a day', () => {
    const fit = calibrateFromHistory(
      scenario,
      id,
      historyOf(4, (day) => [0.3, 1, 5, 20][day]),
    );
    expect(fit.status).toBe('out-of-reach');
  });

  it('needs days to leave out', () => {
    expect(
      calibrateFromHistory(
        scenario,
        id,
        historyOf(2, () => 6),
      ),
    ).toEqual({ status: 'too-few-days', days: 2, daysNeeded: 3 });
  });
});

describe('the range', () => {
  it('spans the ends of the coefficients', () => {
    // 4 cores asked, and 1 to 5% of 16 kept for the hypervisor.
    const { range } = sized({ plan: { htPolicy: 'off' } }).plan;
    expect(range.utilizationPct).toEqual({ low: expect.closeTo(26), high: expect.closeTo(30) });
  });

  it("closes around a user's own values", () => {
    const { range } = sized({ assumptions: plain({ 'general.smtYield': 2 }) }).plan;
    expect(range.utilizationPct).toEqual({ low: expect.closeTo(12.5), high: expect.closeTo(12.5) });
  });

  it('holds the answers that its ends give when entered by hand', () => {
    const large = {
      vms: [vms('general', 2000, 1, 50)],
      plan: { htPolicy: 'off' },
      limits: { readyPct: 100 },
    };
    // 12.8 cores less 0.16 take 25 VMs, and less 0.8 take 24.
    const { extraHostsRange, plan } = sized(large);
    expect(plan.range.hostsNeeded).toEqual({ low: 80, high: 84 });
    expect(extraHostsRange).toEqual({ low: 79, high: 83 });
  });
});
