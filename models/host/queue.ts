import { clamp, sumBy } from '../math.ts';
import { mixedState, type Population, type QueueState } from './birth-death.ts';
import { balance } from './fair-share.ts';
import type { LoadLevel, NumaNode } from './types.ts';

/** In standard deviations. It reaches further up than down, because the busy levels make the ready time. */
const LOWEST_LEVEL = -3;
const HIGHEST_LEVEL = 3.75;
const TOLERANCE = 1e-5;

/** A log-normal spread of the wake rate with mean 1. More cores saturate more abruptly, and need closer levels. */
export function loadLevels(variation: number, cores: number): LoadLevel[] {
  if (variation === 0) return [{ factor: 1, weight: 1 }];
  const spacing = clamp(4 / Math.sqrt(cores), 0.25, 0.75);
  const raw: LoadLevel[] = [];
  for (let z = HIGHEST_LEVEL; z >= LOWEST_LEVEL; z -= spacing)
    raw.push({ factor: Math.exp(variation * z), weight: Math.exp((-z * z) / 2) });
  raw.reverse();
  const totalWeight = sumBy(raw, (level) => level.weight);
  const mean = sumBy(raw, (level) => level.weight * level.factor) / totalWeight;
  return raw.map(({ factor, weight }) => ({ factor: factor / mean, weight: weight / totalWeight }));
}

/**
 * Replaces unequal vCPUs by equal ones whose runnable count has the same mean, variance and skew.
 * For vCPUs that are equal already, this changes nothing.
 */
function equivalentPopulation({ classes, vms, load }: NumaNode, speed: number): Population {
  let runnable = 0;
  let asleepMoment = 0;
  let awakeMoment = 0;
  for (const { count, demand } of classes) {
    const p = load * demand < speed ? (load * demand) / speed : 1;
    const awake = vms * count * p;
    runnable += awake;
    asleepMoment += awake * (1 - p) * (1 - p);
    awakeMoment += awake * p * (1 - p);
  }
  if (asleepMoment <= 0 || awakeMoment <= 0) return { steady: runnable, sources: 0, wakeRate: 0 };
  const variance = awakeMoment + asleepMoment;
  const awake = awakeMoment / variance;
  const asleep = asleepMoment / variance;
  const sources = variance / (awake * asleep);
  return { steady: Math.max(0, runnable - sources * awake), sources, wakeRate: (speed * awake) / asleep };
}

/**
 * Solves for the wake rate at which the work done, mixed over the load's spread, equals the demand.
 * Uneven load only slows a vCPU, so the search starts from its speed under steady load.
 */
export function solveQueue(node: NumaNode, steadySpeed: number, levels: LoadLevel[]): QueueState {
  let last = { runnable: 0, waiting: 0, work: 0 };
  let before = last;
  if (node.vcpus === 0) return last;
  const { beyond } = balance(node, steadySpeed, TOLERANCE, (speed) => {
    before = last;
    last = mixedState(node, equivalentPopulation(node, speed), levels);
    return last.work;
  });
  return {
    runnable: last.runnable + beyond * (last.runnable - before.runnable),
    waiting: last.waiting + beyond * (last.waiting - before.waiting),
    work: last.work + beyond * (last.work - before.work),
  };
}

/** A queue per core waits more than one shared queue. Scaling the odds leaves zero and the ceiling in place. */
export function withPerCoreQueues(waiting: number, ceiling: number, factor: number): number {
  if (ceiling <= 0 || waiting <= 0) return 0;
  const share = Math.min(1, waiting / ceiling);
  return (ceiling * factor * share) / (1 + (factor - 1) * share);
}
