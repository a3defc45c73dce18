import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { readScenario } from '#models';
import { addImportCommand } from '../../src/cli/import-command.ts';
import { BadInput } from '../../src/cli/input.ts';
import { HOSTS, TOTALS, VMS, rvtoolsSheets } from './exports.ts';
import { totalsOf } from './support.ts';
import { workbookOf } from './workbook.ts';

const folder = mkdtempSync(join(tmpdir(), 'corewise-import-'));
const output = join(folder, 'out.json');
const warnings = vi.spyOn(console, 'error').mockReturnValue();
vi.spyOn(console, 'log').mockReturnValue();

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function run(...words) {
  const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  addImportCommand(program);
  await program.parseAsync(['import', '-o', output, ...words], { from: 'user' });
  return readScenario(readFileSync(output, 'utf8'));
}

beforeEach(() => rmSync(output, { force: true }));
afterAll(() => rmSync(folder, { recursive: true }));

describe('corewise import', () => {
  it('writes a scenario that opens without warnings', async () => {
    const result = await run(file('a.xlsx', workbookOf(rvtoolsSheets())));
    expect(result.warnings).toEqual([]);
    expect(totalsOf(result)).toEqual(TOTALS);
  });

  it('keeps the hosts as listed, and prints its doubts as warnings', async () => {
    const path = file('short.xlsx', workbookOf(rvtoolsSheets(VMS, HOSTS.slice(1))));
    expect(totalsOf(await run(path)).hosts).toBe(2);
    expect(warnings).toHaveBeenCalledWith(expect.stringContaining('warning: Prod: The VMs name 2 hosts'));
    expect(totalsOf(await run(path, '--add-missing-hosts')).hosts).toBe(3);
  });

  it('says how to answer a question, and takes the answer', async () => {
    const path = file('odd.csv', 'Box;Brains;Space\na;4;1,024\n');
    const columns = ['--column', 'vcpus=brains', '--column', 'memory=Space:GB'];
    await expect(run(path)).rejects.toThrow('--column');
    await expect(run(path, ...columns)).rejects.toThrow('--decimal');
    expect(existsSync(output)).toBe(false);
    const { scenario } = await run(
      path,
      ...columns,
      '--decimal',
      'point',
      '--cpu',
      'epyc 7302',
      '--host-memory',
      '2048',
    );
    expect(scenario.pools[0]).toMatchObject({
      hosts: [{ cpu: 'EPYC 7302', memoryGiB: 2048 }],
      vms: [{ vcpus: 4, memoryGiB: 1024 }],
    });
  });

  it('never overwrites an input, even through a link', async () => {
    const text = 'vCPU,RAM GB\n1,1\n';
    const path = file('keep.csv', text);
    symlinkSync(path, output);
    await expect(run(path)).rejects.toThrow('would overwrite');
    expect(readFileSync(path, 'utf8')).toBe(text);
  });

  it('reports an unreadable file as bad input', async () => {
    await expect(run(join(folder, 'absent.xlsx'))).rejects.toThrow(
      'absent.xlsx: there is no such file or folder.',
    );
    await expect(run(file('a.pdf', '%PDF'))).rejects.toBeInstanceOf(BadInput);
  });

  it('refuses a CPU that it does not know', async () => {
    await expect(run('a.csv', '--cpu', 'Xeon Gld 6130')).rejects.toThrow('Did you mean "Xeon Gold 6130"?');
  });
});
