/** The finite-source queue with processor sharing, as a birth-death chain over the sources that are awake. */
import { serviceOf, type Domain } from './domain.ts';

/** Means over time, for one domain. */
export interface QueueState {
  runnable: number;
  waiting: number;
  work: number;
}

export interface LoadLevel {
  factor: number;
  weight: number;
}

/** `steady` vCPUs that are always runnable, and `sources` that each wake at rate `wakeRate`. */
export interface Population {
  steady: number;
  sources: number;
  wakeRate: number;
}

/** States rarer than this, against the likeliest, are left out. */
const RARE = 1e-7;
/** Past this the chain moves in steps of several vCPUs, which bounds the work on absurdly crowded nodes. */
const MAX_STEPS = 4096;

/**
 * Four numbers a state, overwritten by every call: allocating them would cost more than the sums do.
 * The odds are the chance of the state over that of the one before it, at a wake rate of 1.
 */
const STATES = new Float64Array(4 * (MAX_STEPS + 1));
const ODDS = 0;
const RUNNABLE = 1;
const WAITING = 2;
const WORK = 3;
const NEXT = 4;

/**
 * Returns the offset of the last state. All but the two ends lie on whole vCPUs, as the cores do: states that slid
 * past the core count as the load grew would make ready time ripple.
 */
function fillChain(states: Float64Array, domain: Domain, { steady, sources }: Population): number {
  const all = steady + sources;
  const first = Math.floor(steady);
  const step = Math.max(1, (all - first) / MAX_STEPS);
  const last = sources > 1e-9 ? Math.ceil((all - first) / step - 1e-9) : 0;
  let asleepBefore = sources;
  for (let index = 0; index <= last; index++) {
    const runnable = index < last ? Math.max(steady, first + index * step) : all;
    const { running, work } = serviceOf(domain, runnable);
    const at = index * NEXT;
    states[at + ODDS] = (asleepBefore * runnable) / (work * (runnable - steady));
    asleepBefore = all - runnable;
    states[at + RUNNABLE] = runnable;
    states[at + WAITING] = runnable - running;
    states[at + WORK] = work;
  }
  return last * NEXT;
}

/** Sums outwards from the likeliest state, so that chances cannot overflow and far states are never visited. */
function meanState(states: Float64Array, wakeRate: number, mode: number, last: number): QueueState {
  let total = 1;
  let runnable = states[mode + RUNNABLE] ?? 0;
  let waiting = states[mode + WAITING] ?? 0;
  let work = states[mode + WORK] ?? 0;
  for (let at = mode + NEXT, chance = 1; at <= last && chance > RARE; at += NEXT) {
    chance *= (states[at + ODDS] ?? 0) * wakeRate;
    total += chance;
    runnable += chance * (states[at + RUNNABLE] ?? 0);
    waiting += chance * (states[at + WAITING] ?? 0);
    work += chance * (states[at + WORK] ?? 0);
  }
  for (let at = mode - NEXT, chance = 1; at >= 0 && chance > RARE; at -= NEXT) {
    chance *= 1 / ((states[at + NEXT + ODDS] ?? 0) * wakeRate);
    total += chance;
    runnable += chance * (states[at + RUNNABLE] ?? 0);
    waiting += chance * (states[at + WAITING] ?? 0);
    work += chance * (states[at + WORK] ?? 0);
  }
  return { runnable: runnable / total, waiting: waiting / total, work: work / total };
}

/** The chain's means, mixed over load levels in rising order. */
export function mixedState(domain: Domain, population: Population, levels: LoadLevel[]): QueueState {
  const last = fillChain(STATES, domain, population);
  const mixed = { runnable: 0, waiting: 0, work: 0 };
  let mode = 0;
  for (const { factor, weight } of levels) {
    const wakeRate = population.wakeRate * factor;
    while (mode < last && (STATES[mode + NEXT + ODDS] ?? 0) * wakeRate > 1) mode += NEXT;
    const { runnable, waiting, work } = meanState(STATES, wakeRate, mode, last);
    mixed.runnable += weight * runnable;
    mixed.waiting += weight * waiting;
    mixed.work += weight * work;
  }
  return mixed;
}
