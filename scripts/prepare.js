// Runs before anything is installed, so it imports only from Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Ends this process if the command fails. */
export function run(command, args, options = {}) {
  const { status } = spawnSync(command, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

export function install() {
  const stamp = join(ROOT, 'node_modules/.corewise-lock');
  const lock = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  console.log('Installing dependencies…');
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
  writeFileSync(stamp, lock);
}

export function installAndBuild() {
  install();
  run(process.execPath, ['scripts/build.js']);
}

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Without a display, Electron gets a virtual one. */
export function runPlaywright(project, args = [], env = {}) {
  const display =
    project === 'electron' && !hasDisplay() ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24'] : [];
  const [command, ...rest] = [
    ...display,
    process.execPath,
    'node_modules/@playwright/test/cli.js',
    'test',
    `--project=${project}`,
    ...args,
  ];
  run(command, rest, { env: { ...process.env, ...env } });
}
