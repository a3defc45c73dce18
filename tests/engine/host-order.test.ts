import { describe, expect, it } from 'vitest';
import { byCpu, byMemory, fleetOf, inOrder } from '#models/limits/fleet.ts';
import { sorted } from '#models/rank.ts';
import { inputsOf, scenarioFrom } from '#models/sizing';
import { example } from '../../e2e/support/planning.ts';

describe('the order of hosts', () => {
  it.each([
    ['CPU', byCpu],
    ['memory', byMemory],
  ])('by %s leaves like hosts as listed, whatever they run', (_, order) => {
    const scenario = scenarioFrom(example('desktop-cluster'));
    const [[today], [plan]] = ['baseline', 'plan'].map((side) =>
      fleetOf(inputsOf(scenario, scenario.pools[0], side)),
    );
    expect([order(today.host, plan.host), order(plan.host, today.host)]).toEqual([0, 0]);
    expect(inOrder([today, plan], order)[0]).toBe(today);
    expect(inOrder([plan, today], order)[0]).toBe(plan);
  });

  it('is the same for a short list as the language’s own sort gives', () => {
    const byKey = (a, b) => a.key - b.key;
    for (let length = 0; length < 16; length++) {
      const items = Array.from({ length }, (_, at) => ({ key: (7 * at + length) % 5, at }));
      expect(sorted(items, byKey)).toEqual(items.toSorted(byKey));
    }
  });
});
