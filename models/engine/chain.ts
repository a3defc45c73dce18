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

/** Against the likeliest state. */
const NEGLIGIBLE = 1e-9;
/** Past this the chain moves in steps of several vCPUs, which bounds the work on absurdly crowded nodes. */
const MAX_STEPS = 4096;

// One entry a state, overwritten by every call: allocating them would cost more than the sums do.
const column = () => new Float64Array(MAX_STEPS + 1);
const runnableIn = column();
const waitingIn = column();
const workIn = column();
/** The chance of the state over that of the one before it, at a wake rate of 1. */
const oddsOf = column();

/** Returns the index of the last state. */
function fillChain(domain: Domain, { steady, sources }: Population): number {
  const step = Math.max(1, sources / MAX_STEPS);
  const last = Math.max(0, Math.ceil(sources / step - 1e-9));
  for (let index = 0; index <= last; index++) {
    const awake = index < last ? index * step : sources;
    const runnable = steady + awake;
    const { running, work } = serviceOf(domain, runnable);
    runnableIn[index] = runnable;
    waitingIn[index] = runnable - running;
    workIn[index] = work;
    oddsOf[index] = ((sources - (index - 1) * step) * runnable) / (work * awake);
  }
  return last;
}

/** Walks outwards from the likeliest state, so that chances cannot overflow and far states are never visited. */
function addLevel(mixed: QueueState, weight: number, wakeRate: number, mode: number, last: number): void {
  let total = 0;
  let runnable = 0;
  let waiting = 0;
  let work = 0;
  for (let direction = -1; direction <= 1; direction += 2) {
    let chance = 1;
    for (
      let index = direction < 0 ? mode : mode + 1;
      index >= 0 && index <= last && chance > NEGLIGIBLE;
      index += direction
    ) {
      const odds = (oddsOf[index] ?? 0) * wakeRate;
      if (direction > 0) chance *= odds;
      total += chance;
      runnable += chance * (runnableIn[index] ?? 0);
      waiting += chance * (waitingIn[index] ?? 0);
      work += chance * (workIn[index] ?? 0);
      // The reciprocal does not wait for the step before, as dividing the chance would.
      if (direction < 0) chance *= 1 / odds;
    }
  }
  mixed.runnable += (weight * runnable) / total;
  mixed.waiting += (weight * waiting) / total;
  mixed.work += (weight * work) / total;
}

/** The chain's means, mixed over load levels in rising order. */
export function mixedState(domain: Domain, population: Population, levels: LoadLevel[]): QueueState {
  const last = fillChain(domain, population);
  const mixed = { runnable: 0, waiting: 0, work: 0 };
  let mode = 0;
  for (const { factor, weight } of levels) {
    const wakeRate = population.wakeRate * factor;
    while (mode < last && (oddsOf[mode + 1] ?? 0) * wakeRate > 1) mode++;
    addLevel(mixed, weight, wakeRate, mode, last);
  }
  return mixed;
}
