import { sumBy } from '../math.ts';
import { capacityOf, meanByDemand } from './capacity.ts';
import type { Guest, Host } from './host.ts';

/** vCPUs that behave alike. The count may be fractional, because a host's VMs are spread over its nodes. */
export interface VcpuClass {
  guest: Guest;
  count: number;
  /** Lone cores that each asks for. */
  demand: number;
}

/** One NUMA node: the vCPUs that compete there, and what its cores do with `k` of them runnable. */
export interface Domain {
  classes: VcpuClass[];
  vcpus: number;
  running: (k: number) => number;
  workRate: (k: number) => number;
}

const PAIRING_KNOTS = 16;
/** A node is never left with nothing, so that an impossible overhead gives a finite overload. */
const LEAST_WORK_RATE = 1e-6;

/** Expected pairs in one VM whose vCPUs are each runnable with chance `p`. */
function expectedPairs(width: number, p: number, isFixed: boolean): number {
  if (isFixed) return Math.floor(width / 2) * p * p;
  const chanceOfOddOneOut = (1 - (1 - 2 * p) ** width) / 2;
  return (width * p - chanceOfOddOneOut) / 2;
}

/**
 * Share of the busy cores that hold two threads when `k` vCPUs are runnable. With too few cores for all, a vCPU
 * whose turn comes brings its partner along, so a pair has two chances to run where a lone vCPU has one.
 */
function pairedShare(busiestFirst: VcpuClass[], k: number, cores: number, isFixed: boolean): number {
  let runnableLeft = k;
  let demandLeft = sumBy(busiestFirst, (vcpus) => vcpus.count * vcpus.demand);
  let pairs = 0;
  let lastingPairs = 0;
  for (const { guest, count, demand } of busiestFirst) {
    const p = demandLeft > 0 ? Math.min(1, (runnableLeft * demand) / demandLeft) : 1;
    const possible = guest.pairing > 0 ? (count / guest.width) * expectedPairs(guest.width, p, isFixed) : 0;
    pairs += possible;
    lastingPairs += possible * guest.pairing;
    runnableLeft -= count * p;
    demandLeft -= count * demand;
  }
  if (k - pairs <= cores) return k > 0 ? lastingPairs / (k - pairs) : 0;
  // The chance of a turn at which the lone vCPUs and the pairs together fill the cores.
  const turn = (2 * cores) / (k + Math.sqrt(k * k - 4 * pairs * cores));
  return (lastingPairs * turn * (2 - turn)) / cores;
}

/** Tabulated, because the queue asks for it at every state. Knots crowd at low `k`, where wide VMs pair up fast. */
function pairingCurve(host: Host, classes: VcpuClass[]): (k: number) => number {
  if (host.policy === 'shared') return () => 1;
  if (!classes.some(({ guest }) => guest.pairing > 0 && guest.width > 1)) return () => 0;
  const busiestFirst = classes.toSorted((a, b) => b.demand - a.demand);
  const vcpus = sumBy(classes, ({ count }) => count);
  const isFixed = host.setup.platform.pairing === 'fixed';
  const knots = Array.from({ length: PAIRING_KNOTS + 1 }, (_, index) =>
    pairedShare(busiestFirst, vcpus * (index / PAIRING_KNOTS) ** 2, host.cpu.cores, isFixed),
  );
  return (k) => {
    const position = Math.sqrt(Math.min(1, k / vcpus)) * PAIRING_KNOTS;
    const below = knots[Math.floor(position)] ?? 0;
    return below + ((knots[Math.ceil(position)] ?? 0) - below) * (position % 1);
  };
}

/** A node of a host that carries `vms` VMs of the mix. A VM wider than the node is split over the nodes like the rest. */
export function domainOf(host: Host, vms: number): Domain {
  const { sockets } = host.group;
  const { cores } = host.cpu;
  const classes = host.guests
    .map((guest) => ({
      guest,
      count: (guest.group.count * guest.width * vms) / host.vmCount / sockets,
      demand: (guest.demand * host.setup.load) / guest.width,
    }))
    .filter(({ count, demand }) => count > 0 && demand > 1e-12);
  const vcpus = sumBy(classes, ({ count }) => count);
  const pairedAt = pairingCurve(host, classes);
  const pairsEarly = host.policy !== 'shared' && host.setup.platform.pairing === 'fixed';
  const gain = 1 / (meanByDemand(host, (guest) => 1 / guest.smtYield) ?? 1) - 1;

  /** Busy cores, plus those with two threads times `secondThreadWorth`. */
  function occupancy(k: number, secondThreadWorth: number): number {
    const paired = pairedAt(k);
    const busy = Math.min(cores, pairsEarly ? k / (1 + paired) : k);
    return busy + Math.min(k - busy, cores * paired) * secondThreadWorth;
  }

  // Capping at the saturated rate keeps the work rate from ever falling, even with a yield below 1.
  const available = (capacityOf(host, vms).cores - host.reservedCores) / sockets;
  const ceiling = Math.max(LEAST_WORK_RATE, Math.min(available, occupancy(vcpus, gain)));
  return {
    classes,
    vcpus,
    running: (k) => occupancy(k, 1),
    workRate: (k) => Math.min(ceiling, occupancy(k, gain)),
  };
}

/** Mean runnable vCPUs if each works at `speed` while runnable. */
export const runnableAt = ({ classes }: Domain, speed: number): number =>
  sumBy(classes, ({ count, demand }) => count * Math.min(1, demand / speed));

/** Work done if each vCPU gets its demand, or `speed` when that is less. */
export const servedAt = ({ classes }: Domain, speed: number): number =>
  sumBy(classes, ({ count, demand }) => count * Math.min(speed, demand));
