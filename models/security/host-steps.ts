import {
  MITIGATIONS,
  defaultSettings,
  isAtLeast,
  releaseOf,
  resolveCpu,
  type GenerationId,
  type MitigationId,
} from '../catalog/index.ts';
import { flatMap, groupBy, keeper, memoizeWeakly, required } from '../collections.ts';
import { poolIn, type Estate, type EstatePool, type PlacedHosts } from '../estate/index.ts';
import { activeMitigations, hasEffect } from '../host/index.ts';
import { activeOnAny, mitigationChange } from './mitigation-change.ts';
import { isLaxer, policySteps } from './policy-steps.ts';
import {
  cpusIn,
  generationsIn,
  isAmd,
  settingsKey,
  staysInstalled,
  securitySettingsOf,
  type SecuritySettings,
} from './pool-facts.ts';
import type { SettingStep } from './step-types.ts';

/** Hosts of the plan that take the same steps. */
interface Cohort {
  hosts: PlacedHosts[];
  /** Where they are today. New hosts are nowhere. */
  home: EstatePool | undefined;
}

/** A plan may list its hosts afresh, so more of a generation that the pool has count as the pool's own. */
function homeOfHosts(today: Estate, pool: EstatePool, { origin, cpu }: PlacedHosts): EstatePool | undefined {
  const home = poolIn(today, origin?.poolId ?? pool.id);
  return home && generationsIn(home).includes(resolveCpu(cpu).generation) ? home : undefined;
}

function cohortsOf(today: Estate, pool: EstatePool): Cohort[] {
  const byHome = groupBy(pool.hosts, (group) => homeOfHosts(today, pool, group));
  return flatMap([...byHome], ([home, groups]) =>
    [...groupBy(groups, ({ cpu }) => isAmd(resolveCpu(cpu).generation)).values()].map((hosts) => ({
      hosts,
      home,
    })),
  );
}

const NOTHING_TO_ENTER = { apply: null, rollback: null, sources: [] };

const defaultsOf = (pool: EstatePool, cohort: Cohort) =>
  defaultSettings(pool.platform, pool.hypervisorVersion, generationsIn(cohort));

/** What the plan's version runs by default at a cost, and the plan leaves out. */
function unpricedDefaults(pool: EstatePool, cohort: Cohort): MitigationId[] {
  const plan = securitySettingsOf(pool);
  const planned = activeOnAny(generationsIn(cohort), (generation) => activeMitigations(plan, generation));
  const isPlanned = (id: MitigationId) =>
    planned.some((other) => other === id || MITIGATIONS[other].supersedes === id);
  return defaultsOf(pool, cohort).mitigations.filter(
    (id) => !isPlanned(id) && MITIGATIONS[id].layer !== 'guest' && MITIGATIONS[id].cost,
  );
}

/** The step that brings the hosts to the plan's platform and version, if any, and the settings to go from and to. */
interface Start {
  step: SettingStep | null;
  former: SecuritySettings;
  wanted: SecuritySettings;
}

/** A fresh installation starts from the platform's defaults, and no step turns one of those off. */
function installation(today: Estate, pool: EstatePool, cohort: Cohort): Start {
  const plan = securitySettingsOf(pool);
  const defaults = defaultsOf(pool, cohort);
  const before = cohort.home ?? poolIn(today, pool.id);
  return {
    step: {
      code: 'install-platform',
      version: pool.hypervisorVersion,
      unpriced: unpricedDefaults(pool, cohort),
      verify: plan.platform.versions?.verify ?? plan.platform.controls.verify,
      weakens: !!before && isLaxer(plan, securitySettingsOf(before), cpusIn(cohort)),
      ...NOTHING_TO_ENTER,
    },
    former: {
      ...plan,
      // The firmware of hosts that stay keeps SMT off.
      htPolicy: cohort.home?.htPolicy === 'off' ? 'off' : defaults.htPolicy,
      forceScheduler: false,
      oldMicrocode: cohort.home?.oldMicrocode ?? plan.oldMicrocode,
      mitigations: defaults.mitigations,
    },
    wanted: { ...plan, mitigations: [...plan.mitigations, ...defaults.mitigations] },
  };
}

