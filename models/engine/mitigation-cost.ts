import type { CoefficientId } from '../catalog/coefficients.ts';
import { resolveCpu } from '../catalog/cpus.ts';
import { GENERATIONS, type GenerationId } from '../catalog/generations.ts';
import { MITIGATIONS, MITIGATION_IDS, actsOn, type MitigationId } from '../catalog/mitigations.ts';
import { WORKLOADS, type GuestOs } from '../catalog/workloads.ts';
import type { VmGroup } from '../scenario/types.ts';
import type { Setup } from './setup.ts';

export interface MitigationCost {
  id: MitigationId;
  /** Extra CPU time per unit of unmitigated work. */
  share: number;
  /** Events per million cycles and cycles per event, where the cost is counted that way. */
  events?: { per: 'kernel-entry' | 'vm-exit'; rate: number; cycles: number };
}

const MILLION = 1e6;

export const osOf = (group: VmGroup): GuestOs => group.os ?? WORKLOADS[group.workload].defaultOs;

/** Whether turning it on would change anything on this platform and CPU. */
export function hasEffect(
  { platform, oldMicrocode }: Pick<Setup, 'platform' | 'oldMicrocode'>,
  id: MitigationId,
  generation: GenerationId,
): boolean {
  const { layer, needsMicrocode } = MITIGATIONS[id];
  if (layer === 'host' && !platform.isHypervisor) return false;
  if (id === 'host-vmscape' && !platform.hasUserSpaceVmm) return false;
  return !(needsMicrocode && oldMicrocode) && actsOn(id, generation);
}

/** What is switched on for a group: its own guest settings, if it has any, replace the pool's. */
export function chosenMitigations(setup: Setup, group?: VmGroup): MitigationId[] {
  return MITIGATION_IDS.filter((id) => {
    if (id === 'host-l1d-flush-cond' && setup.mitigations.includes('host-l1d-flush-always')) return false;
    const own = MITIGATIONS[id].layer === 'guest' ? group?.mitigations : undefined;
    return (own ?? setup.mitigations).includes(id);
  });
}

function kernelEntryRate({ coefficients, platform, inherited }: Setup, group: VmGroup): number {
  if (group.syscallsPerSecond !== undefined) {
    const cyclesPerSecond =
      group.vcpus * (group.utilizationPct / 100) * resolveCpu(group.referenceCpu).ghz * 1e9;
    return cyclesPerSecond > 1 ? (group.syscallsPerSecond / cyclesPerSecond) * MILLION : 0;
  }
  const inVm = platform.isHypervisor || inherited ? coefficients.value('mitigation.virtualFactor') : 1;
  return coefficients.value(`${group.workload}.kernelEntries`) * inVm;
}

function costCoefficient(
  id: MitigationId,
  group: VmGroup,
  generation: GenerationId,
): CoefficientId | undefined {
  const { family, pcid } = GENERATIONS[generation];
  const usesPcid = group.pcid ?? (pcid === 'full' || (pcid === 'linux-only' && osOf(group) === 'linux'));
  if (id === 'guest-meltdown' && !usesPcid) return 'entry.kptiNoPcid';
  if (id === 'guest-spectre-v2' && group.ibrs && (family === 'early-intel' || family === 'skylake'))
    return 'entry.ibrs';
  const each = MITIGATIONS[id].cost?.each;
  return typeof each === 'object' ? each[family] : each;
}

function flushFactor({ coefficients, oldMicrocode }: Setup, id: MitigationId): number {
  if (!MITIGATIONS[id].closes.includes('l1tf')) return 1;
  const share = id === 'host-l1d-flush-cond' ? coefficients.value('exit.l1dConditionalShare') : 1;
  return share * (oldMicrocode ? coefficients.value('exit.l1dOldMicrocode') : 1);
}

function costOf(setup: Setup, id: MitigationId, group: VmGroup, generation: GenerationId): MitigationCost {
  const { value } = setup.coefficients;
  const per = MITIGATIONS[id].cost?.per;
  const each = costCoefficient(id, group, generation);
  if (!per || !each) return { id, share: 0 };
  const scale = value('mitigation.costScale');
  if (per === 'gather') return { id, share: scale * value(`${group.workload}.gatherShare`) * value(each) };

  const rate = per === 'vm-exit' ? value(`${group.workload}.vmExits`) : kernelEntryRate(setup, group);
  const cycles = scale * value(each) * flushFactor(setup, id);
  const storeBypass =
    id === 'guest-mds' && osOf(group) === 'windows' ? value('windows.storeBypassPct') / 100 : 0;
  return { id, share: (rate * cycles) / MILLION + scale * storeBypass, events: { per, rate, cycles } };
}

/** The cost of each mitigation that acts on this group and CPU: how often it runs, times what one run takes. */
export function mitigationCosts(setup: Setup, group: VmGroup, generation: GenerationId): MitigationCost[] {
  const active = chosenMitigations(setup, group).filter((id) => hasEffect(setup, id, generation));
  // A guest that already runs IBRS for Spectre v2 has paid for Retbleed.
  const hasIbrs =
    group.ibrs && active.includes('guest-spectre-v2') && GENERATIONS[generation].family === 'skylake';
  return active.map((id) =>
    id === 'guest-retbleed' && hasIbrs ? { id, share: 0 } : costOf(setup, id, group, generation),
  );
}
