import { runnableAt, serviceOf } from './numa-node.ts';
import type { NumaNode } from './types.ts';

const MOST_STEPS = 100;
/** A secant through a flat stretch points far past the root. */
const MOST_GROWTH = 3;

/** The balance lies `beyond` the last speed tried, as a multiple of the step from the one before. */
interface Balance {
  speed: number;
  beyond: number;
}

/**
 * The speed of a runnable vCPU, in lone cores, at which the work asked for equals the work that the cores give.
 * `workAt` must not rise with the speed. The search is by secants in 1 / speed, in which the surplus is nearly straight.
 */
export function balance(
  node: NumaNode,
  fastest: number,
  tolerance: number,
  workAt: (speed: number) => number,
): Balance {
  let slowdown = 1 / fastest;
  let tooLittle = slowdown;
  let tooMuch = Infinity;
  let previous = 0;
  let previousSurplus = 0;
  for (let step = 1; ; step++) {
    const speed = 1 / slowdown;
    const runnable = runnableAt(node, speed);
    const surplus = workAt(speed) / (speed * runnable) - 1;
    if (surplus < 0) tooLittle = slowdown;
    else tooMuch = slowdown;
    if (Math.abs(surplus) < 1e-10 || tooMuch - tooLittle < 1e-12 * slowdown || step === MOST_STEPS)
      return { speed, beyond: 0 };

    // On idle cores the surplus rises by the share of the vCPUs that are runnable, which gives the first step.
    const beyond = surplus / (previousSurplus - surplus);
    const next =
      step === 1
        ? slowdown * (1 - (surplus * node.vcpus) / runnable)
        : slowdown + beyond * (slowdown - previous);
    const bound = Math.min(tooMuch, MOST_GROWTH * tooLittle);
    const isInside = next > tooLittle && next < bound;
    // A secant misses by about the product of its distances from the two points.
    const miss = Math.abs((next - slowdown) * (next - previous)) / (slowdown * slowdown);
    if (step > 1 && isInside && miss < tolerance) return { speed: 1 / next, beyond };
    previous = slowdown;
    previousSurplus = surplus;
    // An occasional bisection bounds the work around a kink.
    slowdown = isInside && step % 12 > 0 ? next : (tooLittle + bound) / 2;
  }
}

/** The most that any vCPU gets under steady load. Those that ask for less get all they ask for. */
export function fairShare(node: NumaNode): number {
  const leastBusy = node.classes.at(-1);
  if (!leastBusy) return 1;
  const equalShare = Math.min(1, node.ceiling / node.vcpus);
  if (node.load * leastBusy.demand >= equalShare) return equalShare;
  return balance(node, 1, 1e-12, (speed) => serviceOf(node, runnableAt(node, speed)).work).speed;
}
