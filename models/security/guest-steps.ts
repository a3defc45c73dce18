import { PLATFORMS } from '../catalog/index.ts';
import { flatMap, groupBy, required } from '../collections.ts';
import type { EstatePool, PlacedVms } from '../estate/index.ts';
import { hasSmt, osOf } from '../host/index.ts';
import type { Arrival } from './arrivals.ts';
import { formerMitigations, mitigationStepsOf } from './guest-mitigations.ts';
import { cpusIn, securitySettingsOf, staysInstalled } from './pool-facts.ts';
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
  const changes = flatMap([...groupBy(arrivals, (each) => likenessOf(each, pool)).values()], (alike) =>
    mitigationStepsOf(pool, required(alike[0], 'group')).map(({ step, text }) => ({ step, text, alike })),
  );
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
