import { spawnSync } from 'node:child_process';
import { ROOT, installAndBuild, run } from './prepare.js';

installAndBuild();
// Imported only now, because a fresh clone has had nothing to load TypeScript with.
const { tsImport } = await import('tsx/esm/api');
const { findChromium, findElectron, hasDisplay } = await tsImport('../src/cli/runtimes.ts', import.meta.url);

const hasXvfb = () => spawnSync('xvfb-run', ['--help']).error === undefined;
const playwright = (project) => [
  process.execPath,
  'node_modules/@playwright/test/cli.js',
  'test',
  `--project=${project}`,
];

function electronObstacle() {
  const runtime = findElectron(ROOT);
  if ('missing' in runtime) return runtime.missing;
  return hasDisplay() || hasXvfb() ? null : 'There is no display, and no xvfb-run';
}

const suites = [
  { name: 'Unit tests', command: [process.execPath, 'node_modules/vitest/vitest.mjs', 'run'] },
  {
    name: 'App in Electron',
    obstacle: electronObstacle(),
    command: [
      ...(hasDisplay() ? [] : ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24']),
      ...playwright('electron'),
    ],
  },
  {
    name: 'App in Chromium',
    obstacle: findChromium() ? null : 'No Chrome, Edge or Chromium was found; COREWISE_BROWSER names one',
    command: playwright('chromium'),
  },
];

for (const {
  command: [program, ...args],
  obstacle,
} of suites)
  if (!obstacle) run(program, args);
for (const { name, obstacle } of suites)
  console.log(obstacle ? `${name}: SKIPPED. ${obstacle}.` : `${name}: passed.`);
if (process.env.CI && suites.some(({ obstacle }) => obstacle)) {
  console.error('In CI, a skipped suite is a failure.');
  process.exitCode = 1;
}
