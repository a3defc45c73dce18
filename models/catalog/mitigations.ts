import { keysOf } from '../collections.ts';
import type { CoefficientId } from './coefficients.ts';
import { affectedStatus, type Family, type GenerationId } from './generations.ts';
import type { VulnerabilityId } from './vulnerabilities.ts';

/** `host` guards the hypervisor and the other VMs, `guest` the inside of a VM, `microcode` all of them. */
export type Layer = 'guest' | 'host' | 'microcode';

export interface Mitigation {
  name: string;
  layer: Layer;
  closes: VulnerabilityId[];
  /** What triggers the cost, and the coefficient for each occurrence. A family left out pays nothing. */
  cost?: {
    per: 'kernel-entry' | 'vm-exit' | 'gather';
    each: CoefficientId | Partial<Record<Family, CoefficientId>>;
  };
  needsMicrocode?: true;
  /** Linux kernel parameters that turn it on and off. */
  linux?: { on: string; off: string };
}

const perEntry = (each: NonNullable<Mitigation['cost']>['each']) => ({ per: 'kernel-entry', each }) as const;
const perExit = (each: NonNullable<Mitigation['cost']>['each']) => ({ per: 'vm-exit', each }) as const;
/** CPUs free of MDS clear buffers only with TSX on, which is not Linux's default, or for a guest with a passthrough device. */
const whereMds = (each: CoefficientId) => ({ 'early-intel': each, skylake: each });
const parameter = (name: string, on: string, off = 'off') => ({ on: `${name}=${on}`, off: `${name}=${off}` });

const LINUX = {
  spectreV1: { on: '', off: 'nospectre_v1' },
  spectreV2: parameter('spectre_v2', 'auto'),
  buffers: {
    on: 'mds=full tsx_async_abort=full mmio_stale_data=full',
    off: 'mds=off tsx_async_abort=off mmio_stale_data=off',
  },
  retbleed: parameter('retbleed', 'auto'),
  srso: parameter('spec_rstack_overflow', 'safe-ret'),
  bhi: parameter('spectre_bhi', 'on'),
  its: parameter('indirect_target_selection', 'on'),
  tsa: parameter('tsa', 'on'),
};
const BUFFER_LEAKS: VulnerabilityId[] = ['mds', 'taa', 'mmio', 'rfds'];

