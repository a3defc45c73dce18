/** Times the import beside SheetJS, each run in a process of its own: `npx tsx bench/import.ts`. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { quantile } from '#models/math.ts';
import { readInventory, surveyFiles } from '../src/import/read.ts';
import { DEFAULT_CHOICES } from '../src/import/scenario/choices.ts';
import { estateOf, reviewOf } from '../src/import/scenario/review.ts';
import { NEEDED_TABS, rvtoolsWorkbook } from './import-workbook.ts';

export interface Run {
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
}

export interface ImportTimings {
  fileMiB: number;
  corewise: Run;
  sheetjs: Run;
  sheetjsNeededTabs: Run;
  corewiseTenTimes: Run;
}

const VMS = 20_000;
const ROUNDS = 3;

async function sheetjs(sheets?: string[]) {
  const { read, utils } = await import('xlsx');
  // Its fastest and smallest way to hold a sheet, without formatted text.
  const options = { dense: true, cellText: false, cellHTML: false, cellFormula: false, sheets };
  return (path: string) => utils.decode_range(read(readFileSync(path), options).Sheets.vInfo['!ref']).e.r;
}

/** Each loads its code, and gives the work to time, which returns the number of VMs that it found. */
const READERS = {
  corewise: async () => async (path: string) => {
    const inventory = await readInventory(await surveyFiles([{ name: path, bytes: readFileSync(path) }]));
    return reviewOf(estateOf(inventory, [path]), DEFAULT_CHOICES).totals.vms;
  },
  sheetjs: () => sheetjs(),
  sheetjsNeededTabs: () => sheetjs(NEEDED_TABS),
};

async function measure(reader: string, path: string, vms: number): Promise<Run> {
  const work = await READERS[reader]();
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const found = await work(path);
  const [elapsed, { user, system }] = [performance.now() - start, process.cpuUsage(cpuStart)];
  if (found !== vms) throw new Error(`${reader} found ${found} of ${vms} VMs`);
  return {
    seconds: elapsed / 1000,
    cpuSeconds: (user + system) / 1e6,
    peakMiB: process.resourceUsage().maxRSS / 1024,
  };
}

/** Even the workbook is written in another process, since a child inherits its parent's peak memory. */
const inChild = (job: string, path: string, vms: number) =>
  execFileSync(
    process.execPath,
    ['--import', 'tsx', fileURLToPath(import.meta.url), job, path, String(vms)],
    { encoding: 'utf8' },
  );

function medianOf(runs: Run[]): Run {
  const median = (figure: keyof Run) =>
    quantile(
      runs.map((run) => run[figure]),
      0.5,
    );
  return { seconds: median('seconds'), cpuSeconds: median('cpuSeconds'), peakMiB: median('peakMiB') };
}

export function importTimings(): ImportTimings {
  const folder = mkdtempSync(join(tmpdir(), 'corewise-bench-'));
  const pathFor = (vms: number) => join(folder, `${vms}.xlsx`);
  const run = (reader: string, vms: number): Run => JSON.parse(inChild(reader, pathFor(vms), vms));
  try {
    for (const vms of [VMS, 10 * VMS]) inChild('write', pathFor(vms), vms);
    // The readers take turns, so that other work on the machine falls on all alike.
    const rounds = Array.from({ length: ROUNDS }, () => ({
      corewise: run('corewise', VMS),
      sheetjs: run('sheetjs', VMS),
      sheetjsNeededTabs: run('sheetjsNeededTabs', VMS),
      corewiseTenTimes: run('corewise', 10 * VMS),
    }));
    const of = (name: keyof (typeof rounds)[number]) => medianOf(rounds.map((round) => round[name]));
    return {
      fileMiB: statSync(pathFor(VMS)).size / 2 ** 20,
      corewise: of('corewise'),
      sheetjs: of('sheetjs'),
      sheetjsNeededTabs: of('sheetjsNeededTabs'),
      corewiseTenTimes: of('corewiseTenTimes'),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function print({ fileMiB, ...runs }: ImportTimings): void {
  console.log(`${VMS} VMs in a workbook of ${fileMiB.toFixed(1)} MiB; medians of ${ROUNDS} runs.`);
  const rows = Object.entries(runs).map(([reader, { seconds, cpuSeconds, peakMiB }]) => ({
    reader,
    seconds: Number(seconds.toFixed(2)),
    'CPU seconds': Number(cpuSeconds.toFixed(2)),
    'peak MiB': Math.round(peakMiB),
    'time ×': Number((seconds / runs.corewise.seconds).toFixed(1)),
    'memory ×': Number((peakMiB / runs.corewise.peakMiB).toFixed(1)),
  }));
  console.table(rows);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  const [job, path, vms] = process.argv.slice(2);
  if (job === undefined) print(importTimings());
  else if (job === 'write') writeFileSync(path, rvtoolsWorkbook(Number(vms)));
  else console.log(JSON.stringify(await measure(job, path, Number(vms))));
}
