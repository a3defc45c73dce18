import { BOUNDARIES, type VulnerabilityId } from '../catalog/index.ts';
import { recordOf } from '../collections.ts';
import { including, narrowedTo, poolById } from '../estate/index.ts';
import { sumKnown } from '../math.ts';
import { purchaseOf } from '../planning/index.ts';
import type { Pool, Scenario } from '../scenario/index.ts';
import { isolationOf } from '../security/index.ts';
import {
  cornerRanges,
  missingHosts,
  poolFigures,
  sizeScenario,
  verdictOf,
  type Entered,
  type PoolFigures,
  type Side,
  type Sizing,
} from '../sizing/index.ts';
import {
  exposureReason,
  instructionNote,
  planInstructions,
  wordedFinding,
  wordedWarnings,
  type Instruction,
} from '../wording/index.ts';
import { purchaseJson } from './purchase.ts';
import type {
  EnteredJson,
  ExposureJson,
  PoolSizingJson,
  SettingJson,
  SideJson,
  SizingJson,
} from './sizing-types.ts';

/** Scripts know only the ids that `openExposures` was released with. */
const FURTHER = new Set<VulnerabilityId>(['ssb', 'div']);

const exposuresJson = ({ openExposures, platform }: Side, areFurther: boolean): ExposureJson[] =>
  openExposures
    .filter(({ vulnerability }) => FURTHER.has(vulnerability) === areFurther)
    .map((exposure) => ({
      vulnerability: exposure.vulnerability,
      boundary: exposure.boundary,
      status: exposure.status,
      reason: exposureReason(exposure, platform),
    }));

const sideJson = (side: Side, range: SideJson['range']): SideJson => ({
  platform: side.platform,
  htPolicy: side.htPolicy,
  fits: side.fits,
  hostsNeeded: side.hostsNeeded,
  limitedBy: side.limitedBy,
  vmsPerHost: side.vmsPerHost,
  utilizationPct: side.utilizationPct,
  readyPct: side.readyPct,
  deliveredCores: side.deliveredCores,
  schedulableCpus: side.schedulableCpus,
  hosts: side.hosts,
  hostsByLimit: side.hostsByLimit,
  actualVmsPerHost: side.actualVmsPerHost,
  readyMs: side.readyMs,
  counterPct: side.counterPct,
  memoryPct: side.memoryPct,
  demand: { basis: side.demand.basis, percentile: side.demand.percentile },
  askedCores: side.askedCores,
  usefulCapacityCores: side.usefulCapacityCores,
  cpuBindsAtLoadPct: side.cpuBindsAtLoadPct,
  bindsWithZoneOut: side.bindsWithZoneOut,
  headroom: side.headroom,
  vcpuPerCore: side.vcpuPerCore,
  storage: side.storage,
  ghz: side.ghz,
  sessions: side.sessions,
  pods: side.pods,
  hostGroups: side.hostGroups,
  range,
  likely: side.likely,
  openExposures: exposuresJson(side, false),
  furtherExposures: exposuresJson(side, true),
  isolation: recordOf(BOUNDARIES, (boundary) => isolationOf(side, boundary)),
  warnings: wordedWarnings(side),
});

const enteredJson = ({ hosts, cores, vms, vcpus, memoryGiB }: Entered): EnteredJson => ({
  hosts,
  cores,
  vms,
  vcpus,
  memoryGiB,
});

const settingJson = (step: Instruction): SettingJson => ({
  code: step.code,
  text: `${step.title}. ${instructionNote(step)}`,
  commands: step.commands,
  verify: step.verify,
  rollback: step.rollback,
  weakens: step.warning !== null,
});

function poolJson(scenario: Scenario, pool: PoolFigures): PoolSizingJson {
  const plan = sideJson(pool.plan, cornerRanges(scenario, pool, 'plan'));
  const { low, high } = plan.range.hostsNeeded;
  return {
    id: pool.id,
    name: pool.name,
    baseline: sideJson(pool.baseline, cornerRanges(scenario, pool, 'baseline')),
    plan,
    extraHosts: pool.extraHosts,
    shortfallToday: pool.shortfallToday,
    extraHostsRange: { low: missingHosts(pool.plan, low), high: missingHosts(pool.plan, high) },
    extraHostsLikely: pool.extraHostsLikely,
    change: pool.change,
    horizon: {
      years: pool.horizon.years,
      hostsNeeded: pool.horizon.hostsNeeded,
      extraHosts: pool.horizon.extraHosts,
      runsOutMonth: pool.horizon.runsOutMonth,
      limitedBy: pool.horizon.limitedBy,
      dataTiB: pool.horizon.dataTiB,
    },
    isVirtual: pool.isVirtual,
    entered: enteredJson(pool.entered),
    settings: planInstructions(scenario, pool.id).map(settingJson),
  };
}

export function sizingJson(scenario: Scenario, { totals, pools: sized }: Sizing): SizingJson {
  const pools = sized.map((pool) => poolJson(scenario, pool));
  const overHardware = (end: 'low' | 'high') =>
    sumKnown(pools.filter((pool) => !pool.isVirtual).map((pool) => pool.extraHostsRange[end]));
  const { status, findings } = verdictOf(sized);
  return {
    verdict: { status, findings: findings.map(wordedFinding) },
    purchase: purchaseJson(purchaseOf(scenario, sized)),
    totals: {
      ...enteredJson(totals),
      extraHosts: totals.extraHosts,
      shortfallToday: totals.shortfallToday,
      extraHostsRange: { low: overHardware('low'), high: overHardware('high') },
      extraHostsLikely: totals.extraHostsLikely,
    },
    pools,
  };
}

/** The engine keeps results by the identity of a pool, and a caller may have changed one in place since. */
export const detached = (scenario: Scenario): Scenario => ({
  ...scenario,
  pools: scenario.pools.map((pool) => ({ ...pool })),
});

export function sizePoolAsJson(scenario: Scenario, pool: Pool): PoolSizingJson {
  const family = detached(narrowedTo(including({ ...scenario, pools: [...scenario.pools] }, pool), pool));
  return poolJson(family, poolFigures(family, poolById(family, pool.id)));
}

export function sizeScenarioAsJson(scenario: Scenario): SizingJson {
  const own = detached(scenario);
  return sizingJson(own, sizeScenario(own));
}
