import { flatMap, unique } from '../../collections.ts';
import { GENERATIONS, affectedStatus, type GenerationId } from '../generations.ts';
import type { Fix } from '../mitigations.ts';
import { BY_UPDATE, type Control, type Controls, type WantedFixes } from './controls.ts';
import type { SettingPlace } from './places.ts';

interface Parameter extends Control {
  on?: string[];
  off?: string[];
  overriddenBy?: string;
}

const parameter = (name: string, on: string, off = 'off') => ({
  on: [`${name}=${on}`],
  off: [`${name}=${off}`],
});
const BUFFER_PARAMETERS = ['mds', 'tsx_async_abort', 'mmio_stale_data'];

const PARAMETERS: Record<Fix, Parameter> = {
  meltdown: { ...parameter('pti', 'on'), overriddenBy: 'nopti' },
  'spectre-v1': { off: ['nospectre_v1'], overriddenBy: 'nospectre_v1' },
  'spectre-v2': { ...parameter('spectre_v2', 'auto'), overriddenBy: 'nospectre_v2' },
  ssb: {
    ...parameter('spec_store_bypass_disable', 'on', 'prctl'),
    overriddenBy: 'nospec_store_bypass_disable',
  },
  'l1d-flush-cond': parameter('kvm-intel.vmentry_l1d_flush', 'cond', 'never'),
  'l1d-flush-always': parameter('kvm-intel.vmentry_l1d_flush', 'always', 'never'),
  mds: {
    on: BUFFER_PARAMETERS.map((name) => `${name}=full`),
    off: BUFFER_PARAMETERS.map((name) => `${name}=off`),
  },
  retbleed: parameter('retbleed', 'auto'),
  srso: parameter('spec_rstack_overflow', 'safe-ret'),
  bhi: { ...parameter('spectre_bhi', 'on'), needs: ['spectre-v2'] },
  its: { ...parameter('indirect_target_selection', 'on'), needs: ['spectre-v2'] },
  tsa: parameter('tsa', 'on'),
  div: BY_UPDATE,
  vmscape: parameter('vmscape', 'ibpb'),
  'tsx-off': parameter('tsx', 'off', 'on'),
  gds: { off: ['gather_data_sampling=off'], overriddenBy: 'gather_data_sampling=off' },
  zenbleed: BY_UPDATE,
  bpi: BY_UPDATE,
};

/** On Intel, the Retbleed mitigation is the IBRS mode of the Spectre v2 one. */
const INTEL_RETBLEED: Control = { needs: ['spectre-v2'] };

const controlOf = (fix: Fix, generation: GenerationId): Control =>
  fix === 'retbleed' && GENERATIONS[generation].family !== 'amd' ? INTEL_RETBLEED : PARAMETERS[fix];

/** On Skylake, `spectre_v2=auto` selects IBRS instead of retpolines unless Retbleed is off. */
function holdsOff({ on, generations, ibrs }: WantedFixes): Fix[] {
  const wantsRetpolines = on.includes('spectre-v2') && !on.includes('retbleed') && !ibrs;
  return wantsRetpolines && generations.some((id) => GENERATIONS[id].family === 'skylake')
    ? ['retbleed']
    : [];
}

function turnedOn(fix: Fix, { generations, ibrs }: WantedFixes): string[] {
  if (fix === 'spectre-v2' && ibrs) return ['spectre_v2=ibrs'];
  // `pti=on` would also slow the CPUs that are free of Meltdown.
  if (fix === 'meltdown' && generations.some((id) => !affectedStatus(id, 'meltdown'))) return ['pti=auto'];
  return PARAMETERS[fix].on ?? [];
}

const nameOf = (setting: string) => setting.split('=')[0];

function settingsOf(wanted: WantedFixes): string[] {
  const on = flatMap(wanted.on, (fix) => turnedOn(fix, wanted));
  const off = flatMap([...wanted.off, ...holdsOff(wanted)], (fix) => PARAMETERS[fix].off ?? []);
  return unique([...on, ...off.filter((setting) => !on.map(nameOf).includes(nameOf(setting)))]);
}

/** Distributions differ only in where the kernel's command line is kept. */
export const linuxControls = (place: SettingPlace): Controls => ({
  name: 'Linux',
  sources: ['linux-hw-vuln'],
  controlOf,
  switches: {
    place,
    settingsOf,
    linesOf: (settings) => (settings.length > 0 ? [settings.join(' ')] : []),
    removes: ({ on }) =>
      on.length > 0 ? ['mitigations=off', ...on.flatMap((fix) => PARAMETERS[fix].overriddenBy ?? [])] : [],
    holdsOff,
  },
  verify: ['grep . /sys/devices/system/cpu/vulnerabilities/*'],
});
