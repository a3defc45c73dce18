import {
  MITIGATIONS,
  PLATFORMS,
  affectedStatus,
  resolveCpu,
  vendorOf,
  type MitigationId,
} from '../catalog/index.ts';
import { flatMap, unique } from '../collections.ts';
import { pairOf, poolById, poolIn, resolve, type EstatePool } from '../estate/index.ts';
import { countOf, storageInputs, zoneLossOf, type PoolInputs } from '../host/index.ts';
import {
  brokenLimit,
  counterPct,
  dataTiB,
  fewestStorageHosts,
  isNarrowEnough,
  isStorageKnown,
  limitHeadroomOf,
  runningOf,
  utilizationPct,
  vcpuPerCore,
  withoutLargest,
  otherShapeOf,
  worstOverload,
  type Fleet,
} from '../limits/index.ts';
import type { Pool, Scenario } from '../scenario/index.ts';
import { securityFindings } from '../security/index.ts';
import type { PlanFinding } from './finding-types.ts';
import { purchaseFindings } from './purchase-findings.ts';
import type { Horizon, SizedSide } from './types.ts';
import type { Warning, WarningCode } from './warning-types.ts';

export interface PlanFacts {
  scenario: Scenario;
  /** Absent for a new pool. */
  today: SizedSide | undefined;
  plan: SizedSide;
  horizon: Horizon;
  /** The plan at the horizon, on its hosts with the purchase made. */
  bought: { inputs: PoolInputs; fleet: Fleet };
}

type Rule = (facts: PlanFacts) => PlanFinding[];

const onlyIf = (applies: boolean, finding: PlanFinding): PlanFinding[] => (applies ? [finding] : []);

const CAUSES: WarningCode[] = ['vm-too-wide', 'vm-too-large', 'vm-too-busy'];

const doesNotFit: Rule = ({ plan: { side }, horizon, bought }) =>
  horizon.hostsNeeded !== null
    ? []
    : [
        {
          code: 'does-not-fit',
          severity: 'stop',
          limit: horizon.limitedBy,
          withZoneOut: horizon.bindsWithZoneOut,
          onlyAfterYears: side.hostsNeeded === null || !horizon.grows ? null : horizon.years,
          causes: side.warnings.filter(({ code }) => CAUSES.includes(code)),
          otherShape: otherShapeOf(bought.inputs, bought.fleet),
        },
      ];

/** What stops a pool's plan on any hosts. */
export function setupFindings(pool: EstatePool): PlanFinding[] {
  const storage = storageInputs(pool.storage);
  const unavailable: PlanFinding[] =
    storage && !storage.scheme.systems.includes(PLATFORMS[pool.platform].system)
      ? [{ code: 'storage-unavailable', severity: 'stop', storage: storage.kind }]
      : [];
  return [
    ...unavailable,
    ...onlyIf(pool.spareZones === 1 && !zoneLossOf(pool), { code: 'too-few-zones', severity: 'stop' }),
  ];
}

const setup: Rule = ({ plan: { pool } }) => setupFindings(pool);

const storageDoubts: Rule = ({ bought: { inputs, fleet } }) => {
  if (!inputs.storage) return [];
  const { kind: storage, scheme } = inputs.storage;
  const fewestHosts = fewestStorageHosts(inputs.storage);
  const lacks = isStorageKnown(inputs) ? 'data' : 'capacity';
  return [
    ...onlyIf(lacks === 'capacity' || dataTiB(inputs) === 0, {
      code: 'storage-unknown',
      severity: 'check',
      storage,
      lacks,
    }),
    ...onlyIf(scheme.needsHostToRebuild === true && countOf(fleet) === fewestHosts, {
      code: 'storage-cannot-rebuild',
      severity: 'check',
      storage,
      fewestHosts,
    }),
  ];
};

/** A pool over several zones is taken to be there to survive one, until the user says either way. */
const zoneLoss: Rule = ({ plan: { pool }, horizon, bought: { inputs, fleet } }) => {
  const loss = zoneLossOf(pool);
  if (!loss || pool.spareZones !== undefined || horizon.hostsNeeded === null) return [];
  const limit = brokenLimit({ ...inputs, zoneLoss: loss }, fleet);
  return limit ? [{ code: 'zone-loss-breaks', severity: 'check', limit }] : [];
};

