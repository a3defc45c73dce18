/** Times the built library in CPU time, so that other work on the machine matters little. */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { quantile } from '#models/math.ts';
import { bundled } from './bundled.ts';
import { estateOf, estatesAtTheLimits, nestedEstateOf } from './estates.ts';

const { loadScenario, readScenario, sizePool, sizeScenario, writeScenario } = await import(
  new URL('../dist/lib/index.js', import.meta.url).href
);

/** The app's own way to size a pool, which the library does not export. */
async function appSizing() {
  const built = await bundled('models/sizing/size.ts');
  return (scenario, pool) => {
    // A copy, as after an edit, so that nothing is remembered.
    const edited = { ...pool };
    return built.sizePool({ ...scenario, pools: [edited] }, edited);
  };
}

const ROUNDS = 15;
/** For jobs that take the best part of a second. */
const FEW_ROUNDS = 5;
/** CPU time counts the compiler’s threads, which are busy for the first 4,000 or so sizings. */
const WARM_UP_ROUNDS = 250;
const CALLS_PER_ROUND = 5;
/** What the engine keeps between calls swings by 3 MiB, as much as one result of the large estate. */
const KEPT_RESULTS = 20;

function cpuMs(work, calls) {
  const start = process.cpuUsage();
  for (let call = 0; call < calls; call++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / calls;
}

/** Each job's median. The jobs take turns, so that a slow spell of the machine meets them all alike. */
function mediansOf(jobs, length = ROUNDS) {
  const rounds = Array.from({ length }, () => jobs.map((job) => job()));
  return jobs.map((_, index) =>
    quantile(
      rounds.map((round) => round[index]),
      0.5,
    ),
  );
}

function heapMiB(work) {
  setFlagsFromString('--expose-gc');
  const settledHeap = () => {
    runInNewContext('gc()');
    return process.memoryUsage().heapUsed;
  };
  // So that what the engine remembers of its last job is in both readings.
  work();
  const before = settledHeap();
  const kept = Array.from({ length: KEPT_RESULTS }, work);
  return (settledHeap() - before) / kept.length / 2 ** 20;
}

function poolTimes(scenario, size) {
  for (let round = 0; round < WARM_UP_ROUNDS; round++)
    for (const pool of scenario.pools) size(scenario, pool);
  const times = mediansOf(
    scenario.pools.map((pool) => () => cpuMs(() => size(scenario, pool), CALLS_PER_ROUND)),
  );
  return { medianMs: quantile(times, 0.5), slowestMs: Math.max(...times) };
}

/** The usual estate is run ten times as often, so that both do as much work and meet as many collections. */
function scaling(usual, large, work) {
  work(large);
  const [usualMs, largeMs] = mediansOf(
    [() => cpuMs(() => work(usual), 10), () => cpuMs(() => work(large), 1)],
    FEW_ROUNDS,
  );
  const [usualMiB, largeMiB] = mediansOf(
    [() => heapMiB(() => work(usual)), () => heapMiB(() => work(large))],
    FEW_ROUNDS,
  );
  return { timeRatio: largeMs / usualMs, memoryRatio: largeMiB / usualMiB };
}

/** Over the 20 pools of the usual estate, and for 200 pools against those 20. Memory is what a result keeps alive. */
export async function engineTimings() {
  const [usual, large] = [estateOf(20, 10_000), estateOf(200, 100_000)].map(
    (file) => loadScenario(file).scenario,
  );
  return {
    onePool: {
      'in the app': poolTimes(usual, await appSizing()),
      'through the library': poolTimes(usual, sizePool),
    },
    tenTimes: {
      size: scaling(usual, large, sizeScenario),
      open: scaling(writeScenario(usual), writeScenario(large), readScenario),
      save: scaling(usual, large, writeScenario),
    },
  };
}

/** The time to size the second file, against the first. A copy is sized each time, so that nothing is remembered. */
function timeRatio(first, second) {
  const jobs = [first, second].map((file) => () => {
    const { scenario } = loadScenario(file);
    return cpuMs(() => sizeScenario(scenario), 1);
  });
  // The compiler’s work would count in the first rounds, and mostly against the smaller file.
  mediansOf(jobs);
  const [firstMs, secondMs] = mediansOf(jobs);
  return { ratio: secondMs / firstMs, ms: secondMs };
}

/** Estates of the shapes that cost the most for their size. */
export function shapeTimings() {
  const { flat, onePool } = estatesAtTheLimits();
  return { nested: timeRatio(nestedEstateOf(25), nestedEstateOf(100)), onePool: timeRatio(flat, onePool) };
}
