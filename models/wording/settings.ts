import {
  GENERATIONS,
  MITIGATIONS,
  MITIGATION_IDS,
  PLATFORMS,
  SOURCES,
  type Fix,
  type GenerationId,
  type MitigationId,
  type Platform,
  type SchedulerSettings,
} from '../catalog/index.ts';
import { unique } from '../collections.ts';
import { pairOf, poolById, resolve } from '../estate/index.ts';
import { fleetOf } from '../limits/index.ts';
import type { Scenario, SideName } from '../scenario/index.ts';
import {
  openExposures,
  settingSteps,
  type MitigationChange,
  type SettingStep,
  type StepGroups,
} from '../security/index.ts';
import { inputsOf } from '../sizing/index.ts';
import { capitalized, counted, list } from './format.ts';
import { pathsText } from './phrases.ts';
import { byHand, placeText } from './setting-places.ts';

/** A step in words. Lines that are not to be entered start with `#`, and no line holds a user's text. */
export interface Instruction {
  code: SettingStep['code'];
  title: string;
  note: string;
  /** What it gives up, if it weakens protection. */
  warning: string | null;
  commands: string[];
  verify: string[];
  rollback: string[];
  sources: string[];
}

interface Words {
  title: string;
  notes: (string | false | undefined)[];
  /** How to go back, where no command does it alone. */
  undo?: string;
  /** What the verifying commands should show. */
  expect?: string;
  loss?: string;
}

const MOST_NAMED_GROUPS = 3;
const SHARING_LOSS = 'more can share a core than today';

export const mitigationList = (ids: MitigationId[]): string =>
  unique(ids.map((id) => MITIGATIONS[id].name)).join('; ');

export const generationList = (ids: GenerationId[]): string => list(ids.map((id) => GENERATIONS[id].name));

const fixList = (fixes: Fix[]) =>
  mitigationList(MITIGATION_IDS.filter((id) => fixes.includes(MITIGATIONS[id].fix)));

const unpricedText = (ids: MitigationId[]) =>
  ids.length > 0 && `It runs by default what the plan does not price: ${mitigationList(ids)}.`;

const groupList = ({ names, isAll }: StepGroups) =>
  isAll && names.length > MOST_NAMED_GROUPS ? `all ${counted(names.length, 'group')}` : list(unique(names));

export function caveatText(caveat: NonNullable<SchedulerSettings['caveat']>, platform: Platform): string {
  const name = platform.policyNames['same-vm'];
  if (typeof caveat === 'object') return `${name} needs ${caveat.needs}.`;
  return `${name} is ${caveat === 'experimental' ? 'experimental in' : 'not confirmed for'} ${platform.name}.`;
}

function changeWords(
  change: MitigationChange & SettingStep,
  platform: Platform,
  title: string,
  afterwards?: string,
): Words {
  const { added, removed, stuckOn, unconfirmed, heldOff, withheld, broughtAlong, system, apply } = change;
  const turnedOff = removed.filter((id) => !stuckOn.includes(id));
  const microcode = added.some((id) => MITIGATIONS[id].microcode) ? ' and microcode' : '';
  return {
    title,
    notes: [
      added.length > 0 &&
        `Turns on: ${mitigationList(added)}. Install current ${system} updates${microcode} first.`,
      turnedOff.length > 0 && `Turns off: ${mitigationList(turnedOff)}.`,
      stuckOn.length > 0 && `${system} has no supported way to turn off: ${mitigationList(stuckOn)}.`,
      change.notSelectable.length > 0 &&
        `${system} has no known setting for this mode, so it may run a milder one than is priced: ${mitigationList(change.notSelectable)}.`,
      apply ? placeText(apply) : added.length > 0 && 'There is nothing to set.',
      added.length > 0 && afterwards,
      heldOff.length > 0 && `These settings keep off, as today: ${fixList(heldOff)}.`,
      change.assumesIntel &&
        'The CPU is unknown, and these are Intel’s settings. Enter the CPU first if it may be AMD’s.',
      broughtAlong.length > 0 && `They also turn on what the plan does not price: ${fixList(broughtAlong)}.`,
      unconfirmed.length > 0 &&
        `Not confirmed for ${system}, so ask the vendor: ${mitigationList(unconfirmed)}.`,
    ],
    undo: apply
      ? added.length > 0
        ? 'This turns protection off again. If any of it was on before, restore the earlier values instead.'
        : undefined
      : added.length > 0
        ? 'Go back to the earlier updates.'
        : 'Nothing was changed.',
    expect:
      (change.code === 'host-mitigations' && platform.controls.expect) ||
      'It should report the plan’s mitigations as active.',
    loss: `the plan does without ${[mitigationList(removed), fixList(withheld)].filter(Boolean).join('; ')}`,
  };
}