const failover: Rule = ({ bought: { inputs, fleet } }) => {
  const [hosts, fewestHosts = 0] = [countOf(fleet), inputs.platform.hostsForHa];
  if (inputs.spareHosts === 0 && !inputs.zoneLoss) return [{ code: 'no-spare', severity: 'check' }];
  return onlyIf(hosts < fewestHosts, { code: 'too-few-hosts-for-ha', severity: 'check', hosts, fewestHosts });
};

const wideVms: Rule = ({ plan: { inputs }, horizon, bought: { fleet } }) => {
  if (horizon.limitedBy === 'vm-width' && horizon.hostsNeeded === null) return [];
  const cores = Math.min(...fleet.map(({ host }) => host.cores));
  const candidates = inputs.vms.filter(({ count, vcpus }) => count > 0 && vcpus >= cores);
  const tooWide = candidates.filter((group) => fleet.some(({ host }) => !isNarrowEnough(host, group)));
  const asWide = inputs.platform.isHypervisor ? candidates.filter((group) => !tooWide.includes(group)) : [];
  const names = (groups: { name: string }[]) => unique(groups.map(({ name }) => name));
  return [
    ...onlyIf(tooWide.length > 0, {
      code: 'too-wide-for-some-hosts',
      severity: 'check',
      groups: names(tooWide),
    }),
    ...onlyIf(asWide.length > 0, {
      code: 'as-wide-as-host',
      severity: 'check',
      groups: names(asWide),
      cores,
    }),
  ];
};

const overloadedHosts: Rule = ({ horizon, bought: { inputs, fleet } }) => {
  const overload = horizon.hostsNeeded !== null && worstOverload(inputs, fleet);
  const when = { inYear: horizon.grows ? horizon.years : null, isBought: Boolean(horizon.extraHosts) };
  return overload ? [{ code: 'hosts-overloaded', severity: 'check', ...when, ...overload }] : [];
};

/** From VMware's article 317621, on changing the scheduler. */
const BUSY_POOL_PCT = 70;

const busyToday: Rule = ({ today, plan }) => {
  if (!today || today.inputs.htPolicy === plan.inputs.htPolicy) return [];
  // With the spares out it is busier, so most pools need no closer look.
  if (Math.max(today.side.counterPct ?? 100, today.side.utilizationPct ?? 100) <= BUSY_POOL_PCT) return [];
  const running = runningOf({ ...today.inputs, spareHosts: 0 }, today.fleet);
  const usage = {
    counterPct: counterPct(today.inputs, running) ?? 0,
    utilizationPct: utilizationPct(running) ?? 0,
  };
  const isBusy = Math.max(usage.counterPct, usage.utilizationPct) > BUSY_POOL_PCT;
  return onlyIf(isBusy, { code: 'busy-today', severity: 'check', today: today.pool.platform, ...usage });
};

/** An assumption: beyond this, a ratio rests on the entered load more than anyone should without choosing to. */
const HIGH_VCPU_PER_CORE = 10;

const highRatio: Rule = ({ today, bought: { inputs, fleet } }) => {
  const { limits, platform, spareHosts } = inputs;
  if (limits.vcpuPerCore !== undefined || !platform.isHypervisor) return [];
  const ratio = vcpuPerCore(inputs, withoutLargest(fleet, spareHosts)) ?? 0;
  const before = today?.side.vcpuPerCore ?? null;
  const isHigh = ratio > Math.max(HIGH_VCPU_PER_CORE, 1.1 * (before ?? 0));
  return onlyIf(isHigh, { code: 'high-vcpu-ratio', severity: 'check', vcpuPerCore: ratio, today: before });
};

const purchase: Rule = ({ scenario, plan: { pool }, horizon }) =>
  purchaseFindings(scenario, pool, horizon.extraHosts ?? 0);

const mixesVendors = ({ hosts }: EstatePool) =>
  new Set(
    hosts
      .filter(({ count }) => count > 0)
      .map(({ cpu }) => resolveCpu(cpu).generation)
      .filter((generation) => generation !== 'unknown')
      .map(vendorOf),
  ).size > 1;

const mixedVendors: Rule = ({ today, plan: { pool, inputs } }) =>
  onlyIf(inputs.platform.isHypervisor && mixesVendors(pool) && !(today && mixesVendors(today.pool)), {
    code: 'mixed-cpu-vendors',
    severity: 'check',
  });

