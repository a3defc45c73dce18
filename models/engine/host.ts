import { TRAIT_IDS } from '../catalog/coefficients.ts';
import { coreRatio, resolveCpu, type Cpu } from '../catalog/cpus.ts';
import { GENERATIONS } from '../catalog/generations.ts';
import type { HtPolicy } from '../catalog/platforms.ts';
import { sumBy } from '../math.ts';
import type { HostGroup, VmGroup } from '../scenario/types.ts';
import { nothingSolved, type Solved } from './host-state.ts';
import { mitigationPricer, type MitigationCost } from './mitigation-cost.ts';
import { mixOf, type Mix } from './mix.ts';
import { effectivePolicy, logicalCpus, mayPair } from './policy.ts';
import { roomOn, type Amounts } from './room.ts';
import { countOf, type Setup } from './setup.ts';

/** A VM group as one kind of host sees it. */
export interface Guest {
  group: VmGroup;
  /** Schedulable threads of one VM; a fractional pod still has one. */
  width: number;
  costs: MitigationCost[];
  /** CPU time per unit of useful work: mitigations, the controller VM and any layer below. */
  inflation: number;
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
export interface Host {
  setup: Setup;
  group: HostGroup;
  cpu: Cpu;
  cores: number;
  policy: HtPolicy;
  logicalCpus: number;
  /** Cores kept for the hypervisor and an idle controller VM. */
  reservedCores: number;
  guests: Guest[];
  /** VMs in the whole pool. */
  vmCount: number;
  room: Amounts;
  mix: Mix;
  solved: Solved;
}

function smtYieldOf(
  { coefficients: { value } }: Setup,
  group: VmGroup,
  cpu: Cpu,
  spansNodes: boolean,
): number {
  const gain = value(TRAIT_IDS[group.workload].smtYield) - 1;
  if (gain <= 0) return 1 + gain;
  const coreWidth = GENERATIONS[cpu.generation].hasWideCore ? value('smt.wideCoreGain') : 1;
  const spanning = spansNodes ? value('smt.spanningGain') : 1;
  return 1 + Math.min(1, gain * value('smt.gainScale') * coreWidth * spanning);
}

function stallOf({ coefficients: { value }, controllerVm, platform }: Setup, group: VmGroup): number {
  const siblings = Math.ceil(group.vcpus) - 1;
  // Only a hypervisor can deschedule a vCPU that holds its guest's spinlock.
  const coStop =
    platform.isHypervisor && siblings > 0
      ? (value(TRAIT_IDS[group.workload].coStop) * siblings) / (siblings + value('coStop.halfWidth') - 1)
      : 0;
  return (
    coStop + (controllerVm ? value('controller.stall') * value(TRAIT_IDS[group.workload].storageShare) : 0)
  );
}

function guestOf(
  setup: Setup,
  group: VmGroup,
  host: Pick<Host, 'cpu' | 'cores' | 'policy'>,
  costs: MitigationCost[],
): Guest {
  const { value } = setup.coefficients;
  const { cpu, cores, policy } = host;
  const controllerWork = setup.controllerVm
    ? value('controller.workPerIo') * value(TRAIT_IDS[group.workload].storageShare)
    : 0;
  const inflation = (1 + sumBy(costs, (cost) => cost.share) + controllerWork) / (setup.inherited?.speed ?? 1);
  const usefulWork = (group.vcpus * group.utilizationPct) / 100;
  const spansNodes =
    setup.platform.isHypervisor && cores > cpu.cores && group.vcpus > cpu.cores * cpu.threadsPerCore;
  const pairs = mayPair(setup, policy, group, cores);
  const pairing = pairs && policy !== 'shared' ? value(TRAIT_IDS[group.workload].pairing) : Number(pairs);
  return {
    group,
    width: Math.ceil(group.vcpus),
    costs,
    inflation,
    demand: usefulWork * coreRatio(resolveCpu(group.referenceCpu), cpu) * inflation,
    smtYield: pairs ? smtYieldOf(setup, group, cpu, spansNodes) : 1,
    pairing,
    stall: stallOf(setup, group),
    spansNodes,
  };
}

export function hostOf(setup: Setup, group: HostGroup): Host {
  const cpu = resolveCpu(group.cpu);
  const cores = group.sockets * cpu.cores;
  const policy = effectivePolicy(setup, cpu);
  const controllerCores = setup.controllerVm ? setup.coefficients.value('controller.idleCores') : 0;
  const costsOf = mitigationPricer(setup, cpu.generation);
  const guests = setup.vms
    .filter((vms) => vms.count > 0)
    .map((vms) => guestOf(setup, vms, { cpu, cores, policy }, costsOf(vms)));
  const vmCount = countOf(setup.vms);
  const cpus = logicalCpus(setup, policy, cores);
  return {
    setup,
    group,
    cpu,
    cores,
    policy,
    logicalCpus: cpus,
    reservedCores: setup.overhead * cores + controllerCores,
    guests,
    vmCount,
    room: roomOn({ setup, group, cores, logicalCpus: cpus }),
    mix: mixOf({ setup, cores, policy, logicalCpus: cpus, guests, vmCount }),
    solved: nothingSolved(),
  };
}

/** The same host under another load, which leaves its guests and their mix as they are. */
export const atLoad = (host: Host, load: number): Host => ({
  ...host,
  setup: { ...host.setup, load },
  solved: nothingSolved(),
});

/** A per-VM quantity, averaged over the pool's mix. */
export const perMeanVm = (host: Host, valueOf: (guest: Guest) => number): number =>
  host.vmCount > 0 ? sumBy(host.guests, (guest) => guest.group.count * valueOf(guest)) / host.vmCount : 0;

/** Lone cores that `vms` VMs of the mix ask for, without what the host keeps. */
export const guestDemand = (host: Host, vms: number): number => vms * host.setup.load * host.mix.demand;
