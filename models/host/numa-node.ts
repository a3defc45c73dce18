import { capacityOf } from './capacity.ts';
import { KNOTS, pairedShare } from './pairing.ts';
import type { HostModel, NumaNode } from './types.ts';

/** A node is never left with nothing, so that an impossible overhead gives a finite overload. */
const LEAST_WORK_RATE = 1e-6;

function pairedAt({ paired, vcpus }: NumaNode, runnable: number): number {
  if (typeof paired === 'number') return paired;
  const position = Math.sqrt(runnable / vcpus) * KNOTS;
  const knot = Math.min(KNOTS - 1, Math.floor(position));
  const below = paired[knot] ?? 0;
  return below + ((paired[knot + 1] ?? 0) - below) * (position - knot);
}

/** What the cores do with some vCPUs runnable: how many of them run, and the work done in lone cores. A loop passes `into`. */
export function serviceOf(node: NumaNode, runnable: number, into = { running: NaN, work: NaN }) {
  const hasCoreEach = runnable <= node.cores && !node.pairsEarly;
  const paired = hasCoreEach ? 0 : pairedAt(node, runnable);
  const coresAsked = node.pairsEarly ? runnable / (1 + paired) : runnable;
  const busy = Math.min(node.cores, coresAsked);
  const secondThreads = Math.min(runnable - busy, node.cores * paired);
  into.running = busy + secondThreads;
  into.work = Math.min(node.ceiling, busy + secondThreads * node.smtGain);
  return into;
}

/** A node of a host that carries `vms` VMs of the mix. A VM wider than the node is split over the nodes like the rest. */
export function numaNodeOf(host: HostModel, vms: number): NumaNode {
  const { mix, inputs, policy, group, cpu } = host;
  const vmsOnNode = vms / group.sockets;
  const classes = inputs.load * vms > 0 ? mix.classes : [];
  let vcpus = 0;
  for (const { count } of classes) vcpus += count * vmsOnNode;
  const isTabulated = mix.pairing.length > 0 && vcpus > 0;
  const node = {
    classes,
    vms: vmsOnNode,
    load: inputs.load,
    vcpus,
    cores: cpu.cores,
    smtGain: mix.smtGain,
    paired: isTabulated
      ? mix.pairing.map((knot) => pairedShare(knot, cpu.cores / vmsOnNode))
      : Number(policy === 'shared'),
    pairsEarly: policy !== 'shared' && inputs.platform.pairing === 'fixed',
    ceiling: (capacityOf(host, vms).cores - host.reservedCores) / group.sockets,
  };
  node.ceiling = Math.max(LEAST_WORK_RATE, serviceOf(node, vcpus).work);
  return node;
}

/** Mean runnable vCPUs if each works at `speed` while runnable, and so gets its demand or `speed` if that is less. */
export function runnableAt({ classes, vms, load }: NumaNode, speed: number): number {
  let served = 0;
  for (const { count, demand } of classes) served += count * (load * demand < speed ? load * demand : speed);
  return (vms * served) / speed;
}
