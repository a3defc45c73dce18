import { mkdirSync, readFileSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readText, writeWhole } from '../../src/host/disk.ts';
import { REQUESTS } from '../../src/host/ipc-contract.ts';
import { staticFile } from '../../src/host/static-files.ts';
import { scratchFolder } from './scratch.ts';

const at = scratchFolder();

describe('reading', () => {
  const marked = Buffer.from('\uFEFFZürich', 'utf16le');
  it.each([
    ['UTF-8', Buffer.from('\uFEFFZürich')],
    ['UTF-16LE', marked],
    ['UTF-16BE', Buffer.from(marked).swap16()],
    ['Windows-1252', Buffer.from('Zürich', 'latin1')],
  ])('decodes %s', async (_, bytes) => {
    writeFileSync(at('a.json'), bytes);
    expect(await readText(at('a.json'))).toBe('Zürich');
  });

  it('refuses a huge file by its size', async () => {
    writeFileSync(at('a.json'), '');
    truncateSync(at('a.json'), 51 * 2 ** 20);
    await expect(readText(at('a.json'))).rejects.toThrow(/larger than 50 MiB/);
  });
});

describe('writing', () => {
  it('replaces a file and leaves nothing beside it', async () => {
    writeFileSync(at('a.json'), 'old');
    await writeWhole(at('a.json'), 'new');
    expect([readFileSync(at('a.json'), 'utf8'), readdirSync(at())]).toEqual(['new', ['a.json']]);
  });

  it('does not recreate a folder that has vanished', async () => {
    await expect(writeWhole(at('share/a.json'), 'new')).rejects.toThrow(
      /^Cannot write .*a\.json: there is no such file or folder\.$/,
    );
    expect(readdirSync(at())).toEqual([]);
  });
});

describe('what the page may ask for', () => {
  it('serves the UI’s own files, under a policy that allows no connection', async () => {
    mkdirSync(at('ui'));
    for (const name of ['ui/index.html', 'beside.html']) writeFileSync(at(name), name);
    const { body, headers } = await staticFile(at('ui'), '/');
    expect(String(body)).toBe('ui/index.html');
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'(?!.*connect-src)/);
    for (const path of ['/../beside.html', '/%2e%2e/beside.html', '/%'])
      expect(await staticFile(at('ui'), path)).toBeNull();
  });

  it('accepts no path in a request to save', () => {
    const accepts = (changes) =>
      REQUESTS.save.safeParse({ text: '', suggestedName: 'a.json', ...changes }).success;
    expect(
      [{}, { path: 'b.json' }, { handle: 'b.json' }, { suggestedName: '../a.json' }].map(accepts),
    ).toEqual([true, false, false, false]);
  });
});
