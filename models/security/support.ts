import {
  GUEST_MITIGATION_IDS,
  MITIGATIONS,
  isAtLeast,
  lacksMicrocode,
  releaseOf,
  type MitigationId,
} from '../catalog/index.ts';
import { flatMap, groupBy, uniqueBy } from '../collections.ts';
import type { EstatePool } from '../estate/index.ts';
import {
  activeMitigations,
  chosenMitigations,
  controlsFor,
  countOf,
  hasEffect,
  hasSmt,
  osOf,
} from '../host/index.ts';
import type { SecurityFinding } from './finding-types.ts';
import { activeOnAny } from './mitigation-change.ts';
import {
  cpusIn,
  generationsIn,
  securitySettingsOf,
  staysInstalled,
  type SecuritySettings,
} from './pool-facts.ts';
import { STRICTNESS, schedulerChoice, schedulerGap, usualPolicy } from './scheduler-support.ts';

interface Change {
  pool: EstatePool;
  plan: SecuritySettings;
  /** Today, if the plan keeps its platform. */
  installed: EstatePool | undefined;
  /** Ticked for the pool in the plan, and not today. */
  added: MitigationId[];
}

type Rule = (change: Change) => SecurityFinding[];

const scheduler: Rule = ({ pool, plan, installed }) => {
  const { htPolicy, hypervisorVersion: version, platform } = plan;
  const gap = cpusIn(pool).some(hasSmt) ? schedulerGap(plan) : null;
  if (gap?.isMissing)
    return gap.needs === null
      ? [{ code: 'policy-unavailable', severity: 'stop', system: platform.name, htPolicy }]
      : [{ code: 'version-too-old', severity: 'stop', htPolicy, needs: gap.needs, version }];
  const runsToday =
    installed?.htPolicy === htPolicy &&
    schedulerChoice(securitySettingsOf(installed)).isForced === schedulerChoice(plan).isForced;
  if (runsToday) return [];
  // Whoever installs a platform without naming a version gets a current one.
  if (gap && (installed || version))
    return [{ code: 'version-unconfirmed', severity: 'check', htPolicy, needs: gap.needs, version }];
  const caveat = htPolicy === 'same-vm' && platform.scheduler?.caveat;
  return caveat ? [{ code: 'scheduler-caveat', severity: 'check', caveat }] : [];
};

/** A plan that changes platform or version inherits today's policy, which may be laxer than the new default. */
const belowDefault: Rule = ({ plan, installed }) => {
  const [{ htPolicy }, usual] = [plan, usualPolicy(plan)];
  const isNew = !installed || usualPolicy(securitySettingsOf(installed)) !== usual;
  return isNew && STRICTNESS[htPolicy] < STRICTNESS[usual]
    ? [{ code: 'below-default', severity: 'check', htPolicy, usual }]
    : [];
};

const cpuSupport: Rule = ({ pool, plan: { platform, hypervisorVersion: version }, installed }) => {
  const { versions } = platform;
  if (!versions || !version) return [];
  const release = releaseOf(platform, version);
  return generationsIn(pool).flatMap((generation): SecurityFinding[] => {
    const isInUse = installed && generationsIn(installed).includes(generation);
    const dropped = versions.drops?.[generation];
    const runsToday = isInUse && installed.hypervisorVersion === version;
    if (dropped && isAtLeast(release, dropped.least)) {
      return [
        {
          code: 'cpu-unsupported',
          severity: runsToday ? 'check' : 'stop',
          generation,
          since: dropped.name,
          version,
        },
      ];
    }
    const doubted = versions.mayDrop?.[generation];
    const isVersionOld = !isInUse && isAtLeast(release, versions.current) === false;
    return isVersionOld || (!runsToday && doubted && isAtLeast(release, doubted.least))
      ? [{ code: 'cpu-support-unconfirmed', severity: 'check', generation, version, isVersionOld }]
      : [];
  });
};

const microcode: Rule = ({ pool, added }) =>
  generationsIn(pool).flatMap((generation): SecurityFinding[] => {
    const mitigations = added.filter((id) => lacksMicrocode(id, generation));
    return mitigations.length > 0
      ? [{ code: 'no-microcode', severity: 'stop', generation, mitigations }]
      : [];
  });

const versionFixes: Rule = ({ pool, plan, added }) => {
  const { platform, hypervisorVersion: version = '' } = plan;
  const release = releaseOf(platform, version);
  if (release.length === 0) return [];
  const lacking = added.flatMap((id) => {
    const { layer, closes } = MITIGATIONS[id];
    const needs = generationsIn(pool)
      .filter((generation) => layer === 'host' && hasEffect(plan, id, generation))
      .flatMap((generation) =>
        closes.slice(0, 1).flatMap((each) => platform.versions?.fixNeeds?.(each, generation) ?? []),
      )
      .find(({ least }) => isAtLeast(release, least) === false);
    return needs ? { id, needs: needs.name } : [];
  });
  return [...groupBy(lacking, ({ needs }) => needs)].map(([needs, alike]) => ({
    code: 'version-lacks-fix',
    severity: 'stop',
    mitigations: alike.map(({ id }) => id),
    needs,
    version,
  }));
};

/** What the plan unticks, and would run all the same. */
const stillOn: Rule = ({ pool, plan, installed }) => {
  const generations = generationsIn(pool);
  const unticked = (installed?.mitigations ?? []).filter((id) => !plan.mitigations.includes(id));
  if (unticked.length === 0) return [];
  const guests = uniqueBy(
    pool.vms.filter(({ count, mitigations }) => count > 0 && !mitigations),
    osOf,
  );
  const active = activeOnAny(generations, (each) =>
    guests.flatMap((group) => activeMitigations(plan, each, group)),
  );
  const hasNoSwitch = (id: MitigationId) => {
    const { layer, fix } = MITIGATIONS[id];
    const isReplaced = active.some((other) => MITIGATIONS[other].supersedes === id);
    const isStuck = (os: ReturnType<typeof osOf>) =>
      generations.some(
        (each) =>
          hasEffect(plan, id, each) && controlsFor(plan.platform, layer, os).controlOf(fix, each).hasNoSwitch,
      );
    return !isReplaced && guests.map(osOf).some(isStuck);
  };
  const because = (id: MitigationId) =>
    active.includes(id) ? 'needed' : hasNoSwitch(id) ? 'no-switch' : null;
  return [...groupBy(unticked, because)].flatMap(([reason, mitigations]): SecurityFinding[] =>
    reason ? [{ code: 'mitigation-stays-on', severity: 'check', mitigations, because: reason }] : [],
  );
};

const oldGuests: Rule = ({ pool, added }) => {
  const groups = pool.vms.filter(({ count, unpatchable }) => count > 0 && unpatchable);
  return groups.length > 0 && added.some((id) => GUEST_MITIGATION_IDS.includes(id))
    ? [
        {
          code: 'guests-unpatchable',
          severity: 'check',
          vms: countOf(groups),
          groups: groups.map(({ name }) => name),
        },
      ]
    : [];
};

const RULES = [scheduler, belowDefault, cpuSupport, microcode, versionFixes, stillOn, oldGuests];

/** Whether the platform, its version, the CPUs and the guests can do what the plan asks. */
export function supportFindings(today: EstatePool | undefined, pool: EstatePool): SecurityFinding[] {
  const plan = securitySettingsOf(pool);
  const installed = today && staysInstalled(today, pool) ? today : undefined;
  const added = chosenMitigations(plan).filter((id) => !today?.mitigations.includes(id));
  return flatMap(RULES, (rule) => rule({ pool, plan, installed, added }));
}
