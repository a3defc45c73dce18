import { describe, expect, it } from 'vitest';
import { mapPools, setPlanSettings } from '#models/estate';
import { scenarioFrom, withLoads } from '#models/sizing';
import { example } from '../../e2e/support/planning.ts';
import { hasSameHeatMap } from '../../src/ui/options/same-heat-map.ts';
import { sizedOnce } from '../../src/ui/store/visited.ts';

const start = scenarioFrom(example('desktop-cluster'));
const [first, second] = start.pools.map(({ id }) => id);
const changed = (scenario, id, fields) =>
  mapPools(scenario, (pool) => (pool.id === id ? { ...pool, ...fields } : pool));
const merged = changed(start, second, { plan: { mergeInto: first } });

describe('a position that a drag has passed', () => {
  /** For each scenario in turn, the step at which the first pool's figures were worked out. */
  const sizedAt = (...scenarios) =>
    scenarios.map((scenario, step) => sizedOnce(scenario, scenario.pools[0], () => ({ step })).step);
  const reopened = (scenario) => structuredClone(scenario);

  it.each([
    ['load', (from) => withLoads(from, { [first]: 120 })],
    ['policy', (from) => setPlanSettings(from, [first], { htPolicy: 'off' })],
    ['percentile', (from) => changed(from, first, { percentile: 80 })],
    ['load of a pool that is merged into it', (from) => withLoads(from, { [second]: 120 })],
    ['growth', (from) => ({ ...from, planning: { growth: { pctPerYear: 5 } } })],
    ['isolation', (from) => ({ ...from, planning: { isolate: ['vm-to-vm'] } })],
  ])('is sized once for each %s', (_, move) => {
    const from = reopened(merged);
    expect(sizedAt(from, move(from), from, move(from))).toEqual([0, 1, 0, 1]);
  });

  it('is sized again after any other edit, to it or to a relative, and in another file', () => {
    const from = reopened(merged);
    const spared = changed(from, first, { spareHosts: 2 });
    const emptied = changed(spared, second, { vms: [] });
    expect(sizedAt(from, spared, emptied, reopened(emptied))).toEqual([0, 1, 2, 3]);
  });
});

describe('the heat map', () => {
  const both = [first, second];
  it.each([
    ['loads scaled alike', both, withLoads(start, { [first]: 130, [second]: 130 }), true],
    ['the load of its one pool', [first], withLoads(start, { [first]: 130 }), true],
    ['the policy of its pools', both, setPlanSettings(start, both, { htPolicy: 'off' }), true],
    ['loads in other proportions', both, withLoads(start, { [first]: 130 }), false],
    ['loads that fall to nothing', both, withLoads(start, { [first]: 0, [second]: 0 }), false],
    ['the load of another pool', [first], withLoads(start, { [second]: 130 }), false],
    ['the policy of another pool', [first], setPlanSettings(start, [second], { htPolicy: 'off' }), false],
    ['the spares', both, changed(start, first, { spareHosts: 2 }), false],
    ['a pool fewer', [first], { ...start, pools: start.pools.slice(0, 1) }, false],
  ])('after a change to %s', (_, poolIds, scenario, staysTheSame) => {
    expect(hasSameHeatMap({ scenario: start, poolIds }, { scenario, poolIds })).toBe(staysTheSame);
  });
});
