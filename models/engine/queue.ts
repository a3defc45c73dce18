import { memoize } from '../collections.ts';
import { sumBy } from '../math.ts';
import { runnableAt, type Domain } from './domain.ts';
import { balancedSpeed } from './fair-share.ts';

/** Means over time, for one domain. */
export interface QueueState {
  runnable: number;
  waiting: number;
  work: number;
}

interface LoadLevel {
  factor: number;
  weight: number;
}

/** `steady` vCPUs that are always runnable, and `sources` that each wake at rate `wakeRate`. */
interface Population {
  steady: number;
  sources: number;
  wakeRate: number;
}

const NORMAL_GRID = Array.from({ length: 15 }, (_, index) => (index - 7) / 2);
const NEGLIGIBLE = 1e-11;
/** Past this the chain moves in steps of several vCPUs, which bounds the work on absurdly crowded nodes. */
const MAX_STATES = 4096;

/** A log-normal spread of the wake rate with mean 1. */
function loadLevels(variation: number): LoadLevel[] {
  if (variation === 0) return [{ factor: 1, weight: 1 }];
  const raw = NORMAL_GRID.map((z) => ({ factor: Math.exp(variation * z), weight: Math.exp((-z * z) / 2) }));
  const totalWeight = sumBy(raw, (level) => level.weight);
  const mean = sumBy(raw, (level) => level.weight * level.factor) / totalWeight;
  return raw.map(({ factor, weight }) => ({ factor: factor / mean, weight: weight / totalWeight }));
}

/**
 * Replaces unequal vCPUs by equal ones whose runnable count has the same mean, variance and skew.
 * For vCPUs that are equal already, this changes nothing.
 */
function equivalentPopulation(domain: Domain, speed: number): Population {
  let variance = 0;
  let asleepMoment = 0;
  let awakeMoment = 0;
  for (const { count, demand } of domain.classes) {
    const p = Math.min(1, demand / speed);
    variance += count * p * (1 - p);
    asleepMoment += count * p * (1 - p) ** 2;
    awakeMoment += count * p * p * (1 - p);
  }
  const runnable = runnableAt(domain, speed);
  if (asleepMoment <= 0 || awakeMoment <= 0) return { steady: runnable, sources: 0, wakeRate: 0 };
  const [awake, asleep] = [awakeMoment / variance, asleepMoment / variance];
  const sources = variance / (awake * asleep);
  return { steady: Math.max(0, runnable - sources * awake), sources, wakeRate: (speed * awake) / asleep };
}

/** One step of the chain: what holds while it is there, and the odds of the next step at a wake rate of 1. */
interface ChainState extends QueueState {
  oddsOfNext: number;
}

/** The finite-source queue with processor sharing, as a birth-death chain over the sources that are awake. */
function chainOf(domain: Domain, { steady, sources }: Population): ChainState[] {
  const step = Math.max(1, sources / MAX_STATES);
  const chain: ChainState[] = [];
  let previous: ChainState | undefined;
  for (let index = 0; index <= Math.ceil(sources / step - 1e-9); index++) {
    const awake = Math.min(sources, index * step);
    const runnable = steady + awake;
    const work = domain.workRate(runnable);
    if (previous) previous.oddsOfNext = (sources - (index - 1) * step) / ((work * awake) / runnable);
    previous = { runnable, waiting: runnable - domain.running(runnable), work, oddsOfNext: 0 };
    chain.push(previous);
  }
  return chain;
}

/** Walks outwards from the likeliest state, so that chances cannot overflow and far states are never visited. */
function meanState(chain: ChainState[], wakeRate: number): QueueState {
  const mode = chain.findIndex((state) => state.oddsOfNext * wakeRate <= 1);
  let total = 0;
  let runnable = 0;
  let waiting = 0;
  let work = 0;
  for (let direction = -1; direction <= 1; direction += 2) {
    let chance = 1;
    for (let index = direction < 0 ? mode - 1 : mode; index >= 0 && chance > NEGLIGIBLE; index += direction) {
      const state = chain[index];
      if (!state) break;
      if (direction < 0) chance /= state.oddsOfNext * wakeRate;
      total += chance;
      runnable += chance * state.runnable;
      waiting += chance * state.waiting;
      work += chance * state.work;
      if (direction > 0) chance *= state.oddsOfNext * wakeRate;
    }
  }
  return { runnable: runnable / total, waiting: waiting / total, work: work / total };
}

function mixedState(domain: Domain, population: Population, levels: LoadLevel[]): QueueState {
  const chain = chainOf(domain, population);
  const mixed = { runnable: 0, waiting: 0, work: 0 };
  for (const { factor, weight } of levels) {
    const state = meanState(chain, population.wakeRate * factor);
    mixed.runnable += weight * state.runnable;
    mixed.waiting += weight * state.waiting;
    mixed.work += weight * state.work;
  }
  return mixed;
}

/** Solves for the wake rate at which the work done, mixed over the load's spread, equals the demand. */
export function solveQueue(domain: Domain, variation: number): QueueState {
  const levels = loadLevels(variation);
  const stateAt = memoize((speed: number) => mixedState(domain, equivalentPopulation(domain, speed), levels));
  return stateAt(balancedSpeed(domain, (speed) => stateAt(speed).work));
}

/** A queue per core waits more than one shared queue. Scaling the odds leaves zero and the ceiling in place. */
export function withPerCoreQueues(domain: Domain, waiting: number, factor: number): number {
  const ceiling = domain.vcpus - domain.running(domain.vcpus);
  if (ceiling <= 0 || waiting <= 0) return 0;
  const share = Math.min(1, waiting / ceiling);
  return (ceiling * factor * share) / (1 + (factor - 1) * share);
}
