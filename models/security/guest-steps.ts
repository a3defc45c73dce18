import {
  GUEST_CONTROLS,
  MITIGATIONS,
  PLATFORMS,
  mitigationsKey,
  takesLegacyIbrs,
  type GenerationId,
  type GuestOs,
  type MitigationId,
} from '../catalog/index.ts';
import { flatMap, groupBy, keeper, required } from '../collections.ts';
import { isHardware, type EstatePool, type PlacedVms } from '../estate/index.ts';
import { activeMitigations, hasEffect, hasSmt, osOf } from '../host/index.ts';
import type { Arrival } from './arrivals.ts';
import { activeOnAny, mitigationChange } from './mitigation-change.ts';
import {
  cpusIn,
  generationsIn,
  isAmd,
  securitySettingsOf,
  settingsKey,
  staysInstalled,
  type SecuritySettings,
} from './pool-facts.ts';
import { schedulerGap } from './scheduler-support.ts';
import type { SettingStep, StepGroups } from './step-types.ts';

const named = (some: Arrival[], all: Arrival[]): StepGroups => ({
  names: some.map(({ group }) => group.name),
  isAll: some.length === all.length,
});

function threadsUnder({ htPolicy }: EstatePool, group: PlacedVms | undefined): 1 | 2 | undefined {
  if (htPolicy === 'same-vm') return group?.guestSmt === false ? 1 : 2;
  return htPolicy === 'one-per-core' ? 1 : undefined;
}

function guestSmtSteps(pool: EstatePool, arrivals: Arrival[]): SettingStep[] {
  const { guestSmt, scheduler } = PLATFORMS[pool.platform];
  if (!guestSmt || schedulerGap(securitySettingsOf(pool))?.isMissing || !cpusIn(pool).some(hasSmt)) return [];
  const changes = flatMap(arrivals, ({ group, home, former }) => {
    const threads = threadsUnder(pool, group);
    const before = home && staysInstalled(home, pool) ? threadsUnder(home, former) : undefined;
    return threads && threads !== before ? [{ group, home, former, threads, before }] : [];
  });
  return [...groupBy(changes, ({ threads, before }) => `${threads} ${before}`).values()].map((alike) => {
    const { threads, before } = required(alike[0], 'change');
    return {
      code: 'set-guest-smt',
      threads,
      groups: named(alike, arrivals),
      apply: { place: guestSmt.place, lines: guestSmt.select(threads) },
      rollback: before ? { place: guestSmt.place, lines: guestSmt.select(before) } : null,
      verify: guestSmt.verify,
      weakens: before === 1,
      sources: scheduler?.sources ?? [],
    };
  });
}

/** Guests on CPUs of one kind take the same settings. */
const kindOf = (generation: GenerationId, { ibrs }: Guest) =>
  `${isAmd(generation)} ${ibrs && takesLegacyIbrs(generation)}`;

/** A guest that gets another operating system starts without its pool's guest settings. */
const formerMitigations = ({ group, former }: Arrival) =>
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

const isPlain = ({ ibrs, mitigations, unpatchable }: PlacedVms) =>
  ibrs === undefined && !mitigations && !unpatchable;

/** Most groups have no settings of their own, and differ in their system alone. */
function likenessOf(arrival: Arrival, pool: EstatePool): string {
  const { group, home, former } = arrival;
  const os = osOf(group);
  if (home?.id === pool.id && isPlain(group) && former && isPlain(former) && osOf(former) === os) return os;
  return JSON.stringify([
    os,
    group.ibrs,
    group.mitigations,
    home?.id,
    formerMitigations(arrival),
    former?.ibrs,
  ]);
}

function guestMitigationSteps(pool: EstatePool, arrivals: Arrival[]): SettingStep[] {
  const changes = flatMap([...groupBy(arrivals, (each) => likenessOf(each, pool)).values()], (alike) => {
    const passage = passageOf(pool, required(alike[0], 'group'));
    return keptSteps(keyOf(passage), () => stepsOf(passage)).map(({ step, text }) => ({ step, text, alike }));
  });
  return [...groupBy(changes, ({ text }) => text).values()].map((same) => {
    const { step } = required(same[0], 'change');
    const ofThatSystem = arrivals.filter(({ group }) => osOf(group) === step.os);
    const groups = named(
      flatMap(same, ({ alike }) => alike),
      ofThatSystem,
    );
    return { groups, ...step };
  });
}

export function guestSteps(pool: EstatePool, arrivals: Arrival[]): SettingStep[] {
  const patchable = arrivals.filter(({ group }) => !group.unpatchable);
  return [...guestSmtSteps(pool, arrivals), ...guestMitigationSteps(pool, patchable)];
}
