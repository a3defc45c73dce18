import { findRoot } from '../math.ts';
import { runnableAt, servedAt, type Domain } from './domain.ts';

/**
 * The speed of a runnable vCPU, in lone cores, at which the work asked for equals the work that the cores give.
 * `workAt` must not rise with the speed.
 */
export function balancedSpeed(domain: Domain, workAt: (speed: number) => number): number {
  if (domain.vcpus === 0) return 1;
  const surplus = (logSpeed: number) => workAt(Math.exp(logSpeed)) / servedAt(domain, Math.exp(logSpeed)) - 1;
  if (surplus(0) > -1e-12) return 1;
  let slow = Math.log(domain.workRate(domain.vcpus) / domain.vcpus);
  if (domain.classes.every(({ demand }) => demand >= Math.exp(slow))) return Math.exp(slow);
  while (surplus(slow) < 0) slow -= 1;
  return Math.exp(findRoot(surplus, slow, 0));
}

/** The most that any vCPU gets under steady load. Those that ask for less get all they ask for. */
export const fairShare = (domain: Domain): number =>
  balancedSpeed(domain, (speed) => domain.workRate(runnableAt(domain, speed)));
