import { keysOf, recordOf } from '../collections.ts';
import affected from './data/affected.json' with { type: 'json' };
import {
  VULNERABILITIES,
  VULNERABILITY_IDS,
  type Boundary,
  type SiblingLeak,
  type VulnerabilityId,
} from './vulnerabilities.ts';

/** Generations that control branch speculation in the same way, and so pay alike for it. */
export type Family = 'early-intel' | 'skylake' | 'eibrs' | 'amd';

export interface Generation {
  name: string;
  family: Family;
  /** Windows uses PCID only together with INVPCID, which came with Haswell. */
  pcid: 'none' | 'linux-only' | 'full';
  /** Wide enough to gain more from a second thread than the CPUs of the core studies did. */
  hasWideCore?: true;
  hasNoSmt?: true;
  /** Boundaries that a partly affected generation is known to keep closed. */
  spared?: Partial<Record<VulnerabilityId, Boundary>>;
  /** Leaks between sibling threads that only this generation has. */
  siblingLeaks?: Partial<Record<VulnerabilityId, SiblingLeak>>;
  /** It is affected, and its vendor shipped no microcode. Both entries rest on press reports of Intel's guidance. */
  neverFixed?: VulnerabilityId[];
  /** It has a control that replaces the software mitigation: BHI_DIS_S, or BP_SPEC_REDUCE. */
  controlsInHardware?: 'bhi' | 'srso';
}

const EARLY_ZEN_LEAKS = { retbleed: 'no-stibp', srso: 'ibpb' } as const;

const table = {
  core2: { name: 'Core 2', family: 'early-intel', pcid: 'none', hasNoSmt: true, neverFixed: ['spectre_v2'] },
  nehalem: { name: 'Nehalem', family: 'early-intel', pcid: 'none', neverFixed: ['mds'] },
  westmere: { name: 'Westmere', family: 'early-intel', pcid: 'linux-only', neverFixed: ['mds'] },
  'sandy-bridge': { name: 'Sandy Bridge', family: 'early-intel', pcid: 'linux-only' },
  'ivy-bridge': { name: 'Ivy Bridge', family: 'early-intel', pcid: 'linux-only' },
  haswell: { name: 'Haswell', family: 'early-intel', pcid: 'full' },
  broadwell: { name: 'Broadwell', family: 'early-intel', pcid: 'full' },
  skylake: { name: 'Skylake', family: 'skylake', pcid: 'full' },
  'cascade-lake': { name: 'Cascade Lake', family: 'eibrs', pcid: 'full' },
  'cooper-lake': { name: 'Cooper Lake', family: 'eibrs', pcid: 'full' },
  'ice-lake': { name: 'Ice Lake', family: 'eibrs', pcid: 'full', spared: { its: 'vm-to-host' } },
  'sapphire-rapids': {
    name: 'Sapphire Rapids',
    family: 'eibrs',
    pcid: 'full',
    hasWideCore: true,
    controlsInHardware: 'bhi',
  },
  'emerald-rapids': {
    name: 'Emerald Rapids',
    family: 'eibrs',
    pcid: 'full',
    hasWideCore: true,
    controlsInHardware: 'bhi',
  },
  'granite-rapids': {
    name: 'Granite Rapids',
    family: 'eibrs',
    pcid: 'full',
    hasWideCore: true,
    controlsInHardware: 'bhi',
  },
  'sierra-forest': {
    name: 'Sierra Forest',
    family: 'eibrs',
    pcid: 'full',
    hasNoSmt: true,
    controlsInHardware: 'bhi',
  },
  zen1: { name: 'Zen 1', family: 'amd', pcid: 'none', siblingLeaks: EARLY_ZEN_LEAKS },
  zen2: { name: 'Zen 2', family: 'amd', pcid: 'none', siblingLeaks: EARLY_ZEN_LEAKS },
  zen3: { name: 'Zen 3', family: 'amd', pcid: 'full' },
  zen4: { name: 'Zen 4', family: 'amd', pcid: 'full', hasWideCore: true },
  zen5: {
    name: 'Zen 5',
    family: 'amd',
    pcid: 'full',
    hasWideCore: true,
    controlsInHardware: 'srso',
    spared: { srso: 'inside-vm' },
    siblingLeaks: { tsa: 'unconfirmed' },
  },
  // Priced as Skylake, on which the most mitigations act.
  unknown: {
    name: 'Unknown generation',
    family: 'skylake',
    pcid: 'full',
    siblingLeaks: { ...EARLY_ZEN_LEAKS, tsa: 'unconfirmed' },
  },
} satisfies Record<string, Generation>;

export type GenerationId = keyof typeof table;
export const GENERATIONS: Record<GenerationId, Generation> = table;
export const GENERATION_IDS = keysOf(table);

const STATUSES = ['affected', 'partial', 'unconfirmed'] as const;
export type AffectedStatus = (typeof STATUSES)[number];

const matrix: Partial<Record<GenerationId, Partial<Record<VulnerabilityId, string>>>> = affected;

/** Newer CPUs have enhanced IBRS instead, and the kernel refuses it on AMD. */
export const takesLegacyIbrs = (generation: GenerationId): boolean =>
  ['early-intel', 'skylake'].includes(GENERATIONS[generation].family);

export const hasVulnerabilityData = (generation: GenerationId): boolean => generation in matrix;

export const siblingLeakOf = (
  generation: GenerationId,
  vulnerability: VulnerabilityId,
): SiblingLeak | undefined =>
  VULNERABILITIES[vulnerability].siblingLeak ?? GENERATIONS[generation].siblingLeaks?.[vulnerability];

export const vendorOf = (generation: GenerationId): 'intel' | 'amd' =>
  GENERATIONS[generation].family === 'amd' ? 'amd' : 'intel';

function listedStatus(generation: GenerationId, vulnerability: VulnerabilityId): AffectedStatus | null {
  if (GENERATIONS[generation].neverFixed?.includes(vulnerability)) return 'affected';
  const row = matrix[generation];
  return row ? (STATUSES.find((status) => status === row[vulnerability]) ?? null) : 'unconfirmed';
}

const AFFECTED = recordOf(GENERATION_IDS, (generation) =>
  recordOf(VULNERABILITY_IDS, (vulnerability) => listedStatus(generation, vulnerability)),
);

/** Null when the generation is not affected. A generation without a row is unconfirmed throughout. */
export const affectedStatus = (
  generation: GenerationId,
  vulnerability: VulnerabilityId,
): AffectedStatus | null => AFFECTED[generation][vulnerability];
