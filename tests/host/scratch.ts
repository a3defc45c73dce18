import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

/** Gives paths in a folder that is empty at the start of every test. */
export function scratchFolder() {
  let folder = '';
  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'corewise-'))));
  afterEach(() => rmSync(folder, { recursive: true, force: true }));
  return (name = '') => join(folder, name);
}
