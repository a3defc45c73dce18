import { keysOf } from '../collections.ts';
import type { CoefficientId } from './coefficients.ts';
import { GENERATIONS, affectedStatus, type Family, type GenerationId } from './generations.ts';
import { VULNERABILITIES, type VulnerabilityId } from './vulnerabilities.ts';

/** `host` guards the hypervisor and the other VMs, `guest` the inside of a VM, `microcode` all of them. */
export type Layer = 'guest' | 'host' | 'microcode';

/** What a system switches, whether it runs in a guest or on the host. `controls/` and each platform say how. */
export type Fix =
  | 'meltdown'
  | 'spectre-v1'
  | 'spectre-v2'
  | 'ssb'
  | 'l1d-flush-cond'
  | 'l1d-flush-always'
  | 'mds'
  | 'retbleed'
  | 'srso'
  | 'bhi'
  | 'its'
  | 'tsa'
  | 'div'
  | 'vmscape'
  | 'tsx-off'
  | 'gds'
  | 'zenbleed'
  | 'bpi';

/** A family left out pays nothing. */
type Price = CoefficientId | Partial<Record<Family, CoefficientId>>;

export interface MitigationPrice {
  /** What triggers the cost. `work` is a percentage of all CPU time. */
  per: 'kernel-entry' | 'vm-exit' | 'gather' | 'work';
  each: Price;
  /** Instead of `each`, for a guest without PCID, and for one that runs legacy IBRS. */
  withoutPcid?: Price;
  withIbrs?: Price;
  /** Factors on the cost: the share of events that pay it, and for doing it in software under old microcode. */
  eventShare?: CoefficientId;
  inSoftware?: CoefficientId;
}

export interface Mitigation {
  name: string;
  layer: Layer;
  fix: Fix;
  closes: VulnerabilityId[];
  cost?: MitigationPrice;
  /** Without its microcode it does nothing (`needed`), or only its software half (`completes`). */
  microcode?: 'needed' | 'completes';
  /** Its control exists only on CPUs that are free of this. */
  onlyWithout?: VulnerabilityId;
  /** The milder setting of the same switch, which it covers. */
  supersedes?: 'host-l1d-flush-cond';
  /** Linux and ESXi leave it off until asked. */
  isOptIn?: true;
}

const perEntry = (each: Price, rest?: Partial<MitigationPrice>): MitigationPrice => ({
  per: 'kernel-entry',
  each,
  ...rest,
});
const perExit = (each: Price, rest?: Partial<MitigationPrice>): MitigationPrice => ({
  per: 'vm-exit',
  each,
  ...rest,
});
/** CPUs free of MDS clear buffers only with TSX on, which is not Linux's default, or for a guest with a passthrough device. */
const whereMds = (each: CoefficientId) => ({ 'early-intel': each, skylake: each });

// prettier-ignore
const FIXES = {
  spectreV1: { name: 'Spectre v1', fix: 'spectre-v1', closes: ['spectre_v1'] },
  spectreV2: { name: 'Spectre v2', fix: 'spectre-v2', closes: ['spectre_v2'], microcode: 'completes' },
  buffers: { name: 'MDS, TAA, MMIO', fix: 'mds', closes: ['mds', 'taa', 'mmio', 'rfds'], microcode: 'needed' },
  retbleed: { name: 'Retbleed', fix: 'retbleed', closes: ['retbleed'], microcode: 'completes' },
  srso: { name: 'Inception (SRSO)', fix: 'srso', closes: ['srso'], microcode: 'completes' },
  bhi: { name: 'BHI', fix: 'bhi', closes: ['bhi'] },
  its: { name: 'ITS', fix: 'its', closes: ['its'], microcode: 'completes' },
  tsa: { name: 'TSA', fix: 'tsa', closes: ['tsa'], microcode: 'needed' },
  div: { name: 'Divider leaks', fix: 'div', closes: ['div'] },
} satisfies Record<string, Omit<Mitigation, 'layer'>>;

