import { spawnSync } from 'node:child_process';
import { ROOT, hasDisplay, installAndBuild, run, runPlaywright } from './prepare.js';

installAndBuild();
// Imported only now, because a fresh clone has had nothing to load TypeScript with.
const { tsImport } = await import('tsx/esm/api');
const { findChromium, findElectron } = await tsImport('../src/cli/runtimes.ts', import.meta.url);

const hasXvfb = () => spawnSync('xvfb-run', ['--help']).error === undefined;

function electronObstacle() {
  const runtime = findElectron(ROOT);
  if ('missing' in runtime) return runtime.missing;
  return hasDisplay() || hasXvfb() ? null : 'There is no display, and no xvfb-run';
}

const suites = [
  { name: 'Unit tests', start: () => run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run']) },
  { name: 'App in Electron', obstacle: electronObstacle(), start: () => runPlaywright('electron') },
  {
    name: 'App in Chromium',
    obstacle: findChromium() ? null : 'No Chrome, Edge or Chromium was found; COREWISE_BROWSER names one',
    start: () => runPlaywright('chromium'),
  },
];

for (const { start, obstacle } of suites) if (!obstacle) start();
for (const { name, obstacle } of suites)
  console.log(obstacle ? `${name}: SKIPPED. ${obstacle}.` : `${name}: passed.`);
if (process.env.CI && suites.some(({ obstacle }) => obstacle)) {
  console.error('In CI, a skipped suite is a failure.');
  process.exitCode = 1;
}
