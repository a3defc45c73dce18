import { flatMap } from '../collections.ts';
import {
  MITIGATIONS,
  MITIGATION_IDS,
  actsOn,
  type Controls,
  type Fix,
  type GenerationId,
  type MitigationId,
  type SettingEntry,
  type WantedFixes,
} from '../catalog/index.ts';
import type { MitigationChange, StepSettings } from './step-types.ts';

/** What one system runs on some CPUs. */
export interface RunningFixes {
  active: MitigationId[];
  generations: GenerationId[];
  ibrs: boolean;
}

export interface FixTransition {
  controls: Controls;
  isHypervisor: boolean;
  today: RunningFixes;
  plan: RunningFixes;
  /** Today's that would go on acting on the plan's CPUs. */
  carriedOver: MitigationId[];
}

/** In the catalog's order, and once each. */
export const activeOnAny = (
  generations: GenerationId[],
  activeOn: (generation: GenerationId) => MitigationId[],
): MitigationId[] => {
  const active = flatMap(generations, activeOn);
  return MITIGATION_IDS.filter((id) => active.includes(id));
};

const fixesOf = (ids: MitigationId[]) => ids.map((id) => MITIGATIONS[id].fix);
const isNeededOn = (generation: GenerationId, fix: Fix) =>
  MITIGATION_IDS.some((id) => MITIGATIONS[id].fix === fix && actsOn(id, generation, { isHypervisor: true }));
const without = (ids: MitigationId[], others: MitigationId[]) => ids.filter((id) => !others.includes(id));

/** Turns on all that the plan has, and off only what is on today: leaving a default alone is the safer miss. */
export function mitigationChange(transition: FixTransition): (MitigationChange & StepSettings) | null {
  const { controls, isHypervisor, today, plan, carriedOver } = transition;
  const { switches } = controls;
  const added = without(plan.active, today.active);
  const dropped = without(carriedOver, plan.active);
  // Flushing always covers flushing now and then.
  const removed = dropped.filter((id) => !added.some((other) => MITIGATIONS[other].supersedes === id));
  const wanted = ({ active, generations, ibrs }: RunningFixes, off: MitigationId[]): WantedFixes => ({
    on: fixesOf(active),
    off: fixesOf(off),
    generations,
    isHypervisor,
    ibrs,
  });
  const isSo = (quality: 'hasNoSwitch' | 'isUnconfirmed') => (id: MitigationId) =>
    plan.generations.some((generation) => controls.controlOf(MITIGATIONS[id].fix, generation)[quality]);
  const settingsFor = (fixes: WantedFixes) => switches?.settingsOf(fixes).toSorted().join();
  const sharesSwitch = (id: MitigationId) =>
    settingsFor(wanted(plan, [id])) === settingsFor(wanted({ ...plan, active: [...plan.active, id] }, []));
  const stuckOn = removed.filter((id) => isSo('hasNoSwitch')(id) || sharesSwitch(id));
  const forward = wanted(plan, without(removed, stuckOn));
  const inPlace = switches?.settingsOf(wanted(today, [])) ?? [];
  const hasNewSetting = switches?.settingsOf(forward).some((setting) => !inPlace.includes(setting));
  if (added.length + removed.length === 0 && !hasNewSetting) return null;

  const isSet = hasNewSetting || !added.every(isSo('hasNoSwitch')) || removed.length > stuckOn.length;
  const entryOf = (fixes: WantedFixes): SettingEntry | null =>
    switches && isSet
      ? {
          place: switches.place,
          lines: switches.linesOf(switches.settingsOf(fixes)),
          removes: switches.removes?.(fixes),
        }
      : null;
  const keptOff = ((isSet && switches?.holdsOff?.(forward)) || []).filter(
    (fix) => !forward.off.includes(fix),
  );
  const withheld = keptOff.filter((fix) => !today.generations.some((each) => isNeededOn(each, fix)));
  const undone = wanted({ ...plan, active: carriedOver, ibrs: today.ibrs }, added);
  // Where only the CPUs call for other settings, the way back is to those of today's CPUs.
  const back =
    added.length + removed.length + withheld.length === 0
      ? wanted(today, [])
      : { ...undone, on: [...undone.on, ...withheld] };
  return {
    system: controls.name,
    added,
    removed,
    stuckOn,
    notSelectable: added.filter((id) => MITIGATIONS[id].supersedes && isSo('hasNoSwitch')(id)),
    unconfirmed: added.filter(isSo('isUnconfirmed')),
    heldOff: keptOff.filter((fix) => !withheld.includes(fix)),
    withheld,
    assumesIntel: isSet && !!switches?.differsOnAmd && plan.generations.includes('unknown'),
    broughtAlong: (isSet && switches?.bringsAlong?.(forward)) || [],
    apply: entryOf(forward),
    rollback: entryOf(back),
    verify: controls.verify,
    weakens: removed.length + withheld.length > 0,
    sources: controls.sources,
  };
}