// prettier-ignore
const table = {
  'guest-meltdown': { name: 'Meltdown (KPTI)', layer: 'guest', fix: 'meltdown', closes: ['meltdown'], cost: perEntry('entry.kpti', { withoutPcid: 'entry.kptiNoPcid' }) },
  'guest-spectre-v1': { ...FIXES.spectreV1, layer: 'guest', cost: perEntry('entry.spectreV1') },
  'guest-spectre-v2': {
    ...FIXES.spectreV2, layer: 'guest',
    cost: perEntry({ 'early-intel': 'entry.spectreV2Early', skylake: 'entry.spectreV2Skylake', eibrs: 'entry.spectreV2Eibrs', amd: 'entry.spectreV2Amd' }, { withIbrs: 'entry.ibrs' }),
  },
  'guest-mds': { ...FIXES.buffers, layer: 'guest', cost: perEntry(whereMds('entry.bufferClear')) },
  // IBRS, enhanced or not, is paid for under Spectre v2 and already covers Retbleed.
  'guest-retbleed': { ...FIXES.retbleed, layer: 'guest', cost: perEntry({ skylake: 'entry.retbleedSkylake', amd: 'entry.returnThunk' }, { withIbrs: {} }) },
  'guest-srso': { ...FIXES.srso, layer: 'guest', cost: perEntry('entry.returnThunk') },
  'guest-bhi': { ...FIXES.bhi, layer: 'guest', cost: perEntry('entry.branchHistory') },
  'guest-its': { ...FIXES.its, layer: 'guest', cost: perEntry('entry.its') },
  'guest-tsa': { ...FIXES.tsa, layer: 'guest', cost: perEntry('entry.bufferClear') },
  'guest-ssb': { name: 'Store bypass (SSBD)', layer: 'guest', fix: 'ssb', closes: ['ssb'], cost: { per: 'work', each: 'windows.storeBypassPct' }, microcode: 'needed', isOptIn: true },
  'guest-div': { ...FIXES.div, layer: 'guest' },

  'host-spectre-v1': { ...FIXES.spectreV1, layer: 'host', cost: perExit('exit.spectreV1') },
  'host-spectre-v2': { ...FIXES.spectreV2, layer: 'host', cost: perExit('exit.branchControl') },
  'host-l1d-flush-cond': { name: 'L1D flush: cond', layer: 'host', fix: 'l1d-flush-cond', closes: ['l1tf'], cost: perExit('exit.l1dFlush', { eventShare: 'exit.l1dConditionalShare', inSoftware: 'exit.l1dOldMicrocode' }) },
  'host-l1d-flush-always': { name: 'L1D flush: always', layer: 'host', fix: 'l1d-flush-always', closes: ['l1tf'], cost: perExit('exit.l1dFlush', { inSoftware: 'exit.l1dOldMicrocode' }), supersedes: 'host-l1d-flush-cond', isOptIn: true },
  'host-mds': { ...FIXES.buffers, layer: 'host', cost: perExit(whereMds('exit.bufferClear')) },
  'host-retbleed': { ...FIXES.retbleed, layer: 'host', cost: perExit({ skylake: 'exit.branchControl', amd: 'exit.branchControl' }) },
  'host-srso': { ...FIXES.srso, layer: 'host', cost: perExit('exit.branchControl') },
  'host-bhi': { ...FIXES.bhi, layer: 'host', cost: perExit('entry.branchHistory') },
  'host-its': { ...FIXES.its, layer: 'host', cost: perExit('entry.its') },
  'host-tsa': { ...FIXES.tsa, layer: 'host', cost: perExit('exit.bufferClear') },
  'host-div': { ...FIXES.div, layer: 'host' },
  'host-vmscape': { name: 'VMScape', layer: 'host', fix: 'vmscape', closes: ['vmscape'], cost: perExit('exit.vmscape'), microcode: 'completes' },

  'host-tsx-off': { name: 'TSX off', layer: 'microcode', fix: 'tsx-off', closes: ['taa'], microcode: 'needed', onlyWithout: 'mds', isOptIn: true },
  'host-gds': { name: 'Downfall (GDS)', layer: 'microcode', fix: 'gds', closes: ['gds'], cost: { per: 'gather', each: 'gather.slowdown' }, microcode: 'needed' },
  'host-zenbleed': { name: 'Zenbleed', layer: 'microcode', fix: 'zenbleed', closes: ['zenbleed'], microcode: 'needed' },
  'host-bpi': { name: 'Branch Privilege Injection', layer: 'microcode', fix: 'bpi', closes: ['bpi'], cost: perEntry('entry.bpi'), microcode: 'needed' },
} satisfies Record<string, Mitigation>;

export type MitigationId = keyof typeof table;
export const MITIGATIONS: Record<MitigationId, Mitigation> = table;
export const MITIGATION_IDS = keysOf(table);
export const GUEST_MITIGATION_IDS = MITIGATION_IDS.filter((id) => MITIGATIONS[id].layer === 'guest');

const BITS = new Map(MITIGATION_IDS.map((id, index) => [id, 2 ** index]));

/** One number for each set of mitigations, in whatever order they are listed. It has room for 32. */
export function mitigationsKey(ids: readonly MitigationId[]): number {
  let key = 0;
  for (const id of ids) key |= BITS.get(id) ?? 0;
  return key;
}

/** Settings of one switch: turning one on turns the other off. */
export const ALTERNATIVES: Partial<Record<MitigationId, MitigationId>> = {
  'host-l1d-flush-cond': 'host-l1d-flush-always',
  'host-l1d-flush-always': 'host-l1d-flush-cond',
};

/** Whether the CPU's vendor shipped no microcode for it. */
export const lacksMicrocode = (id: MitigationId, generation: GenerationId): boolean =>
  GENERATIONS[generation].neverFixed?.some((each) => MITIGATIONS[id].closes.includes(each)) ?? false;

/** Whether turning it on changes anything on this CPU, given current microcode. */
export function actsOn(
  id: MitigationId,
  generation: GenerationId,
  platform: { isHypervisor: boolean; hasUserSpaceVmm?: true },
): boolean {
  const { layer, closes, microcode, onlyWithout } = MITIGATIONS[id];
  if (layer === 'host' && !platform.isHypervisor) return false;
  if (microcode === 'needed' && lacksMicrocode(id, generation)) return false;
  if (onlyWithout && affectedStatus(generation, onlyWithout) === 'affected') return false;
  return closes.some(
    (each) =>
      affectedStatus(generation, each) !== null &&
      (platform.hasUserSpaceVmm || !VULNERABILITIES[each].needsUserSpaceVmm),
  );
}
