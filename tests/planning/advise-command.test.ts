import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { loadScenario, sizeScenario } from '#models';
import { PLATFORM_IDS } from '#models/catalog/platforms.ts';
import { addAdviseCommand } from '../../src/cli/advise-command.ts';
import { BadInput } from '../../src/cli/input.ts';
import { scratchFolder } from '../host/scratch.ts';
import { scenarioFile, vms } from '../support/builders.ts';
import { SMT_OFF, simplePool } from './support.ts';

const at = scratchFolder();
afterEach(() => vi.restoreAllMocks());

async function advised(file, ...flags) {
  writeFileSync(at('a.json'), JSON.stringify(file));
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const program = new Command();
  addAdviseCommand(program);
  await program.parseAsync(['advise', at('a.json'), ...flags], { from: 'user' });
  return log.mock.lastCall[0];
}

describe('corewise advise', () => {
  it('prints whole scenarios that fit, the fewest hosts first, with a pool on every platform', async () => {
    const file = scenarioFile(
      ...PLATFORM_IDS.map((platform) => simplePool(5, 60, { name: platform, platform, ...SMT_OFF })),
    );
    const { options } = JSON.parse(await advised(file, '--json'));
    const hosts = options.map((option) => option.extraHosts);
    expect(options.length).toBeGreaterThan(1);
    expect(hosts).toEqual(hosts.toSorted((a, b) => a - b));
    for (const { scenario, extraHosts, retiredHosts } of options) {
      const { pools } = sizeScenario(loadScenario(scenario).scenario);
      expect(pools.filter((pool) => !pool.plan.fits)).toEqual([]);
      expect(pools.reduce((sum, pool) => sum + pool.plan.hosts - pool.baseline.hosts, 0)).toBe(
        extraHosts - retiredHosts,
      );
    }
  });

  it('has no options for a plan that fits', async () => {
    expect(JSON.parse(await advised(scenarioFile(simplePool(5, 60)), '--json'))).toMatchObject({
      fits: true,
      options: [],
    });
  });

  it('prints what each option gives up, and what is ruled out', async () => {
    const text = await advised(scenarioFile(simplePool(5, 60, SMT_OFF)));
    expect(text).toMatch(/\d\. Add 1 host \(1 host to buy\)\n.*Add 1 host of.*\n +Gives up: /);
    expect(text).toMatch(/Ruled out by the required boundaries\n.*reopens L1TF/);
  });

  it('names the blocker without passing control characters to the terminal', async () => {
    const huge = vms('general', 1, 1, 10, { name: 'Huge\u001b[2J', memoryGiB: 9000 });
    const text = await advised(scenarioFile(simplePool(3, 0, { vms: [huge] })));
    expect(text).toMatch(/No way was found[^]*in Huge\uFFFD\[2J/);
  });

  it('refuses a bad file as bad input', async () => {
    await expect(advised({ format: 'other' })).rejects.toBeInstanceOf(BadInput);
  });
});
