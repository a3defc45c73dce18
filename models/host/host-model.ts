import {
  GENERATIONS,
  TRAIT_IDS,
  coreRatio,
  resolveCpu,
  type Cpu,
  type WorkloadId,
} from '../catalog/index.ts';
import { memoize } from '../collections.ts';
import { sumBy } from '../math.ts';
import type { HostGroup, VmGroup } from '../scenario/index.ts';
import { nothingSolved } from './host-state.ts';
import { mitigationPricer, type Price } from './mitigation-cost.ts';
import { mixOf } from './mix.ts';
import { effectivePolicy, logicalCpus, mayPair } from './policy.ts';
import { countOf, uniformInputs, type PoolInputs } from './pool-inputs.ts';
import { reserveOn } from './reserve.ts';
import { emptySlots } from './slots.ts';
import type { Guest, HostModel, Solved } from './types.ts';

function smtYieldOf(
  { coefficients: { value } }: PoolInputs,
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

function stallOf({ coefficients: { value }, controllerVm, platform }: PoolInputs, group: VmGroup): number {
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

type Speed = Pick<Guest, 'reference' | 'speedRatio'>;

/** Thousands of groups share a few CPUs of reference and workloads. */
function speedsOn(cpu: Cpu, { coefficients: { value } }: PoolInputs): (group: VmGroup) => Speed {
  const from = memoize((referenceCpu: VmGroup['referenceCpu']) => {
    const reference = resolveCpu(referenceCpu);
    return memoize((workload: WorkloadId) => ({
      reference,
      speedRatio: coreRatio(reference, cpu, workload, value),
    }));
  });
  return (group) => from(group.referenceCpu)(group.workload);
}

function guestOf(
  inputs: PoolInputs,
  group: VmGroup,
  host: Pick<HostModel, 'cpu' | 'cores' | 'policy'>,
  { costs, share: mitigationWork }: Price,
  { reference, speedRatio }: Speed,
): Guest {
  const { value } = inputs.coefficients;
  const { cpu, cores, policy } = host;
  const controllerWork = inputs.controllerVm
    ? value('controller.workPerIo') * value(TRAIT_IDS[group.workload].storageShare)
    : 0;
  const inflation = (1 + mitigationWork + controllerWork) / (inputs.inherited?.speed ?? 1);
  const usefulWork = (group.vcpus * group.utilizationPct) / 100;
  const spansNodes =
    inputs.platform.isHypervisor && cores > cpu.cores && group.vcpus > cpu.cores * cpu.threadsPerCore;
  const pairs = mayPair(inputs, policy, group, cores);
  const pairing = pairs && policy !== 'shared' ? value(TRAIT_IDS[group.workload].pairing) : Number(pairs);
  return {
    group,
    width: Math.ceil(group.vcpus),
    costs,
    inflation,
    reference,
    speedRatio,
    demand: usefulWork * speedRatio * inflation,
    smtYield: pairs ? smtYieldOf(inputs, group, cpu, spansNodes) : 1,
    pairing,
    stall: stallOf(inputs, group),
    spansNodes,
  };
}

export function hostModelOf(given: PoolInputs, group: HostGroup): HostModel {
  const inputs = uniformInputs(given);
  const cpu = resolveCpu(group.cpu);
  const cores = group.sockets * cpu.cores;
  const policy = effectivePolicy(inputs, cpu);
  const reserve = reserveOn(inputs, group);
  const priceOf = mitigationPricer(inputs, cpu.generation);
  const speedOf = speedsOn(cpu, inputs);
  const guests = inputs.vms
    .filter((vms) => vms.count > 0)
    .map((vms) => guestOf(inputs, vms, { cpu, cores, policy }, priceOf(vms), speedOf(vms)));
  const vmCount = countOf(inputs.vms);
  const cpus = logicalCpus(inputs, policy, cores);
  return {
    inputs,
    group,
    cpu,
    cores,
    policy,
    logicalCpus: cpus,
    reservedCores: reserve.cores,
    reservedGiB: reserve.memoryGiB,
    guests,
    vmCount,
    mix: mixOf({ inputs, cores, policy, logicalCpus: cpus, guests, vmCount }),
    solved: nothingSolved(),
    kept: emptySlots(),
  };
}

/** Field by field: each spread makes a hidden class of its own, and the searches would read every field the slow way. */
const changed = (host: HostModel, inputs: PoolInputs, solved: Solved, group = host.group): HostModel => ({
  inputs,
  group,
  cpu: host.cpu,
  cores: host.cores,
  policy: host.policy,
  logicalCpus: host.logicalCpus,
  reservedCores: host.reservedCores,
  reservedGiB: host.reservedGiB,
  guests: host.guests,
  vmCount: host.vmCount,
  mix: host.mix,
  solved,
  kept: emptySlots(),
});

/** For another group with the same processors, which shares every queue that is solved for either. */
export const inGroup = (host: HostModel, group: HostGroup): HostModel =>
  changed(host, host.inputs, host.solved, group);

/** The same host under another load, which leaves its guests and their mix as they are. */
export const atLoad = (host: HostModel, load: number): HostModel =>
  changed(host, uniformInputs(host.inputs, load), nothingSolved());

/** Hosts under another load or other limits. Queues that are solved already stay so while the load is the same. */
export function underInputs(given: PoolInputs): (host: HostModel) => HostModel {
  const inputs = uniformInputs(given);
  const renewed = new Map<Solved, Solved>();
  return (host) => {
    const solved = renewed.get(host.solved) ?? {
      states: inputs.load === host.inputs.load ? host.solved.states : new Map(),
      kept: emptySlots(),
    };
    renewed.set(host.solved, solved);
    return changed(host, inputs, solved);
  };
}

/** The same host with other guests, which were priced for it. */
export function carrying(host: HostModel, guests: Guest[]): HostModel {
  const part = changed(host, host.inputs, nothingSolved());
  part.guests = guests;
  part.vmCount = sumBy(part.guests, ({ group }) => group.count);
  part.mix = mixOf(part);
  return part;
}

/** A per-VM quantity, averaged over the pool's mix. */
export const perMeanVm = (host: HostModel, valueOf: (guest: Guest) => number): number =>
  host.vmCount > 0 ? sumBy(host.guests, (guest) => guest.group.count * valueOf(guest)) / host.vmCount : 0;

/** Lone cores that `vms` VMs of the mix ask for, without what the host keeps. */
export const guestDemand = (host: HostModel, vms: number): number => vms * host.inputs.load * host.mix.demand;
