// Builds the unpacked Linux app, and runs the main flow in it.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import shipped from '../electron/packaging.js';
import { ROOT, installAndBuild, runPlaywright } from './prepare.js';

installAndBuild();
const { build } = await import('electron-builder');
const scratch = mkdtempSync(join(tmpdir(), 'corewise-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const config = structuredClone(shipped);
config.directories.output = scratch;
// Playwright attaches through the inspector, so this build alone leaves that fuse on.
config.electronFuses.enableNodeCliInspectArguments = true;

const ownRuntime = process.env.ELECTRON_OVERRIDE_DIST_PATH;
if (ownRuntime) {
  config.electronDist = join(scratch, 'runtime');
  config.electronVersion = execFileSync(join(ownRuntime, 'electron'), ['-p', 'process.versions.electron'], {
    encoding: 'utf8',
    env: { ELECTRON_RUN_AS_NODE: '1' },
  }).trim();
  cpSync(ownRuntime, config.electronDist, { recursive: true, dereference: true });
  rmSync(join(config.electronDist, 'resources/app'), { recursive: true, force: true });
  // This fuse came with Electron 29.
  if (parseInt(config.electronVersion) < 29) delete config.electronFuses.grantFileProtocolExtraPrivileges;
}

// As a file, because an object would be merged over the shipped configuration.
writeFileSync(join(scratch, 'config.json'), JSON.stringify(config));
await build({ projectDir: ROOT, linux: ['dir'], publish: 'never', config: join(scratch, 'config.json') });
runPlaywright('electron', ['main-flow'], { COREWISE_PACKAGED: join(scratch, 'linux-unpacked/corewise') });
