import { spawnSync } from 'node:child_process';
import { PACKAGE_ROOT } from './paths.ts';
import { findElectron, hasDisplay, sandboxFlags } from './runtimes.ts';

/** Runs the app to its end. Returns why it could not, or null once it has. */
export function runElectron(switches: string[]): string | null {
  if (!hasDisplay()) return 'There is no display';
  const runtime = findElectron(PACKAGE_ROOT);
  if ('missing' in runtime) return runtime.missing;
  // Editors built on Electron set this for their terminals, and it would start plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const { status, signal, stderr } = spawnSync(runtime.path, [...sandboxFlags(), PACKAGE_ROOT, ...switches], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: Infinity,
  });
  if (status === 0 || signal === 'SIGINT' || signal === 'SIGTERM') return null;
  return `Electron stopped (${stderr?.trim().split('\n').at(-1) || signal || `exit ${status}`})`;
}
