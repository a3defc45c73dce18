import { memoize } from '../collections.ts';
import { sumBy } from '../math.ts';
import { domainOf } from './domain.ts';
import { fairShare } from './fair-share.ts';
import { perMeanVm, type Host } from './host.ts';
import { solveQueue, withPerCoreQueues } from './queue.ts';

/** Means over time for one host, in vCPUs and lone cores. */
export interface Contention {
  runnable: number;
  running: number;
  waiting: number;
  work: number;
}

function solveContention(host: Host, vms: number): Contention {
  if (vms === 0) return { runnable: 0, running: 0, waiting: 0, work: 0 };
  const { value } = host.setup.coefficients;
  const { sockets } = host.group;
  const domain = domainOf(host, vms);
  const { runnable, waiting, work } = solveQueue(domain, value('load.variationPct') / 100);
  return {
    runnable: runnable * sockets,
    running: (runnable - waiting) * sockets,
    waiting: withPerCoreQueues(domain, waiting, value('ready.perCoreQueues')) * sockets,
    work: work * sockets,
  };
}

const solved = new WeakMap<Host, (vms: number) => Contention>();

/** For a whole number of VMs of the mix. The searches for density and hosts ask for the same counts repeatedly. */
export function contentionOf(host: Host, vms: number): Contention {
  const solve = solved.get(host) ?? memoize((count: number) => solveContention(host, count));
  solved.set(host, solve);
  return solve(vms);
}

export function readyPctOf(host: Host, vms: number): number {
  const vcpus = vms * perMeanVm(host, (guest) => guest.width);
  return vcpus > 0 ? (100 * contentionOf(host, vms).waiting) / vcpus : 0;
}

/** Useful work of one group, or of all, on a host with a whole number of VMs; in the groups' reference cores. */
export function deliveredOn(host: Host, vms: number, groupId?: string): number {
  if (vms === 0) return 0;
  const domain = domainOf(host, vms);
  const speed = fairShare(domain);
  return sumBy(domain.classes, ({ guest: { group }, demand }) => {
    if (groupId !== undefined && group.id !== groupId) return 0;
    const asked = (group.count * group.vcpus * group.utilizationPct * host.setup.load) / 100;
    return ((asked * vms) / host.vmCount) * Math.min(1, speed / demand);
  });
}

/** VMs are whole: a mean of 2.4 per host is 2 on some hosts and 3 on the others. */
export function overWholeVms(meanVms: number, valueAt: (vms: number) => number): number {
  const fewer = Math.floor(meanVms + 1e-9);
  const fullerShare = meanVms - fewer;
  if (fullerShare < 1e-9) return valueAt(fewer);
  return valueAt(fewer) * (1 - fullerShare) + valueAt(fewer + 1) * fullerShare;
}