function wordsFor(step: SettingStep, platform: Platform): Words {
  const { host } = platform.words;
  const each = `Each ${host}`;
  const smt = platform.smt.name ?? 'SMT';
  const how = step.apply ? placeText(step.apply) : undefined;
  switch (step.code) {
    case 'install-platform':
      return {
        title: `${each}: install ${platform.name}${step.version ? `, version ${step.version}` : ''}`,
        notes: [
          'Apply current updates and firmware. The steps that follow start from its defaults.',
          unpricedText(step.unpriced),
        ],
        undo: `Move the ${platform.words.vm}s back to where they run today.`,
        loss: SHARING_LOSS,
      };
    case 'change-version':
      return {
        title: `${each}: go to version ${step.to}`,
        notes: [
          step.from && `It runs ${step.from} today.`,
          'Check the servers against the vendor’s compatibility list first, and apply current updates and firmware.',
          unpricedText(step.unpriced),
        ],
        undo: 'Go back to the earlier version.',
        loss: 'an older version gets fewer fixes',
      };
    case 'cannot-apply':
      return {
        title: `${platform.policyNames[step.htPolicy]} cannot be set`,
        notes: [
          step.needs
            ? `It needs ${step.needs}. Name a later version in the plan,`
            : `${step.system} does not have it. Change the platform,`,
          'or choose another HT policy.',
        ],
        undo: 'Nothing was changed.',
      };
    case 'enable-smt':
      return {
        title: `${each}: turn ${smt} on`,
        notes: [
          `Turn ${smt} on in the firmware settings.`,
          how,
          step.awaitsScheduler && `Keep the ${host} empty until its scheduler is set too.`,
        ],
        undo: step.rollback?.place === 'firmware' ? `Turn ${smt} off in the firmware settings.` : undefined,
        expect: `It should show ${smt} active, with two threads per core.`,
        loss: SHARING_LOSS,
      };
    case 'disable-smt': {
      const isInFirmware = step.apply?.place === 'firmware';
      return {
        title: `${each}: turn ${smt} off`,
        notes: [isInFirmware && `Turn ${smt} off in the firmware settings.`, how],
        undo: isInFirmware ? `Turn ${smt} on in the firmware settings.` : undefined,
        expect: `It should show ${smt} inactive, with one thread per core.`,
      };
    }
    case 'set-scheduler': {
      const name = platform.policyNames[step.htPolicy];
      const isDefault = step.htPolicy === 'shared' && !platform.defaults.htPolicy;
      const undo = byHand(step.apply)?.undo;
      return {
        title: `${each}: ${isDefault ? 'back to the default scheduler' : name}${step.isForced ? ', forced' : ''}`,
        notes: [
          (isDefault && undo) || how,
          'Use one scheduler throughout the pool.',
          step.needs && `${name} needs ${step.needs}.`,
          step.caveat && caveatText(step.caveat, platform),
          step.dormantOn.length > 0 &&
            `${name} stays dormant on ${generationList(step.dormantOn)}, which is free of L1TF: it isolates nothing there unless ${platform.policyNames['same-vm']} is forced.`,
          step.replacedOn.length > 0 &&
            `On ${generationList(step.replacedOn)}, forcing runs ${platform.policyNames['same-vm']} instead.`,
        ],
        undo: isDefault ? undefined : undo,
        expect: platform.scheduler?.expect,
        loss: SHARING_LOSS,
      };
    }
    case 'move-vms':
      return {
        title: `${capitalized(platform.words.vm)}s of ${step.pool}: move to the plan’s ${host}s`,
        notes: ['To keep today’s protection, require it under Isolate.'],
        undo: `Move the ${platform.words.vm}s back to where they run today.`,
        loss: `it exposes them to ${pathsText(step.reopens)}`,
      };
    case 'set-guest-smt':
      return {
        title: `VMs of ${groupList(step.groups)}: ${counted(step.threads, 'thread')} per core`,
        notes: [how, step.threads === 2 && platform.guestSmt?.pairingNote],
        loss: 'processes inside a VM share a core',
      };
    case 'update-microcode':
      return {
        title: `${each}: update the microcode`,
        notes: ['Install the server’s current firmware, then reboot.'],
        undo: 'Go back to the earlier firmware.',
      };
    case 'old-microcode':
      return {
        title: `${each}: old microcode`,
        notes: ['The plan runs older microcode than today.'],
        undo: 'Install the server’s current firmware.',
        loss: 'mitigations that need microcode stop working',
      };
    case 'host-mitigations':
      return changeWords(step, platform, `${each}: mitigations`);
    case 'guest-mitigations': {
      const where = platform.isHypervisor ? 'guests' : `${host}s`;
      const needsCpuFeatures = platform.isHypervisor && step.added.some((id) => MITIGATIONS[id].microcode);
      return changeWords(
        step,
        platform,
        `${capitalized(step.os)} ${where}: ${groupList(step.groups)}`,
        needsCpuFeatures
          ? 'Each VM must be offered the new CPU features, and be powered off and on to see them.'
          : undefined,
      );
    }
  }
}

