import { flatMap } from '../../collections.ts';
import { GENERATIONS, affectedStatus, type Family, type GenerationId } from '../generations.ts';
import type { Fix } from '../mitigations.ts';
import { BY_UPDATE, NOT_CONFIRMED, type Control, type Controls, type WantedFixes } from './controls.ts';

/** The bits of FeatureSettingsOverride. The first two turn protection off. */
const NO_SPECTRE_V2 = 1;
const NO_MELTDOWN = 2;
const STORE_BYPASS = 8;
const AMD_USER_TO_KERNEL = 64;
const RECOMMENDED_SET = 72;

interface Override extends Control {
  bits?: number;
}

/** Every value that Microsoft lists for a later fix has the first two bits clear. */
const FIRST_TWO: Fix[] = ['spectre-v2', 'meltdown'];

const OVERRIDES: Record<Fix, Override> = {
  meltdown: { bits: 0 },
  'spectre-v1': BY_UPDATE,
  'spectre-v2': { bits: 0 },
  ssb: { bits: STORE_BYPASS, needs: FIRST_TWO },
  'l1d-flush-cond': BY_UPDATE,
  'l1d-flush-always': BY_UPDATE,
  mds: { bits: RECOMMENDED_SET, needs: [...FIRST_TWO, 'ssb'] },
  retbleed: { ...BY_UPDATE, needs: ['spectre-v2'] },
  srso: NOT_CONFIRMED,
  bhi: { bits: 0x80_0000, needs: FIRST_TWO },
  its: NOT_CONFIRMED,
  tsa: NOT_CONFIRMED,
  div: NOT_CONFIRMED,
  vmscape: NOT_CONFIRMED,
  'tsx-off': {},
  gds: BY_UPDATE,
  zenbleed: BY_UPDATE,
  bpi: BY_UPDATE,
};

/** Copies of Microsoft's guidance give these two bits for AMD without saying which flaw each is for. */
const unconfirmedOnAmd = (bit: number): Override => ({
  bits: bit | AMD_USER_TO_KERNEL,
  needs: ['spectre-v2'],
  isUnconfirmed: true,
});

const BY_FAMILY: Partial<Record<Family, Partial<Record<Fix, Override>>>> = {
  // The cost of disabling store bypass was measured only on CPUs with MDS.
  eibrs: { mds: { bits: RECOMMENDED_SET, needs: FIRST_TWO } },
  amd: {
    'spectre-v2': { bits: AMD_USER_TO_KERNEL },
    retbleed: unconfirmedOnAmd(0x100_0000),
    srso: unconfirmedOnAmd(0x400_0000),
  },
};

const controlOf = (fix: Fix, generation: GenerationId): Override =>
  BY_FAMILY[GENERATIONS[generation].family]?.[fix] ?? OVERRIDES[fix];

const bitsOf = (fixes: Fix[], generations: GenerationId[]): number[] =>
  flatMap(fixes, (fix) => generations.map((generation) => controlOf(fix, generation).bits)).filter(
    (bits) => bits !== undefined,
  );

const setsOverride = ({ on, off, generations }: WantedFixes) =>
  bitsOf([...on, ...off], generations).length > 0;

function holdsOff(wanted: WantedFixes): Fix[] {
  // A Hyper-V host has no Meltdown setting in the plan, and keeps that protection.
  const hasMeltdown = !wanted.isHypervisor && wanted.generations.some((id) => affectedStatus(id, 'meltdown'));
  const fixes: Fix[] = hasMeltdown ? FIRST_TWO : ['spectre-v2'];
  return setsOverride(wanted) ? fixes.filter((fix) => !wanted.on.includes(fix)) : [];
}

function overrideOf(wanted: WantedFixes): number {
  const disabling = holdsOff(wanted).map((fix) => (fix === 'meltdown' ? NO_MELTDOWN : NO_SPECTRE_V2));
  return [...disabling, ...bitsOf(wanted.on, wanted.generations)].reduce((value, bits) => value | bits, 0);
}

const SESSION_MANAGER = String.raw`HKLM\SYSTEM\CurrentControlSet\Control\Session Manager`;
const MIN_VM_VERSION = String.raw`"HKLM\SOFTWARE\Microsoft\Windows NT\CurrentVersion\Virtualization" /v MinVmVersionForCpuBasedMitigations`;

const dword = (key: string, name: string, value: number) =>
  `reg add "${SESSION_MANAGER}\\${key}" /v ${name} /t REG_DWORD /d ${value} /f`;

/** Without it, VMs of older configuration versions are not offered the microcode's controls. */
function olderVmSettings({ on, off, isHypervisor }: WantedFixes): string[] {
  const hasAny = (fixes: Fix[]) => isHypervisor && fixes.some((fix) => fix !== 'tsx-off');
  if (hasAny(on)) return [`reg add ${MIN_VM_VERSION} /t REG_SZ /d "1.0" /f`];
  return hasAny(off) ? [`reg delete ${MIN_VM_VERSION} /f`] : [];
}

function settingsOf(wanted: WantedFixes): string[] {
  const override = [
    dword('Memory Management', 'FeatureSettingsOverride', overrideOf(wanted)),
    dword('Memory Management', 'FeatureSettingsOverrideMask', 3),
  ];
  const tsx = [...wanted.on, ...wanted.off].includes('tsx-off')
    ? [dword('Kernel', 'DisableTsx', Number(wanted.on.includes('tsx-off')))]
    : [];
  return [...(setsOverride(wanted) ? override : []), ...olderVmSettings(wanted), ...tsx];
}

export const WINDOWS_CONTROLS: Controls = {
  name: 'Windows',
  sources: ['microsoft-registry'],
  controlOf,
  switches: {
    place: 'windows-prompt',
    settingsOf,
    linesOf: (settings) => settings,
    differsOnAmd: true,
    holdsOff,
    bringsAlong: ({ on }) => (on.includes('mds') && !on.includes('ssb') ? ['ssb'] : []),
  },
  verify: ['# In PowerShell, with Microsoft’s SpeculationControl module:', 'Get-SpeculationControlSettings'],
};