/** What VMs lose or become by running in another pool. */
const arrivals: Rule = ({ scenario, plan: { pool, inputs } }) => {
  const homes = unique(
    flatMap(pool.vms, ({ origin, count }) => (origin && count > 0 ? [origin.poolId] : [])),
  );
  const from = (applies: (home: Pool) => boolean) =>
    homes
      .map((id) => poolById(scenario, id))
      .filter(applies)
      .map(({ name }) => name);
  const covered = from(({ spareZones }) => spareZones === 1 && pool.spareZones === undefined);
  const rebuilt = from(
    ({ platform }) => !PLATFORMS[platform].schedulesByRequests !== !inputs.platform.schedulesByRequests,
  );
  return [
    ...onlyIf(covered.length > 0, { code: 'zone-cover-lost', severity: 'check', pools: covered }),
    ...onlyIf(rebuilt.length > 0, { code: 'guests-rebuilt', severity: 'check', pools: rebuilt }),
  ];
};

/** Less of the load than this, beside a history or an entered busy hour, leaves the answer sound. */
const NOTABLE_INSTANT_SHARE = 0.1;

const loadBasis: Rule = ({ plan, horizon, bought }) => {
  const { instantShare: share, doubts } = plan.side.demand;
  const ofHistory = doubts.map((doubt) => ({ ...doubt, severity: 'check' as const }));
  if (share <= NOTABLE_INSTANT_SHARE) return ofHistory;
  const isAsEntered = bought.inputs === plan.inputs && !horizon.extraHosts;
  const { first } = isAsEntered ? plan.side.headroom : limitHeadroomOf(bought.inputs, bought.fleet);
  const holdsToLoadPct = horizon.hostsNeeded === null ? null : (first?.loadPct ?? null);
  return [{ code: 'load-is-instant', severity: 'check', share, holdsToLoadPct }, ...ofHistory];
};

const provisional: Rule = ({ plan: { pool } }) =>
  onlyIf(Boolean(pool.provisional), { code: 'provisional', severity: 'check', note: pool.provisional ?? '' });

/** Those that no purchase ends. */
const LASTING: WarningCode[] = [
  'policy-has-no-effect',
  'mitigation-has-no-effect',
  'calibration-not-reached',
];

/** It runs today where the VMs come from, against a flaw that the plan's CPUs are free of. */
function isOutgrown({ scenario, plan: { pool } }: PlanFacts, id: MitigationId): boolean {
  const isAffected = ({ hosts }: EstatePool) =>
    hosts.some(({ cpu }) =>
      MITIGATIONS[id].closes.some((flaw) => affectedStatus(resolveCpu(cpu).generation, flaw)),
    );
  const homes = unique([pool.id, ...pool.vms.flatMap(({ origin }) => origin?.poolId ?? [])]).flatMap(
    (home) => poolIn(resolve(scenario).today, home) ?? [],
  );
  return !isAffected(pool) && homes.some((home) => home.mitigations.includes(id) && isAffected(home));
}

/** A mitigation that new CPUs make needless is no cause to look first. */
function notableWarnings(facts: PlanFacts): Warning[] {
  return facts.plan.side.warnings.flatMap((warning) => {
    if (warning.code !== 'mitigation-has-no-effect') return warning;
    const mitigations = warning.mitigations.filter((id) => !isOutgrown(facts, id));
    return mitigations.length > 0 ? { ...warning, mitigations } : [];
  });
}

const lastingWarnings: Rule = (facts) =>
  notableWarnings(facts).flatMap((warning) =>
    onlyIf(
      LASTING.includes(warning.code) ||
        (warning.code === 'demand-unserved' && warning.cause === 'single-thread' && facts.plan.side.fits),
      { code: 'warning', severity: 'check', warning },
    ),
  );

const security: Rule = ({ scenario, plan: { pool, side } }) =>
  securityFindings(pairOf(scenario, pool.id), side.openExposures, scenario.planning?.isolate).map(
    (found) => ({
      code: 'security',
      severity: found.severity,
      security: found,
    }),
  );

const RULES: Rule[] = [
  doesNotFit,
  security,
  purchase,
  setup,
  storageDoubts,
  zoneLoss,
  failover,
  wideVms,
  overloadedHosts,
  highRatio,
  mixedVendors,
  arrivals,
  busyToday,
  loadBasis,
  lastingWarnings,
  provisional,
];

/** Being short of hosts is no finding: the purchase ends it. */
export const findingsOf = (facts: PlanFacts): PlanFinding[] => flatMap(RULES, (rule) => rule(facts));
