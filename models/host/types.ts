import type { Cpu, HtPolicy } from '../catalog/index.ts';
import type { SizedVms } from '../demand/index.ts';
import type { HostGroup } from '../scenario/index.ts';
import type { MitigationCost } from './mitigation-cost.ts';
import type { PoolInputs } from './pool-inputs.ts';

/** A VM group as one kind of host sees it. */
export interface Guest {
  group: SizedVms;
  /** Schedulable threads of one VM; a fractional pod still has one. */
  width: number;
  costs: MitigationCost[];
  /** CPU time per unit of useful work: mitigations, the controller VM and any layer below. */
  inflation: number;
  /** The CPU on which its demand was seen, and the cores of this host that do the work of one of those. */
  reference: Cpu;
  speedRatio: number;
  /** Lone cores of this host that one VM asks for, at the load as entered. */
  demand: number;
  smtYield: number;
  /** Share of its possible pairs that really run together; 0 if it may not share a core. */
  pairing: number;
  /** Work lost per unit of time that vCPUs wait for a thread. */
  stall: number;
  spansNodes: boolean;
}

/** One kind of host under one side's settings. */
export interface HostModel {
  inputs: PoolInputs;
  group: HostGroup;
  cpu: Cpu;
  cores: number;
  policy: HtPolicy;
  logicalCpus: number;
  /** Kept from the VMs. */
  reservedCores: number;
  reservedGiB: number;
  guests: Guest[];
  /** VMs in the whole pool. */
  vmCount: number;
  mix: Mix;
  solved: Solved;
  /** What the limits have worked out for this host group alone. */
  kept: unknown[];
}

/** vCPUs that behave alike. The count may be fractional, because a host's VMs are spread over its nodes. */
export interface VcpuClass {
  guest: Guest;
  count: number;
  /** Lone cores that each asks for. */
  demand: number;
}

export interface GuestShare {
  guest: Guest;
  /** Its weight in a mean: by CPU demand, or by vCPUs while nothing has any. */
  share: number;
  /** Share of its cores that run two threads when all its vCPUs are runnable. */
  paired: number;
}

/** The pool's mean VM on one kind of host: all that depends neither on the load nor on how many the host carries. */
export interface Mix {
  width: number;
  /** Lone cores, at the load as entered. */
  demand: number;
  /** Those with any demand, busiest first. */
  classes: VcpuClass[];
  /** In the order of the guests. */
  shares: GuestShare[];
  /** vCPUs that the host runs at once when all are runnable. */
  threads: number;
  /** What a second thread adds to a core's work. */
  smtGain: number;
  pairing: PairingKnot[];
  /** With no second thread in use, and with all. Found when first asked for. */
  times: (MixTimes | undefined)[];
  /** Found when the first queue is solved. */
  levels: LoadLevel[] | undefined;
  /** What the limits have worked out from it. */
  kept: unknown[];
}

/** Core time for one unit of the mix's work, and what stalls add to it while every vCPU waits. */
export interface MixTimes {
  coreTime: number;
  stallTime: number;
}

/** With `runnable` vCPUs of the mean VM awake: the pairs that they could form, and those that last. */
export interface PairingKnot {
  runnable: number;
  pairs: number;
  lastingPairs: number;
  /** vCPUs left over in VMs that have a pair awake too, and that pair on demand. */
  oddOnes: number;
}

/** One NUMA node: the vCPUs that compete there, and its cores. */
export interface NumaNode {
  /** Of the mean VM, busiest first. Their counts are `vms` times as many here, and their demands `load` times as high. */
  classes: VcpuClass[];
  vms: number;
  load: number;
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

export interface LoadLevel {
  factor: number;
  weight: number;
}

/** Means over time for one host, in vCPUs and lone cores. */
export interface Contention {
  runnable: number;
  running: number;
  waiting: number;
  work: number;
}

export interface HostState {
  node: NumaNode;
  fairShare: number;
  contention?: Contention;
  delivered?: number;
}

/** What has been solved for one host, by its number of VMs. The searches ask for the same counts repeatedly. */
export interface Solved {
  states: Map<number, HostState>;
  /** What the limits have worked out under one load and one set of limits. */
  kept: unknown[];
}
