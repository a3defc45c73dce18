import { memoize } from '../collections.ts';
import {
  guestDemand,
  mostWakeWait,
  readyPctOf,
  wakeWaitOfBusiest,
  wakeWaitShare,
  type HostModel,
} from '../host/index.ts';
import { SLACK, clamp, firstPassing, sumBy, weightedMean } from '../math.ts';
import { cpuBudget } from './balance.ts';
import { perMix, perProcessors } from './kept.ts';
import { readyPct, utilizationPct, type Running } from './operating-point.ts';

/** A limit on a figure that rises with the VMs on a host. */
export interface LoadRule {
  /** Of the limit, on one host with `vms` VMs of the mix, which may be a fraction. */
  shareOnHost: (host: HostModel, vms: number) => number;
  /** Of the limit, for the figure that is shown for the pool. */
  shareOfPool: (running: Running, limits: HostModel['inputs']['limits']) => number;
  /** VMs that a host has places for if each takes this core time and none stalls. */
  placesWithoutStalls: (host: HostModel, coreTime: number) => number;
  /** A host that keeps the limit under the mix is taken to keep it under this share of that load, whatever the VMs. */
  safeShareOn: (host: HostModel) => number;
  /** Near the limit, the share grows with about this power of the load. It only aims the search. */
  steepness: number;
  /** The most VMs at which the limit is known to be kept, and the fewest at which it is known to break. */
  known: (host: HostModel) => { keptAt: number; brokenAt: number };
}

const nothingKnown = () => perProcessors(() => ({ keptAt: 0, brokenAt: Infinity }));

export const CPU_RULE: LoadRule = {
  shareOnHost: (host, vms) =>
    (guestDemand(host, vms) + host.reservedCores) / (cpuBudget(host, vms) + host.reservedCores),
  shareOfPool: (running, limits) => (utilizationPct(running) ?? 0) / limits.utilizationPct,
  placesWithoutStalls: ({ cores, reservedCores, inputs: { limits, load } }, coreTime) =>
    Math.max(
      0,
      Math.floor(((cores * limits.utilizationPct) / 100 - reservedCores) / (coreTime * load) + SLACK),
    ),
  safeShareOn: () => 0.7,
  steepness: 1,
  known: nothingKnown(),
};

/** Waiting grows with at least this power of the load, so a vCPU that is 1 / this as busy as the mean never lowers it. */
const LEAST_STEEPNESS = 3;

/**
 * Idle vCPUs would dilute the mean ready time, and so meet the limit by being there. Against the limit, a vCPU under a
 * third as busy as the mean of those counted therefore counts only in proportion to its demand. Gives the share counted.
 */
const countedShareOf = perMix(({ mix: { classes, width } }) => {
  const total = sumBy(classes, ({ count, demand }) => count * demand);
  let [inFull, demandLeft, counted] = [0, total, width];
  for (const { count, demand } of classes) {
    inFull += count;
    demandLeft = Math.max(0, demandLeft - count * demand);
    const shareInFull = 1 - (LEAST_STEEPNESS * demandLeft) / total;
    if (shareInFull > 0) counted = Math.min(counted, inFull / shareInFull);
  }
  return width > 0 ? counted / width : 1;
});

/** At a limit over this multiple of the wake-up wait, the queue rises faster than more vCPUs dilute that wait. */
const NEAR_FLOOR = 1.4;

const isNearFloor = ({ inputs }: HostModel) =>
  inputs.limits.readyPct <= NEAR_FLOOR * 100 * mostWakeWait(inputs);

/** The part of ready time that is the wake-up wait, and what counts in its place. In percent. */
interface Floor {
  ofMean: number;
  ofBusiest: number;
}
const NOT_APART: Floor = { ofMean: 0, ofBusiest: 0 };

/** That wait stops rising on a busy host. Against a limit near it, it therefore counts as that of the busiest vCPUs. */
const floorOn = perProcessors((host): ((vms: number) => Floor) =>
  !isNearFloor(host)
    ? () => NOT_APART
    : memoize((vms: number) => ({
        ofMean: 100 * wakeWaitShare(host, vms),
        ofBusiest: 100 * wakeWaitOfBusiest(host, vms),
      })),
);

/** No vCPU can be ready for more than all of the time. */
const undiluted = (host: HostModel, meanPct: number, { ofMean, ofBusiest }: Floor) =>
  Math.min(100, Math.max(0, meanPct - ofMean) / countedShareOf(host) + ofBusiest);

function meanFloorOf(running: Running): Floor {
  const meanOf = (part: keyof Floor) =>
    weightedMean(
      running,
      ({ count, vms }) => count * vms,
      ({ host, vms }) => floorOn(host)(vms)[part],
    ) ?? 0;
  return { ofMean: meanOf('ofMean'), ofBusiest: meanOf('ofBusiest') };
}

export const READY_RULE: LoadRule = {
  shareOnHost: (host, vms) =>
    undiluted(host, readyPctOf(host, vms), floorOn(host)(vms)) / host.inputs.limits.readyPct,
  shareOfPool(running, limits) {
    const [meanPct, floor] = [readyPct(running) ?? 0, meanFloorOf(running)];
    return Math.max(...running.map(({ host }) => undiluted(host, meanPct, floor))) / limits.readyPct;
  },
  placesWithoutStalls: () => Infinity,
  safeShareOn: (host) => (isNearFloor(host) ? 0.5 : 0.7),
  steepness: 12,
  known: nothingKnown(),
};

/** Every answer settles all counts on one side of it, with no queue to solve. */
export function keeps(rule: LoadRule, host: HostModel, vms: number): boolean {
  const known = rule.known(host);
  if (vms <= known.keptAt || vms >= known.brokenAt) return vms <= known.keptAt;
  const isKept = rule.shareOnHost(host, vms) <= 1 + SLACK;
  if (isKept) known.keptAt = vms;
  else known.brokenAt = vms;
  return isKept;
}

export const MOST_VMS_PER_HOST = 1_000_000;
const AIMING_STEPS = 3;

/** About the VMs of the mix that reach the utilization limit. */
export const cpuGuessOf = perProcessors((host) => cpuBudget(host, 0) / Math.max(SLACK, guestDemand(host, 1)));

/** The most whole VMs of the mix, up to `most`, that a host carries within the limit. */
export function loadDensity(rule: LoadRule, host: HostModel, most: number): number {
  const known = rule.known(host);
  const untried = () =>
    [Math.floor(known.keptAt) + 1, Math.min(most, Math.ceil(known.brokenAt) - 1)] as const;
  let aim = Math.min(cpuGuessOf(host), CPU_RULE.known(host).brokenAt);
  for (let step = 0; step < AIMING_STEPS && untried()[0] <= untried()[1]; step++) {
    const vms = clamp(Math.round(aim), ...untried());
    keeps(rule, host, vms);
    aim = vms * clamp(rule.shareOnHost(host, vms) ** (-1 / rule.steepness), 0.5, 2);
  }
  const firstBroken = firstPassing((vms) => !keeps(rule, host, vms), untried()[0], most, aim);
  return firstBroken === null ? most : firstBroken - 1;
}
