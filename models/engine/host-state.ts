import type { LoadLevel } from './chain.ts';
import { domainOf, type Domain } from './domain.ts';
import { fairShare } from './fair-share.ts';
import type { Host } from './host.ts';
import { loadLevels, solveQueue, withPerCoreQueues } from './queue.ts';

/** Means over time for one host, in vCPUs and lone cores. */
export interface Contention {
  runnable: number;
  running: number;
  waiting: number;
  work: number;
}

interface HostState {
  domain: Domain;
  fairShare: number;
  contention?: Contention;
}

/** What has been solved for one host, by its number of VMs. The searches ask for the same counts repeatedly. */
export interface Solved {
  states: Map<number, HostState>;
  levels: LoadLevel[] | undefined;
  readyLimit: { keptAt: number; brokenAt: number };
}

export const nothingSolved = (): Solved => ({
  states: new Map(),
  levels: undefined,
  readyLimit: { keptAt: 0, brokenAt: Infinity },
});

function stateOf(host: Host, vms: number): HostState {
  const known = host.solved.states.get(vms);
  if (known) return known;
  const domain = domainOf(host, vms);
  const state = { domain, fairShare: fairShare(domain), contention: undefined };
  host.solved.states.set(vms, state);
  return state;
}

function solveContention({ setup, group, solved }: Host, state: HostState): Contention {
  const { value } = setup.coefficients;
  solved.levels ??= loadLevels(value('load.variationPct') / 100, state.domain.cores);
  const { runnable, waiting, work } = solveQueue(state.domain, state.fairShare, solved.levels);
  return {
    runnable: runnable * group.sockets,
    running: (runnable - waiting) * group.sockets,
    waiting: withPerCoreQueues(state.domain, waiting, value('ready.perCoreQueues')) * group.sockets,
    work: work * group.sockets,
  };
}

/** For a whole number of VMs of the mix. */
export function contentionOf(host: Host, vms: number): Contention {
  const state = stateOf(host, vms);
  return (state.contention ??= solveContention(host, state));
}

export function readyPctOf(host: Host, vms: number): number {
  const vcpus = vms * host.mix.width;
  return vcpus > 0 ? (100 * contentionOf(host, vms).waiting) / vcpus : 0;
}

/** Useful work of one group, or of all, on a host with a whole number of VMs; in the groups' reference cores. */
export function deliveredOn(host: Host, vms: number, groupId?: string): number {
  const { domain, fairShare: speed } = stateOf(host, vms);
  let delivered = 0;
  for (const { guest, demand } of domain.classes) {
    const { id, count, vcpus, utilizationPct } = guest.group;
    if (groupId === undefined || id === groupId)
      delivered += count * vcpus * utilizationPct * Math.min(1, speed / demand);
  }
  return delivered > 0 ? (delivered * host.setup.load * vms) / host.vmCount / 100 : 0;
}

/** VMs are whole: a mean of 2.4 per host is 2 on some hosts and 3 on the others. */
export function overWholeVms(meanVms: number, valueAt: (vms: number) => number): number {
  const fewer = Math.floor(meanVms + 1e-9);
  const fullerShare = meanVms - fewer;
  if (fullerShare < 1e-9) return valueAt(fewer);
  return valueAt(fewer) * (1 - fullerShare) + valueAt(fewer + 1) * fullerShare;
}
