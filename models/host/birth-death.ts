/** The finite-source queue with processor sharing, as a birth-death chain over the sources that are awake. */
import { serviceOf } from './numa-node.ts';
import type { LoadLevel, NumaNode } from './types.ts';

/** Means over time, for one node. */
export interface QueueState {
  runnable: number;
  waiting: number;
  work: number;
}

/** `steady` vCPUs that are always runnable, and `sources` that each wake at rate `wakeRate`. */
export interface Population {
  steady: number;
  sources: number;
  wakeRate: number;
}

/** States rarer than this, against the likeliest and with the weight of their load level, are left out. */
const RARE = 1e-7;
/** Past this the chain moves in steps of several vCPUs, which bounds the work on absurdly crowded nodes. */
const MAX_STEPS = 4096;

/**
 * By state, and overwritten by every call: allocating them would cost more than the sums do.
 * The odds are the chance of the state over that of the one before it, at a wake rate of 1.
 */
const ODDS = new Float64Array(MAX_STEPS + 1);
const RUNNABLE = new Float64Array(MAX_STEPS + 1);
const WAITING = new Float64Array(MAX_STEPS + 1);
const WORK = new Float64Array(MAX_STEPS + 1);
/** A search fills the chain of one node several times, and most of its states stay where they were. */
const filled: { node?: NumaNode; states: number } = { node: undefined, states: 0 };

/**
 * Returns the index of the last state that `topRate` can reach. All but the two ends lie on whole vCPUs, as the cores do: states that slid
 * past the core count as the load grew would make ready time ripple.
 */
function fillChain(node: NumaNode, { steady, sources }: Population, topRate: number): number {
  const all = steady + sources;
  const first = Math.floor(steady);
  const step = Math.max(1, (all - first) / MAX_STEPS);
  const last = sources > 1e-9 ? Math.ceil((all - first) / step - 1e-9) : 0;
  const service = { running: NaN, work: NaN };
  let asleepBefore = sources;
  let chance = 1;
  if (filled.node !== node) filled.states = 0;
  filled.node = node;
  for (let state = 0; state <= last; state++) {
    const runnable = state < last ? Math.max(steady, first + state * step) : all;
    if (state >= filled.states || RUNNABLE[state] !== runnable) {
      const { running, work } = serviceOf(node, runnable, service);
      RUNNABLE[state] = runnable;
      WAITING[state] = runnable - running;
      WORK[state] = work;
      filled.states = Math.max(filled.states, state + 1);
    }
    const odds = (asleepBefore * runnable) / ((WORK[state] ?? 0) * (runnable - steady));
    ODDS[state] = odds;
    asleepBefore = all - runnable;
    if (state > 0) chance = Math.min(1, chance * odds * topRate);
    if (chance <= RARE) return state;
  }
  return last;
}

/** Sums outwards from the likeliest state, so that chances cannot overflow and far states are never visited. */
function meanState(wakeRate: number, mode: number, last: number, rare: number): QueueState {
  let total = 1;
  let runnable = RUNNABLE[mode] ?? 0;
  let waiting = WAITING[mode] ?? 0;
  let work = WORK[mode] ?? 0;
  for (let state = mode + 1, chance = 1; state <= last && chance > rare; state++) {
    chance *= (ODDS[state] ?? 0) * wakeRate;
    total += chance;
    runnable += chance * (RUNNABLE[state] ?? 0);
    waiting += chance * (WAITING[state] ?? 0);
    work += chance * (WORK[state] ?? 0);
  }
  for (let state = mode - 1, chance = 1; state >= 0 && chance > rare; state--) {
    chance *= 1 / ((ODDS[state + 1] ?? 0) * wakeRate);
    total += chance;
    runnable += chance * (RUNNABLE[state] ?? 0);
    waiting += chance * (WAITING[state] ?? 0);
    work += chance * (WORK[state] ?? 0);
  }
  return { runnable: runnable / total, waiting: waiting / total, work: work / total };
}

/** The chain's means, mixed over load levels in rising order. */
export function mixedState(node: NumaNode, population: Population, levels: LoadLevel[]): QueueState {
  const last = fillChain(node, population, population.wakeRate * (levels.at(-1)?.factor ?? 1));
  const mixed = { runnable: 0, waiting: 0, work: 0 };
  let mode = 0;
  for (const { factor, weight } of levels) {
    const wakeRate = population.wakeRate * factor;
    while (mode < last && (ODDS[mode + 1] ?? 0) * wakeRate > 1) mode++;
    const { runnable, waiting, work } = meanState(wakeRate, mode, last, RARE / weight);
    mixed.runnable += weight * runnable;
    mixed.waiting += weight * waiting;
    mixed.work += weight * work;
  }
  return mixed;
}
