import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extractText } from 'unpdf';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/corewise.js');

export const examplePath = (name) => join(ROOT, `public/examples/${name}.corewise.json`);

export const corewise = (args, options = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: Infinity, ...options });

export function sizeOf(path) {
  const { status, stdout, stderr } = corewise(['size', path, '--json']);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** The text of each page, with runs of white space as one space. */
export async function pdfPages(path) {
  const { text } = await extractText(new Uint8Array(readFileSync(path)));
  return text.map((page) => page.replace(/\s+/g, ' '));
}
