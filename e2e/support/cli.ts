import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extractText } from 'unpdf';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/corewise.js');

export const examplePath = (name) => join(ROOT, `public/examples/${name}.corewise.json`);

// The test runners force colour, which makes Node warn on standard error wherever NO_COLOR is set too.
export const corewise = (args, { env = process.env } = {}) =>
  spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...env, FORCE_COLOR: undefined },
  });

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
