// Installs the package outside the checkout, from its tarball and from its git URL, and uses each command.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, install, run } from './prepare.js';

const INVENTORY = {
  'RVTools_tabvInfo.csv':
    'VM,Powerstate,Template,CPUs,Memory,Cluster,Host\na,poweredOn,False,2,4096,One,h1\nb,poweredOn,False,4,8192,One,h1\n',
  'RVTools_tabvHost.csv':
    'Host,Cluster,CPU Model,Speed,HT Active,# CPU,Cores per CPU,# Cores,CPU usage %,# Memory\nh1,One,Intel(R) Xeon(R) Gold 6130 CPU @ 2.10GHz,2100,True,2,16,32,5,262144\n',
};

async function check(source, folder) {
  mkdirSync(folder);
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...INVENTORY }))
    writeFileSync(join(folder, name), text);
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', source], { cwd: folder });
  const bin = join(folder, 'node_modules/.bin/corewise');
  const corewise = (...args) => execFileSync(bin, args, { cwd: folder, encoding: 'utf8' });

  corewise('import', ...Object.keys(INVENTORY), '-o', 'estate.json');
  assert.equal(JSON.parse(corewise('size', 'estate.json', '--json')).totals.vcpus, 6);
  corewise('report', 'estate.json', '-o', 'estate.pdf');
  assert.match(readFileSync(join(folder, 'estate.pdf'), 'latin1'), /^%PDF-/);

  const app = spawn(bin, ['--browser'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  const [url] = /http:\S+/.exec(String(await once(app.stdout, 'data')));
  const page = await (await fetch(url)).text().finally(() => app.kill());
  assert.match(page, /<title>Corewise/);
  console.log(`${source}: import, size, report and the app work.`);
}

install();
const scratch = mkdtempSync(join(tmpdir(), 'corewise-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
run('npm', ['pack', '--loglevel=error', '--pack-destination', scratch]);
await check(join(scratch, readdirSync(scratch)[0]), join(scratch, 'from-tarball'));
await check(`git+${pathToFileURL(ROOT).href}`, join(scratch, 'from-git'));
