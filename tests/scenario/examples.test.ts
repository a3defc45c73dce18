import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readScenario, sizeScenario } from '#models';
import { changePct } from '../support/builders.ts';

const folder = new URL('../../public/examples/', import.meta.url);
const read = (name) => readScenario(readFileSync(new URL(name, folder), 'utf8'));

describe('the examples', () => {
  it.each(readdirSync(folder))('%s opens without a warning', (name) => {
    expect(read(name)).toMatchObject({ ok: true, warnings: [] });
  });

  it.each(['nutanix', 'go-euc-rdsh', 'red-hat', 'lakeside'])(
    '%s comes within 5 points of each published figure',
    (name) => {
      const { scenario } = read(`${name}.corewise.json`);
      const misses = sizeScenario(scenario).pools.flatMap(({ baseline, plan }, index) => {
        const { published } = scenario.pools[index];
        return published
          ? Math.abs(changePct(baseline[published.figure], plan[published.figure]) - published.changePct)
          : [];
      });
      expect(misses.length).toBeGreaterThan(1);
      expect(Math.max(...misses)).toBeLessThan(5);
    },
  );
});
