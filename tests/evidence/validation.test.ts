import { describe, expect, it } from 'vitest';
import fitted from '#models/catalog/data/fitted.json' with { type: 'json' };
import { cpuLoad, missOf, predict, ruleOfThumb } from '#models/evidence/case.ts';
import { HEADLINE_CASES } from '#models/evidence/core-cases.ts';
import results from '#models/evidence/data/results.json' with { type: 'json' };
import { FIT_CASES, fitCoefficients, valuesOf } from '#models/evidence/fit.ts';
import { PUBLISHED_CASES } from '#models/evidence/published-cases.ts';
import { SIMULATED_CASES, simulationComparisons } from '#models/evidence/ready-cases.ts';
import { errorsOf, ruleErrorsOf, summarize, verdictOn } from '#models/evidence/table.ts';
import { SECTIONS } from '#models/evidence/validation.ts';

const stored = (id) => results.find((section) => section.id === id);
const STALE = 'stale: run `npm run fit`, then `npm run validate -- --write`';
const near = (value) => expect.closeTo(value, 1);

describe('the stored figures', () => {
  it('fitted.json is what the fit gives', () => {
    expect(fitted, STALE).toEqual(fitCoefficients(FIT_CASES));
  });

  it('results.json has every section', () => {
    expect(
      results.map(({ id }) => id),
      STALE,
    ).toEqual(Object.keys(SECTIONS));
  });

  it.each(['headline', 'run-queue', 'density', 'supporting', 'sessions', 'syscalls'])(
    'results.json has the current %s rows',
    (id) => {
      expect(stored(id), STALE).toEqual({ id, ...SECTIONS[id]() });
    },
  );

  // Refitting without each study and simulating every case take half a minute, so those two are sampled.
  it('results.json has the current published rows, predicted without their own study', () => {
    const { rows } = stored('left-out');
    expect(rows, STALE).toMatchObject(
      PUBLISHED_CASES.map((row) => ({
        label: row.label,
        measured: [near(row.measured)],
        shipped: near(predict(row).change),
      })),
    );
    const isMds = ({ study }) => study === 'go-euc-mds';
    const without = fitCoefficients(FIT_CASES.filter((row) => !isMds(row)));
    expect(without).not.toHaveProperty(['windows.storeBypassPct']);
    expect(
      rows.filter(isMds).map((row) => row.predicted),
      STALE,
    ).toEqual(PUBLISHED_CASES.filter(isMds).map((row) => near(predict(row, valuesOf(without)).change)));
  });

  it('results.json has the current simulated rows', () => {
    const sample = simulationComparisons(SIMULATED_CASES.filter((_, index) => index % 11 === 3));
    expect(sample.length).toBeGreaterThan(4);
    for (const { label, measured, predicted } of sample)
      expect(
        stored('simulation').rows.find((row) => row.label === label),
        STALE,
      ).toMatchObject({ measured: [near(measured)], predicted: near(predicted) });
  });
});

describe('accuracy', () => {
  it.each([
    ['headline', 2, 5],
    ['run-queue', 20, 40],
    ['simulation', 10, 25],
  ])('meets the %s goal', (id, median, p90) => {
    expect(errorsOf(stored(id)).median).toBeLessThanOrEqual(median);
    expect(errorsOf(stored(id)).p90).toBeLessThanOrEqual(p90);
  });

  it('beats all three rules of thumb on the studies left out', () => {
    const { median, p90 } = errorsOf(stored('left-out'));
    expect(ruleErrorsOf(stored('left-out')).map((rule) => median < rule.median && p90 < rule.p90)).toEqual([
      true,
      true,
      true,
    ]);
  });
});

describe('scoring', () => {
  it('counts the distance to a figure, or to the nearer end of a range', () => {
    expect([
      missOf(-12, -15),
      missOf(-12, [-30, -10]),
      missOf(-35, [-30, -10]),
      missOf(-4, [-30, -10]),
    ]).toEqual([3, 0, -5, 6]);
  });

  it('summarizes the size of the errors, and names a missed goal', () => {
    const errors = [0, -1, 2, -3, 4, -5, 6, -7, 8, -9, 10];
    expect(summarize(errors)).toEqual({ median: 5, p90: 9 });
    const rows = errors.map((error) => ({ error }));
    expect(verdictOn({ rows, goal: { median: 5, p90: 9 } })).toBe('met');
    expect(verdictOn({ rows, goal: { median: 4, p90: 9 } })).toBe('missed: median');
  });

  it('has the rules see Hyper-Threading and no mitigation', () => {
    const scaV1 = HEADLINE_CASES.find(({ label }) => label === 'TPC-C, SCAv1');
    expect([1, 1.5, 2].map((worth) => ruleOfThumb(scaV1, worth))).toEqual([near(0), near(-33.33), near(-50)]);
    expect(
      ruleOfThumb(
        HEADLINE_CASES.find(({ figure }) => figure === cpuLoad),
        1.5,
      ),
    ).toBe(0);
  });
});
