import type { CoefficientId, PlatformId, SourceId, Topic, WorkloadId } from '../catalog/index.ts';
import { memoizeWeakly, required } from '../collections.ts';
import { withCoefficients, type PoolInputs, type WatchedInputs } from '../host/index.ts';
import {
  counterPct,
  deliveredCores,
  runningOf,
  usefulCapacity,
  utilizationPct,
  type Running,
} from '../limits/index.ts';
import { findRoot } from '../math.ts';
import {
  FORMAT,
  FORMAT_VERSION,
  SIDES,
  type CoefficientValues,
  type CpuChoice,
  type Pool,
  type PoolFile,
  type VmGroupFile,
} from '../scenario/index.ts';
import { inputsOf, scenarioFrom } from '../sizing/index.ts';

export type Figure = (inputs: PoolInputs, running: Running) => number;

/** A published change, in percent, between the baseline and the plan of a one-host pool; or a ready time on one. */
export interface Case {
  study: SourceId;
  label: string;
  /** Throughput, if left out. */
  topic?: Topic;
  /** A pair is a published range; any figure inside it is no error. */
  measured: number | [number, number];
  pool: Pool;
  figure: Figure;
  /** The load is the one at which the platform's counter reads this. */
  counterPct?: number;
}

export const GUEST = ['guest-meltdown', 'guest-spectre-v2'] as const;

export const throughput: Figure = (_, running) => deliveredCores(running);
export const firstGroupThroughput: Figure = (inputs, running) => deliveredCores(running, inputs.vms[0]?.id);
export const capacity: Figure = (_, running) => usefulCapacity(running);
export const cpuLoad: Figure = (_, running) => utilizationPct(running) ?? NaN;

export function vms(workload: WorkloadId, count: number, vcpus: number, utilization = 100): VmGroupFile {
  return { name: workload, workload, count, vcpus, memoryGiB: 1, utilizationPct: utilization };
}

export function asScenario(pool: PoolFile) {
  return scenarioFrom({ format: FORMAT, version: FORMAT_VERSION, name: pool.name, pools: [pool] });
}

export function oneHost(
  platform: PlatformId,
  sockets: number,
  cpu: CpuChoice,
  rest: Pick<PoolFile, 'vms'> & Partial<PoolFile>,
): Pool {
  const hosts = [{ count: 1, sockets, cpu, memoryGiB: 4096 }];
  return required(asScenario({ name: 'Case', platform, hosts, ...rest }).pools[0], 'pool');
}

const sidesOf = memoizeWeakly((pool: Pool) =>
  SIDES.map((side) =>
    inputsOf({ format: FORMAT, version: FORMAT_VERSION, name: '', pools: [pool] }, pool, side),
  ),
);

export interface RunSide {
  inputs: WatchedInputs;
  running: Running;
}

const run = (inputs: WatchedInputs): RunSide => ({ inputs, running: runningOf(inputs) });

/** Today and the plan of a case, with some coefficients replaced. */
export function runCase(
  { pool, counterPct: reading }: Case,
  values: CoefficientValues = {},
): [RunSide, RunSide] {
  const [today, plan] = sidesOf(pool).map((inputs) => withCoefficients(inputs, values));
  if (!today || !plan) throw new Error('A case has two sides');
  if (reading === undefined) return [run(today), run(plan)];
  const excess = (load: number) => (counterPct(today, runningOf({ ...today, load })) ?? NaN) - reading;
  const loaded = run({ ...today, load: findRoot(excess, 0, 1, 1e-8) });
  return [loaded, loaded];
}

/** The engine's figure for a case, and the coefficients that it read. */
export function predict(row: Case, values: CoefficientValues = {}): { value: number; used: CoefficientId[] } {
  const sides = runCase(row, values);
  const [before = NaN, after = NaN] = sides.map(({ inputs, running }) => row.figure(inputs, running));
  return {
    value: row.topic === 'ready' ? after : 100 * (after / before - 1),
    used: sides.flatMap(({ inputs }) => inputs.coefficients.used()),
  };
}

/** Signed distance from the published figure or range, in points. */
export function missOf(predicted: number, measured: Case['measured']): number {
  const [low, high] = typeof measured === 'number' ? [measured, measured] : measured;
  return predicted < low ? predicted - low : Math.max(0, predicted - high);
}

/** The model's figure over the published one; for a change, of the levels that it leads to. */
export function overshootOf({ topic, measured }: Case, predicted: number): number {
  const base = topic === 'ready' ? 0 : 100;
  return (base + predicted) / (base + predicted - missOf(predicted, measured));
}

/** An id read from a data file. */
export const listedIn = <Id extends string>(ids: readonly Id[], text: string): Id =>
  required(
    ids.find((id) => id === text),
    text,
  );