function scopeText({ only }: SettingStep): string {
  if (!only) return '';
  const { generations, from } = only;
  const origin = typeof from === 'object' ? `, from ${from.pool}` : '';
  return ` (on ${from === 'new' ? 'new ' : ''}${generationList(generations)}${origin})`;
}

export function instructionOf(step: SettingStep, platform: Platform): Instruction {
  const { title, notes, undo, expect, loss } = wordsFor(step, platform);
  const { rollback } = step;
  // Its lines go where the step's own went, so they need no remark.
  const isPlain = step.apply?.lines.length && rollback?.lines.length && !rollback.removes?.length;
  const remarks = [undo, rollback && !isPlain && !byHand(rollback) && placeText(rollback)];
  // A step without commands still needs a way back.
  const way =
    remarks.filter(Boolean).join(' ') ||
    (isPlain
      ? ''
      : rollback
        ? placeText(rollback)
        : 'Restore what was set before. Note it before you start.');
  return {
    code: step.code,
    title: title + scopeText(step),
    note: notes.filter(Boolean).join(' '),
    warning: step.weakens ? `This weakens protection: ${loss}.` : null,
    commands: [...(step.apply?.lines ?? [])],
    verify: [...(expect ? [`# ${expect}`] : []), ...step.verify],
    rollback: [...(way ? [`# ${way}`] : []), ...(rollback?.lines ?? [])],
    sources: step.sources.map((id) => `${SOURCES[id].publisher}, ${SOURCES[id].title}`),
  };
}

/** The steps from today to a pool's plan. An unchanged plan has none. */
export function planInstructions(scenario: Scenario, poolId: string): Instruction[] {
  const { plan } = pairOf(scenario, poolId);
  if (!plan) return [];
  const exposuresOf = (side: SideName, id: string) =>
    openExposures(fleetOf(inputsOf(scenario, poolById(scenario, id), side)));
  return settingSteps(resolve(scenario), plan, exposuresOf).map((step) =>
    instructionOf(step, PLATFORMS[plan.platform]),
  );
}

export const instructionNote = ({ warning, note }: Instruction): string =>
  warning ? `${warning} ${note}` : note;
