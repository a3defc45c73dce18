import {
  GENERATIONS,
  MITIGATIONS,
  TRAIT_IDS,
  mitigationsKey,
  resolveCpu,
  takesLegacyIbrs,
  type CoefficientId,
  type GenerationId,
  type MitigationId,
  type MitigationPrice,
} from '../catalog/index.ts';
import { keeper, memoizeWeakly } from '../collections.ts';
import { sumBy } from '../math.ts';
import type { VmGroup } from '../scenario/index.ts';
import { activeMitigations, osOf } from './active-mitigations.ts';
import type { PoolInputs } from './pool-inputs.ts';

export interface MitigationCost {
  id: MitigationId;
  /** Extra CPU time per unit of unmitigated work. */
  share: number;
  /** Events per million cycles and cycles per event, where the cost is counted that way. */
  events?: { per: 'kernel-entry' | 'vm-exit'; rate: number; cycles: number };
}

/** All that the price of a pool's mitigations rests on, apart from the group. */
type Pricing = Pick<PoolInputs, 'coefficients' | 'platform' | 'mitigations' | 'oldMicrocode'> & {
  runsInVm: boolean;
  generation: GenerationId;
};

const MILLION = 1e6;

function kernelEntryRate({ coefficients, runsInVm }: Pricing, group: VmGroup): number {
  if (group.syscallsPerSecond !== undefined) {
    const cyclesPerSecond =
      group.vcpus * (group.utilizationPct / 100) * resolveCpu(group.referenceCpu).ghz * 1e9;
    return cyclesPerSecond > 1 ? (group.syscallsPerSecond / cyclesPerSecond) * MILLION : 0;
  }
  const inVm = runsInVm ? coefficients.value('mitigation.virtualFactor') : 1;
  return coefficients.value(TRAIT_IDS[group.workload].kernelEntries) * inVm;
}

function costCoefficient(
  { each, withoutPcid, withIbrs }: MitigationPrice,
  group: VmGroup,
  generation: GenerationId,
): CoefficientId | undefined {
  const { family, pcid } = GENERATIONS[generation];
  const usesPcid = group.pcid ?? (pcid === 'full' || (pcid === 'linux-only' && osOf(group) === 'linux'));
  const usesIbrs = group.ibrs && takesLegacyIbrs(generation);
  const price = (!usesPcid && withoutPcid) || (usesIbrs && withIbrs) || each;
  return typeof price === 'object' ? price[family] : price;
}

/** How often it runs, times what one run takes. */
function costOf(pricing: Pricing, id: MitigationId, group: VmGroup): MitigationCost {
  const { value } = pricing.coefficients;
  const { cost } = MITIGATIONS[id];
  const coefficient = cost && costCoefficient(cost, group, pricing.generation);
  if (!cost || !coefficient) return { id, share: 0 };
  const { per, eventShare, inSoftware } = cost;
  const each =
    value('mitigation.costScale') *
    value(coefficient) *
    (eventShare ? value(eventShare) : 1) *
    (inSoftware && pricing.oldMicrocode ? value(inSoftware) : 1);
  if (per === 'work') return { id, share: each / 100 };
  if (per === 'gather') return { id, share: value(TRAIT_IDS[group.workload].gatherShare) * each };
  const rate = per === 'vm-exit' ? value(TRAIT_IDS[group.workload].vmExits) : kernelEntryRate(pricing, group);
  return { id, share: (rate * each) / MILLION, events: { per, rate, cycles: each } };
}

/** A group's mitigations, and the sum of their shares. */
export interface Price {
  costs: MitigationCost[];
  share: number;
}

function priceOf(pricing: Pricing, group: VmGroup): Price {
  const costs = activeMitigations(pricing, pricing.generation, group).map((id) => costOf(pricing, id, group));
  return { costs, share: sumBy(costs, ({ share }) => share) };
}

const kindOf = ({ workload, os, pcid, ibrs }: VmGroup) =>
  (os ?? pcid ?? ibrs) === undefined ? workload : `${workload} ${os} ${pcid} ${ibrs}`;

type Pricer = (group: VmGroup) => Price;

/** Most groups run the pool's mitigations at their workload's rates, and are priced once for all. */
function pricerOf(pricing: Pricing): Pricer {
  const known = new Map<string, Price>();
  return (group) => {
    if (group.mitigations || group.unpatchable || group.syscallsPerSecond !== undefined)
      return priceOf(pricing, group);
    const kind = kindOf(group);
    let price = known.get(kind);
    if (!price) known.set(kind, (price = priceOf(pricing, group)));
    return price;
  };
}

const MOST_PRICERS = 200;
const keptPricers = memoizeWeakly(() => memoizeWeakly(() => keeper<Pricer>(MOST_PRICERS)));

/** Pools with the same settings share their prices. */
export function mitigationPricer(inputs: PoolInputs, generation: GenerationId): Pricer {
  const { coefficients, platform, mitigations, oldMicrocode } = inputs;
  const runsInVm = platform.isHypervisor || inputs.inherited !== null;
  return keptPricers(coefficients)(platform)(
    `${generation} ${oldMicrocode} ${runsInVm} ${mitigationsKey(mitigations)}`,
    () =>
      pricerOf({ coefficients, platform, mitigations: [...mitigations], oldMicrocode, runsInVm, generation }),
  );
}
