import { memoize, recordOf } from '../collections.ts';
import { countOf, underInputs, uniformInputs, type PoolInputs } from '../host/index.ts';
import { clamp, firstPassing } from '../math.ts';
import { survivorsOf } from './failures.ts';
import { inputsOn, type Fleet } from './fleet.ts';
import { loadHolds } from './load-limits.ts';
import { CPU_RULE, READY_RULE, type LoadRule } from './load-rules.ts';
import { capacityCores, demandCores, reservedCores, type Running } from './operating-point.ts';
import { LIMITS, LIMIT_RULES, type Limit } from './table.ts';
import { balanced } from './whole-spread.ts';

/** For the hosts as entered, in the worst of the failures that the pool must survive. */
export interface LimitHeadroom {
  /** How much of each limit is taken. Null for one that does not apply, or is no quantity. */
  takenPct: Record<Limit, number | null>;
  /** The limit that breaks first as the load rises, and the most load at which it holds, against today's 100. */
  first: { limit: 'cpu' | 'ready'; loadPct: number } | null;
}

/** The load, against today's 100, at which these hosts reach the utilization limit. */
export function cpuBindsAtLoadPct({ limits }: PoolInputs, running: Running): number | null {
  const reserved = reservedCores(running);
  const budget = (capacityCores(running) * limits.utilizationPct) / 100 - reserved;
  const guests = demandCores(running) - reserved;
  return guests > 1e-9 ? (100 * Math.max(0, budget)) / guests : null;
}

/** Failures that leave the same VMs to run share their solved queues. */
function underLoad(failures: Fleet[], loadPct: number): Fleet[] {
  const rehosting = memoize((inputs: PoolInputs) =>
    memoize(underInputs(uniformInputs(inputs, (inputs.load * loadPct) / 100))),
  );
  return failures.map((fleet) => {
    const rehost = rehosting(inputsOn(fleet));
    return fleet.map(({ host, count }) => ({ host: rehost(host), count }));
  });
}

const AIMING_STEPS = 2;

function firstToBreak(inputs: PoolInputs, failures: Fleet[]): LimitHeadroom['first'] {
  const byCpu = Math.min(...failures.map((fleet) => cpuBindsAtLoadPct(inputs, balanced(fleet)) ?? Infinity));
  if (byCpu === Infinity) return null;
  const at = memoize((loadPct: number) => underLoad(failures, loadPct));
  const breaks = (rule: LoadRule) => (loadPct: number) =>
    !at(loadPct).every((fleet) => loadHolds(rule, fleet));
  const mostLoad = (rule: LoadRule, most: number, guess: number) =>
    (firstPassing(breaks(rule), 1, most, guess) ?? most + 1) - 1;
  const cpu = mostLoad(CPU_RULE, Math.floor(byCpu + 1e-6), byCpu);
  if (cpu === 0 || !breaks(READY_RULE)(cpu)) return { limit: 'cpu', loadPct: cpu };
  let aim = cpu;
  for (let step = 0; step < AIMING_STEPS; step++) {
    const share = Math.max(...at(aim).map((fleet) => READY_RULE.shareOfPool(balanced(fleet), inputs.limits)));
    aim = clamp(Math.round(aim * clamp(share ** (-1 / READY_RULE.steepness), 0.5, 2)), 1, cpu);
  }
  return { limit: 'ready', loadPct: mostLoad(READY_RULE, cpu - 1, aim) };
}

export const noHeadroom = (): LimitHeadroom => ({ takenPct: recordOf(LIMITS, () => null), first: null });

function takenOn(inputs: PoolInputs, entered: Fleet, failures: Fleet[]): LimitHeadroom['takenPct'] {
  if (failures.some((fleet) => fleet.length === 0)) return noHeadroom().takenPct;
  return recordOf(LIMITS, (limit) => {
    const rule = LIMIT_RULES[limit];
    const shares = rule.scope === 'pool' ? [rule.share(entered, inputs)] : failures.map(rule.share);
    const share = Math.max(...shares.map((each) => each ?? NaN));
    return Number.isFinite(share) ? 100 * share : null;
  });
}

export const limitsTaken = (inputs: PoolInputs, fleet: Fleet): LimitHeadroom['takenPct'] =>
  takenOn(inputs, fleet, survivorsOf(inputs, fleet)(countOf(fleet)));

export function limitHeadroomOf(inputs: PoolInputs, entered: Fleet): LimitHeadroom {
  const failures = survivorsOf(inputs, entered)(countOf(entered));
  if (failures.some((fleet) => fleet.length === 0)) return noHeadroom();
  return { takenPct: takenOn(inputs, entered, failures), first: firstToBreak(inputs, failures) };
}
