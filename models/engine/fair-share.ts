import { runnableAt, serviceOf, type Domain } from './domain.ts';

const TOLERANCE = 1e-8;
const MOST_STEPS = 100;
/** A secant through a flat stretch points far past the root. */
const MOST_GROWTH = 3;

/**
 * The speed of a runnable vCPU, in lone cores, at which the work asked for equals the work that the cores give.
 * `workAt` must not rise with the speed, and is last called with the speed that is returned. The search is by
 * secants in 1 / speed, in which the surplus is nearly straight.
 */
export function balancedSpeed(domain: Domain, fastest: number, workAt: (speed: number) => number): number {
  let slowdown = 1 / fastest;
  let tooLittle = slowdown;
  let tooMuch = Infinity;
  let previous = 0;
  let previousSurplus = -1;
  for (let step = 1; ; step++) {
    const speed = 1 / slowdown;
    const surplus = workAt(speed) / (speed * runnableAt(domain, speed)) - 1;
    if (surplus < 0) tooLittle = slowdown;
    else tooMuch = slowdown;
    if (Math.abs(surplus) < TOLERANCE || tooMuch - tooLittle < 1e-12 * slowdown || step === MOST_STEPS)
      return speed;

    const secant = slowdown - (surplus * (slowdown - previous)) / (surplus - previousSurplus);
    const bound = Math.min(tooMuch, MOST_GROWTH * tooLittle);
    previous = slowdown;
    previousSurplus = surplus;
    // An occasional bisection bounds the work around a kink.
    slowdown = secant > tooLittle && secant < bound && step % 12 > 0 ? secant : (tooLittle + bound) / 2;
  }
}

/** The most that any vCPU gets under steady load. Those that ask for less get all they ask for. */
export function fairShare(domain: Domain): number {
  const leastBusy = domain.classes.at(-1);
  if (!leastBusy) return 1;
  const equalShare = Math.min(1, domain.ceiling / domain.vcpus);
  if (leastBusy.demand >= equalShare) return equalShare;
  return balancedSpeed(domain, 1, (speed) => serviceOf(domain, runnableAt(domain, speed)).work);
}
