import { describe, expect, it } from 'vitest';
import { simulate } from '#models/evidence/simulation.ts';

const run = (cores, sharing, groups, duration = 200, seed = 1) =>
  simulate({ cores, smtYield: 1.3, sharing, groups }, duration, seed);
const busy = (count, vcpus) => ({ count, vcpus, sleep: 0 });

function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1)).toBeLessThan(share);
}

describe('the simulation against closed forms', () => {
  it('runs a lone vCPU for one burst in every burst and sleep', () => {
    const { readyPct, workPct } = run(1, 'nobody', [{ count: 1, vcpus: 1, sleep: 3 }], 50_000);
    expect(readyPct).toBe(0);
    expectWithin(workPct[0], 25, 0.03);
  });

  // The machine-repair queue: with a = 1 / sleep, state k weighs N! / (N − k)! · aᵏ / (μ(1) · … · μ(k)).
  it.each([
    // Weights 1, 1, 1/2.
    [1, 'nobody', 2, 2, 0.5 / 2.5 / 2, 1.5 / 2.5 / 2],
    // Weights 1, 3, 3, 3/2.
    [2, 'nobody', 3, 1, 1.5 / 8.5 / 3, 12 / 8.5 / 3],
    // Weights 1, 3, 6/1.3, 6/1.69, which add up to 12.166.
    [1, 'anyone', 3, 1, 3.55 / 12.166 / 3, (3 + 1.3 * 8.166) / 12.166 / 3],
  ])(
    'matches the queue on %d cores shared by %s, with %d vCPUs',
    (cores, sharing, count, sleep, ready, work) => {
      const { readyPct, workPct } = run(cores, sharing, [{ count, vcpus: 1, sleep }], 50_000);
      expectWithin(readyPct, 100 * ready, 0.04);
      expectWithin(workPct[0], 100 * work, 0.02);
    },
  );

  it.each([
    ['nobody', busy(8, 2), 75, 25],
    ['anyone', busy(16, 1), 50, 32.5],
    ['same-vm', busy(16, 1), 75, 25],
    ['same-vm', busy(8, 2), 50, 32.5],
    ['fixed-pairs', busy(8, 2), 50, 32.5],
    ['same-vm', busy(1, 2), 0, 100],
    ['fixed-pairs', busy(1, 2), 0, 65],
  ])('shares 4 cores (%s) among %o', (sharing, group, ready, work) => {
    const { readyPct, workPct } = run(4, sharing, [group]);
    expect(readyPct).toBeCloseTo(ready, 0);
    expect(workPct[0]).toBeCloseTo(work, 0);
  });

  it('repeats with the same seed, and only then', () => {
    const withSeed = (seed) => run(2, 'anyone', [{ count: 3, vcpus: 2, sleep: 1 }], 100, seed);
    expect(withSeed(1)).toEqual(withSeed(1));
    expect(withSeed(1)).not.toEqual(withSeed(2));
  });
});