function versionChange(home: EstatePool, pool: EstatePool, cohort: Cohort): Start {
  const [former, wanted] = [securitySettingsOf(home), securitySettingsOf(pool)];
  const [{ hypervisorVersion: from }, { platform, hypervisorVersion: to }] = [former, wanted];
  if (!to || to === from) return { step: null, former, wanted };
  const usualBefore = defaultsOf(home, cohort).mitigations;
  const step: SettingStep = {
    code: 'change-version',
    from,
    to,
    unpriced: unpricedDefaults(pool, cohort).filter((id) => !usualBefore.includes(id)),
    verify: platform.versions?.verify ?? platform.controls.verify,
    weakens: isAtLeast(releaseOf(platform, to), releaseOf(platform, from)) === false,
    ...NOTHING_TO_ENTER,
  };
  return { step, former, wanted };
}

function microcodeSteps(
  today: SecuritySettings,
  { oldMicrocode, platform }: SecuritySettings,
): SettingStep[] {
  if (today.oldMicrocode === oldMicrocode) return [];
  const code = oldMicrocode ? 'old-microcode' : 'update-microcode';
  return [{ code, verify: platform.controls.verify, weakens: oldMicrocode, ...NOTHING_TO_ENTER }];
}

/** Without a hypervisor they are among the steps of the one operating system. */
function hostMitigationSteps(
  today: SecuritySettings,
  plan: SecuritySettings,
  generations: GenerationId[],
): SettingStep[] {
  if (!plan.platform.isHypervisor) return [];
  const running = (settings: SecuritySettings) =>
    activeOnAny(generations, (each) => activeMitigations(settings, each)).filter(
      (id) => MITIGATIONS[id].layer !== 'guest',
    );
  const active = running(today);
  const change = mitigationChange({
    controls: plan.platform.controls,
    isHypervisor: true,
    today: { active, generations, ibrs: false },
    plan: { active: running(plan), generations, ibrs: false },
    carriedOver: active.filter((id) => generations.some((each) => hasEffect(plan, id, each))),
  });
  return change ? [{ code: 'host-mitigations', ...change }] : [];
}

const MOST_KEPT = 500;
const keptSteps = keeper<SettingStep[]>(MOST_KEPT);

/** Pools that make the same change on the same CPUs share their steps. */
function stepsBetween(former: SecuritySettings, wanted: SecuritySettings, cohort: Cohort): SettingStep[] {
  const cpus = cpusIn(cohort);
  const kinds = cpus.map(({ generation, threadsPerCore }) => `${generation} ${threadsPerCore}`);
  return keptSteps(`${settingsKey(former)}/${settingsKey(wanted)}/${kinds.join()}`, () => [
    ...policySteps(former, wanted, cpus),
    ...microcodeSteps(former, wanted),
    ...hostMitigationSteps(former, wanted, generationsIn(cohort)),
  ]);
}

function cohortSteps(today: Estate, pool: EstatePool, cohort: Cohort): SettingStep[] {
  const { home } = cohort;
  const { step, former, wanted } =
    home && staysInstalled(home, pool)
      ? versionChange(home, pool, cohort)
      : installation(today, pool, cohort);
  return [...(step ? [step] : []), ...stepsBetween(former, wanted, cohort)];
}

const textOf = memoizeWeakly((step: SettingStep) => JSON.stringify(step));

/** A step that all of the pool's hosts take is given once. */
export function hostSteps(today: Estate, pool: EstatePool): SettingStep[] {
  const cohorts = cohortsOf(today, pool);
  if (cohorts.length === 1) return cohortSteps(today, pool, required(cohorts[0], 'cohort'));
  const taken = flatMap(cohorts, (cohort) =>
    cohortSteps(today, pool, cohort).map((step) => ({ step, cohort })),
  );
  return flatMap([...groupBy(taken, ({ step }) => textOf(step)).values()], (alike) => {
    if (alike.length === cohorts.length) return alike.slice(0, 1).map(({ step }) => step);
    return alike.map(({ step, cohort }): SettingStep => {
      const { home } = cohort;
      const from = !home ? 'new' : home.id === pool.id ? undefined : { pool: home.name };
      return { ...step, only: { generations: generationsIn(cohort), from } };
    });
  });
}
