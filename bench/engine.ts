/** Times the engine in CPU time, so that other work on the machine matters little: `npx tsx bench/engine.ts`. */
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { readScenario, sizePool, sizeScenario, writeScenario, type Pool, type Scenario } from '#models';
import { comparePolicies, readyCurves } from '#models/engine/policies.ts';
import { quantile } from '#models/math.ts';
import { scenarioFrom } from '#models/scenario/file.ts';
import { estateOf } from './estates.ts';

/** Over the 20 pools of the usual estate, each with 25 VM groups and 500 VMs. */
export interface PoolTiming {
  medianMs: number;
  slowestMs: number;
}

export interface Cost {
  ms: number;
  /** Heap that the result keeps alive. */
  heapMiB: number;
}

/** 20 pools with 10,000 VMs, against 200 with 100,000. */
export interface Scaling {
  usual: Cost;
  large: Cost;
  timeRatio: number;
  memoryRatio: number;
}

export interface EngineTimings {
  onePool: Record<'sizePool' | 'comparePolicies' | 'readyCurves', PoolTiming>;
  tenTimes: Record<'size' | 'open' | 'save', Scaling>;
}

const ROUNDS = 7;
const WARM_UP_ROUNDS = 30;
const CALLS_PER_ROUND = 5;

function cpuMs(work: () => unknown, calls: number): number {
  const start = process.cpuUsage();
  for (let call = 0; call < calls; call++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / calls;
}

const medianMs = (work: () => unknown, calls: number) =>
  quantile(
    Array.from({ length: ROUNDS }, () => cpuMs(work, calls)),
    0.5,
  );

function heapMiB(work: () => unknown, copies: number): number {
  setFlagsFromString('--expose-gc');
  const settledHeap = () => {
    runInNewContext('gc()');
    return process.memoryUsage().heapUsed;
  };
  const before = settledHeap();
  const kept = Array.from({ length: copies }, work);
  return (settledHeap() - before) / kept.length / 2 ** 20;
}

function poolTiming(scenario: Scenario, work: (scenario: Scenario, pool: Pool) => unknown): PoolTiming {
  for (let round = 0; round < WARM_UP_ROUNDS; round++)
    for (const pool of scenario.pools) work(scenario, pool);
  const times = scenario.pools.map((pool) => medianMs(() => work(scenario, pool), CALLS_PER_ROUND));
  return { medianMs: quantile(times, 0.5), slowestMs: Math.max(...times) };
}

/** The usual estate is run ten times as often, so that both do as much work and meet as many collections. */
function scaling<T>(usualInput: T, largeInput: T, work: (input: T) => unknown): Scaling {
  const costOf = (input: T, calls: number) => ({
    ms: medianMs(() => work(input), calls),
    heapMiB: heapMiB(() => work(input), 3 * calls),
  });
  work(largeInput);
  const [usual, large] = [costOf(usualInput, 10), costOf(largeInput, 1)];
  return { usual, large, timeRatio: large.ms / usual.ms, memoryRatio: large.heapMiB / usual.heapMiB };
}

export function engineTimings(): EngineTimings {
  const usual = scenarioFrom(estateOf(20, 10_000));
  const large = scenarioFrom(estateOf(200, 100_000));
  return {
    onePool: {
      sizePool: poolTiming(usual, sizePool),
      comparePolicies: poolTiming(usual, comparePolicies),
      readyCurves: poolTiming(usual, (scenario, pool) => readyCurves(scenario, pool, 120, 20)),
    },
    tenTimes: {
      size: scaling(usual, large, sizeScenario),
      open: scaling(writeScenario(usual), writeScenario(large), readScenario),
      save: scaling(usual, large, writeScenario),
    },
  };
}

const shown = (value: number) => Number(value.toPrecision(3));

function print({ onePool, tenTimes }: EngineTimings): void {
  console.table(
    Object.entries(onePool).map(([work, timing]) => ({
      work,
      'median ms': shown(timing.medianMs),
      'slowest pool ms': shown(timing.slowestMs),
    })),
  );
  console.table(
    Object.entries(tenTimes).map(([work, { usual, large, timeRatio, memoryRatio }]) => ({
      work,
      'usual ms': shown(usual.ms),
      'large ms': shown(large.ms),
      'time ×': shown(timeRatio),
      'usual MiB': shown(usual.heapMiB),
      'large MiB': shown(large.heapMiB),
      'memory ×': shown(memoryRatio),
    })),
  );
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) print(engineTimings());
