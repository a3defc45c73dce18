/** What one kind of guest must turn on and off on its way from today to the plan. */
import {
  GUEST_CONTROLS,
  MITIGATIONS,
  mitigationsKey,
  takesLegacyIbrs,
  type GenerationId,
  type GuestOs,
  type MitigationId,
} from '../catalog/index.ts';
import { groupBy, keeper } from '../collections.ts';
import { isHardware, type EstatePool, type PlacedVms } from '../estate/index.ts';
import { activeMitigations, hasEffect, osOf } from '../host/index.ts';
import type { Arrival } from './arrivals.ts';
import { activeOnAny, mitigationChange } from './mitigation-change.ts';
import {
  generationsIn,
  isAmd,
  securitySettingsOf,
  settingsKey,
  type SecuritySettings,
} from './pool-facts.ts';

/** Guests on CPUs of one kind take the same settings. */
const kindOf = (generation: GenerationId, { ibrs }: Guest) =>
  `${isAmd(generation)} ${ibrs && takesLegacyIbrs(generation)}`;

/** A guest that gets another operating system starts without its pool's guest settings. */
export const formerMitigations = ({ group, former }: Arrival) =>
  former && (former.unpatchable || osOf(former) !== osOf(group)) ? [] : former?.mitigations;

/** What decides a guest's mitigations, apart from its pool's settings. With `os` given, the workload decides nothing. */
type Guest = Pick<PlacedVms, 'mitigations' | 'workload'> & { os: GuestOs; ibrs: boolean };

/** Guests on their way from today to the plan: all that their steps rest on. */
interface Passage {
  today: SecuritySettings;
  plan: SecuritySettings;
  was: Guest;
  becomes: Guest;
  /** Null for guests that run nowhere today. */
  formerCpus: GenerationId[] | null;
  cpus: GenerationId[];
  /** Whether its one operating system sets the microcode's controls too. */
  ownsHardware: boolean;
}

function passageOf(pool: EstatePool, arrival: Arrival): Passage {
  const { group, home, former } = arrival;
  const plan = securitySettingsOf(pool);
  const [os, { workload }] = [osOf(group), group];
  return {
    today: home ? securitySettingsOf(home, plan.platform) : { ...plan, mitigations: [] },
    plan,
    was: { os, workload, mitigations: formerMitigations(arrival), ibrs: !!(former ?? group).ibrs },
    becomes: { os, workload, mitigations: group.mitigations, ibrs: !!group.ibrs },
    formerCpus: home ? generationsIn(home) : null,
    cpus: generationsIn(pool),
    ownsHardware: !plan.platform.isHypervisor && isHardware(pool),
  };
}

const guestKey = ({ os, mitigations, ibrs }: Guest) =>
  `${os} ${mitigations && mitigationsKey(mitigations)} ${ibrs}`;

const keyOf = ({ today, plan, was, becomes, formerCpus, cpus, ownsHardware }: Passage) =>
  `${settingsKey(today)}/${settingsKey(plan)}/${guestKey(was)}/${guestKey(becomes)}/${formerCpus?.join()}/${cpus.join()}/${ownsHardware}`;

function changeOn(passage: Passage, generations: GenerationId[]) {
  const { today, plan, was, becomes } = passage;
  const isOwn = (id: MitigationId) => MITIGATIONS[id].layer === 'guest' || passage.ownsHardware;
  const running = (settings: SecuritySettings, guest: Guest, cpus: GenerationId[]) => ({
    active: activeOnAny(cpus, (each) => activeMitigations(settings, each, guest)).filter(isOwn),
    generations: cpus,
    ibrs: guest.ibrs && cpus.every(takesLegacyIbrs),
  });
  const formerCpus = passage.formerCpus ?? generations;
  const alike = formerCpus.filter((each) =>
    generations.some((other) => kindOf(each, becomes) === kindOf(other, becomes)),
  );
  const before = running(today, was, alike.length > 0 ? alike : formerCpus);
  return mitigationChange({
    controls: GUEST_CONTROLS[becomes.os],
    isHypervisor: false,
    today: before,
    plan: running(plan, becomes, generations),
    carriedOver: activeOnAny(generations, (each) =>
      [...before.active, ...activeMitigations(today, each, was)].filter(
        (id) => isOwn(id) && hasEffect(plan, id, each),
      ),
    ),
  });
}

/** One for each kind of CPU that has anything to change. Equal steps have the same `text`. */
function stepsOf(passage: Passage) {
  const { cpus, becomes } = passage;
  return [...groupBy(cpus, (each) => kindOf(each, becomes)).values()].flatMap((generations) => {
    const change = changeOn(passage, generations);
    if (!change) return [];
    const only = generations.length < cpus.length ? { generations } : undefined;
    const step = { code: 'guest-mitigations' as const, ...change, os: becomes.os, only };
    return { step, text: JSON.stringify(step) };
  });
}

const MOST_KEPT = 500;
const keptSteps = keeper<ReturnType<typeof stepsOf>>(MOST_KEPT);

/** Guests that make the same passage share their steps, in whichever pool. */
export function mitigationStepsOf(pool: EstatePool, arrival: Arrival) {
  const passage = passageOf(pool, arrival);
  return keptSteps(keyOf(passage), () => stepsOf(passage));
}