// prettier-ignore
const table = {
  'guest-meltdown': { name: 'Meltdown (KPTI)', layer: 'guest', closes: ['meltdown'], cost: perEntry('entry.kpti'), linux: parameter('pti', 'on') },
  'guest-spectre-v1': { name: 'Spectre v1', layer: 'guest', closes: ['spectre_v1'], cost: perEntry('entry.spectreV1'), linux: LINUX.spectreV1 },
  'guest-spectre-v2': {
    name: 'Spectre v2', layer: 'guest', closes: ['spectre_v2'], linux: LINUX.spectreV2,
    cost: perEntry({ 'early-intel': 'entry.spectreV2Early', skylake: 'entry.spectreV2Skylake', eibrs: 'entry.spectreV2Eibrs', amd: 'entry.spectreV2Amd' }),
  },
  'guest-mds': { name: 'MDS, TAA, MMIO', layer: 'guest', closes: BUFFER_LEAKS, cost: perEntry(whereMds('entry.bufferClear')), needsMicrocode: true, linux: LINUX.buffers },
  // Enhanced IBRS, paid for under Spectre v2, already covers Retbleed.
  'guest-retbleed': { name: 'Retbleed', layer: 'guest', closes: ['retbleed'], cost: perEntry({ skylake: 'entry.retbleedSkylake', amd: 'entry.returnThunk' }), linux: LINUX.retbleed },
  'guest-srso': { name: 'Inception (SRSO)', layer: 'guest', closes: ['srso'], cost: perEntry('entry.returnThunk'), linux: LINUX.srso },
  'guest-bhi': { name: 'BHI', layer: 'guest', closes: ['bhi'], cost: perEntry('entry.branchHistory'), linux: LINUX.bhi },
  'guest-its': { name: 'ITS', layer: 'guest', closes: ['its'], cost: perEntry('entry.its'), linux: LINUX.its },
  'guest-tsa': { name: 'TSA', layer: 'guest', closes: ['tsa'], cost: perEntry('entry.bufferClear'), needsMicrocode: true, linux: LINUX.tsa },

  'host-spectre-v1': { name: 'Spectre v1', layer: 'host', closes: ['spectre_v1'], cost: perExit('exit.spectreV1'), linux: LINUX.spectreV1 },
  'host-spectre-v2': { name: 'Spectre v2', layer: 'host', closes: ['spectre_v2'], cost: perExit('exit.branchControl'), linux: LINUX.spectreV2 },
  'host-l1d-flush-cond': { name: 'L1D flush: cond', layer: 'host', closes: ['l1tf'], cost: perExit('exit.l1dFlush'), linux: parameter('kvm-intel.vmentry_l1d_flush', 'cond', 'never') },
  'host-l1d-flush-always': { name: 'L1D flush: always', layer: 'host', closes: ['l1tf'], cost: perExit('exit.l1dFlush'), linux: parameter('kvm-intel.vmentry_l1d_flush', 'always', 'never') },
  'host-mds': { name: 'MDS, TAA, MMIO', layer: 'host', closes: BUFFER_LEAKS, cost: perExit(whereMds('exit.bufferClear')), needsMicrocode: true, linux: LINUX.buffers },
  'host-retbleed': { name: 'Retbleed', layer: 'host', closes: ['retbleed'], cost: perExit({ skylake: 'exit.branchControl', amd: 'exit.branchControl' }), linux: LINUX.retbleed },
  'host-srso': { name: 'Inception (SRSO)', layer: 'host', closes: ['srso'], cost: perExit('exit.branchControl'), linux: LINUX.srso },
  'host-bhi': { name: 'BHI', layer: 'host', closes: ['bhi'], cost: perExit('entry.branchHistory'), linux: LINUX.bhi },
  'host-its': { name: 'ITS', layer: 'host', closes: ['its'], cost: perExit('entry.its'), linux: LINUX.its },
  'host-tsa': { name: 'TSA', layer: 'host', closes: ['tsa'], cost: perExit('exit.bufferClear'), needsMicrocode: true, linux: LINUX.tsa },
  'host-vmscape': { name: 'VMScape', layer: 'host', closes: ['vmscape'], cost: perExit('exit.vmscape'), linux: parameter('vmscape', 'ibpb') },

  'host-tsx-off': { name: 'TSX off', layer: 'microcode', needsMicrocode: true, closes: ['taa'], linux: parameter('tsx', 'off', 'on') },
  'host-gds': { name: 'Downfall (GDS)', layer: 'microcode', needsMicrocode: true, closes: ['gds'], cost: { per: 'gather', each: 'gather.slowdown' }, linux: { on: '', off: 'gather_data_sampling=off' } },
  'host-zenbleed': { name: 'Zenbleed', layer: 'microcode', needsMicrocode: true, closes: ['zenbleed'] },
  'host-bpi': { name: 'Branch Privilege Injection', layer: 'microcode', needsMicrocode: true, closes: ['bpi'], cost: perEntry('entry.bpi') },
} satisfies Record<string, Mitigation>;

export type MitigationId = keyof typeof table;
export const MITIGATIONS: Record<MitigationId, Mitigation> = table;
export const MITIGATION_IDS = keysOf(table);
export const GUEST_MITIGATION_IDS = MITIGATION_IDS.filter((id) => MITIGATIONS[id].layer === 'guest');

/** Settings of one switch: turning one on turns the other off. */
export const ALTERNATIVES: Partial<Record<MitigationId, MitigationId>> = {
  'host-l1d-flush-cond': 'host-l1d-flush-always',
  'host-l1d-flush-always': 'host-l1d-flush-cond',
};

export function actsOn(id: MitigationId, generation: GenerationId): boolean {
  // The control for TSX exists only on CPUs that are free of MDS.
  if (id === 'host-tsx-off' && affectedStatus(generation, 'mds') === 'affected') return false;
  return MITIGATIONS[id].closes.some((vulnerability) => affectedStatus(generation, vulnerability) !== null);
}

export const GUEST_PRESETS: { name: string; mitigations: MitigationId[] }[] = [
  { name: 'Windows Server 2016 and older', mitigations: [] },
  { name: 'Windows Server 2019', mitigations: ['guest-meltdown'] },
  { name: 'Windows 10', mitigations: ['guest-meltdown', 'guest-spectre-v2'] },
  { name: 'Linux (mitigations=auto)', mitigations: GUEST_MITIGATION_IDS },
];
