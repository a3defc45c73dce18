import { SCHEDULERS } from '../catalog/index.ts';
import { fairShare } from './fair-share.ts';
import { numaNodeOf, serviceOf } from './numa-node.ts';
import { loadVariationOf } from './pool-inputs.ts';
import { loadLevels, solveQueue, withPerCoreQueues } from './queue.ts';
import { emptySlots } from './slots.ts';
import type { Contention, HostModel, HostState, Solved } from './types.ts';
import { wakeWaitShare, withWakeWait } from './wake-wait.ts';

export const nothingSolved = (): Solved => ({ states: new Map(), kept: emptySlots() });

function stateOf(host: HostModel, vms: number): HostState {
  const known = host.solved.states.get(vms);
  if (known) return known;
  const node = numaNodeOf(host, vms);
  const state = { node, fairShare: fairShare(node), contention: undefined, delivered: undefined };
  host.solved.states.set(vms, state);
  return state;
}

/** Where a waiting vCPU moves to any free thread of the host, one node's surge is partly another's lull. */
function nodeVariation({ inputs, group }: HostModel): number {
  const { coefficients, platform } = inputs;
  const isEvened = SCHEDULERS[platform.system].crossesNodes && group.sockets > 1;
  const evened = isEvened ? coefficients.value('ready.evenedOut') : 0;
  return loadVariationOf(inputs) * (1 - evened);
}

function solveContention(host: HostModel, { node, fairShare: speed }: HostState, vms: number): Contention {
  const { inputs, group, mix } = host;
  mix.levels ??= loadLevels(nodeVariation(host), node.cores);
  const { runnable, waiting, work } = solveQueue(node, speed, mix.levels);
  const ceiling = node.vcpus - serviceOf(node, node.vcpus).running;
  const queued = withPerCoreQueues(waiting, ceiling, inputs.coefficients.value('ready.perCoreQueues'));
  const floor = (wakeWaitShare(host, vms) * vms * host.mix.width) / group.sockets;
  return {
    runnable: runnable * group.sockets,
    running: (runnable - waiting) * group.sockets,
    waiting: withWakeWait(queued, ceiling, floor) * group.sockets,
    work: work * group.sockets,
  };
}

export function contentionOf(host: HostModel, vms: number): Contention {
  const state = stateOf(host, vms);
  return (state.contention ??= solveContention(host, state, vms));
}

export function readyPctOf(host: HostModel, vms: number): number {
  const vcpus = vms * host.mix.width;
  return vcpus > 0 ? (100 * contentionOf(host, vms).waiting) / vcpus : 0;
}

/** Useful work of one group, or of all, on a host with `vms` VMs of the mix; in the groups' reference cores. */
export function deliveredOn(host: HostModel, vms: number, groupId?: string): number {
  const state = stateOf(host, vms);
  return groupId === undefined
    ? (state.delivered ??= deliveredIn(host, state, vms))
    : deliveredIn(host, state, vms, groupId);
}

function deliveredIn(
  host: HostModel,
  { node, fairShare: speed }: HostState,
  vms: number,
  groupId?: string,
): number {
  let delivered = 0;
  for (const { guest, demand } of node.classes) {
    const { id, count, vcpus, utilizationPct } = guest.group;
    if (groupId === undefined || id === groupId)
      delivered += count * vcpus * utilizationPct * Math.min(1, speed / (node.load * demand));
  }
  return delivered > 0 ? (delivered * host.inputs.load * vms) / host.vmCount / 100 : 0;
}
