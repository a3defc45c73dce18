import { capacityOf } from './capacity.ts';
import type { Host } from './host.ts';
import type { VcpuClass } from './mix.ts';
import { KNOTS, pairedShare } from './pairing.ts';

/** One NUMA node: the vCPUs that compete there, and its cores. */
export interface Domain {
  /** Busiest first. */
  classes: VcpuClass[];
  vcpus: number;
  cores: number;
  smtGain: number;
  /** Share of the busy cores that may hold two threads: one figure, or one for each pairing knot. */
  paired: number | number[];
  /** Whether pairs share a core while other cores are idle. */
  pairsEarly: boolean;
  /** The saturated work rate. Capping at it keeps the rate from ever falling, even with a yield below 1. */
  ceiling: number;
}

/** A node is never left with nothing, so that an impossible overhead gives a finite overload. */
const LEAST_WORK_RATE = 1e-6;

function pairedAt({ paired, vcpus }: Domain, runnable: number): number {
  if (typeof paired === 'number') return paired;
  const position = Math.sqrt(runnable / vcpus) * KNOTS;
  const knot = Math.min(KNOTS - 1, Math.floor(position));
  const below = paired[knot] ?? 0;
  return below + ((paired[knot + 1] ?? 0) - below) * (position - knot);
}

/** What the cores do with some vCPUs runnable: how many of them run, and the work done in lone cores. */
export function serviceOf(domain: Domain, runnable: number): { running: number; work: number } {
  const paired = pairedAt(domain, runnable);
  const coresAsked = domain.pairsEarly ? runnable / (1 + paired) : runnable;
  const busy = Math.min(domain.cores, coresAsked);
  const secondThreads = Math.min(runnable - busy, domain.cores * paired);
  return {
    running: busy + secondThreads,
    work: Math.min(domain.ceiling, busy + secondThreads * domain.smtGain),
  };
}

/** A node of a host that carries `vms` VMs of the mix. A VM wider than the node is split over the nodes like the rest. */
export function domainOf(host: Host, vms: number): Domain {
  const { mix, setup, policy, group, cpu } = host;
  const vmsOnNode = vms / group.sockets;
  const classes: VcpuClass[] = [];
  let vcpus = 0;
  for (const { guest, count, demand } of setup.load * vms > 0 ? mix.classes : []) {
    classes.push({ guest, count: count * vmsOnNode, demand: demand * setup.load });
    vcpus += count * vmsOnNode;
  }
  const isTabulated = mix.pairing.length > 0 && vcpus > 0;
  const domain = {
    classes,
    vcpus,
    cores: cpu.cores,
    smtGain: mix.smtGain,
    paired: isTabulated
      ? mix.pairing.map((knot) => pairedShare(knot, cpu.cores / vmsOnNode))
      : Number(policy === 'shared'),
    pairsEarly: policy !== 'shared' && setup.platform.pairing === 'fixed',
    ceiling: (capacityOf(host, vms).cores - host.reservedCores) / group.sockets,
  };
  domain.ceiling = Math.max(LEAST_WORK_RATE, serviceOf(domain, vcpus).work);
  return domain;
}

/** Mean runnable vCPUs if each works at `speed` while runnable, and so gets its demand or `speed` if that is less. */
export function runnableAt({ classes }: Domain, speed: number): number {
  let served = 0;
  for (const { count, demand } of classes) served += count * (demand < speed ? demand : speed);
  return served / speed;
}
