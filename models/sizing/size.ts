import { recordOf } from '../collections.ts';
import { demandBasis, type DemandBasis } from '../demand/index.ts';
import { estateOf, isHardware, pairOf, type EstatePool } from '../estate/index.ts';
import { coresOf, countOf, type PoolInputs } from '../host/index.ts';
import { fleetOf, limitChecks, runningOf, type Fleet, type Running } from '../limits/index.ts';
import { sumBy, sumKnown } from '../math.ts';
import type { Pool, Scenario, SideName } from '../scenario/index.ts';
import { openExposures } from '../security/index.ts';
import { absentSide } from './absent-side.ts';
import { changesInPlan } from './anchors.ts';
import { boughtFigures, withPurchase } from './bought.ts';
import { calibrationWarnings } from './calibration.ts';
import { counterReading } from './counter-reading.ts';
import { findingsOf } from './findings.ts';
import { absentHorizon, horizonOf } from './horizon.ts';
import { likelyChange } from './likely-change.ts';
import { likelyFigures, likelyMissing, likelySum } from './likely-figures.ts';
import { NO_MARGINS, marginsOf, type Margins } from './margins.ts';
import { poolInputs } from './nesting.ts';
import { sideFigures } from './side-figures.ts';
import {
  ENTERED_FIGURES,
  type Entered,
  type PoolFigures,
  type PoolSizing,
  type Side,
  type SizedSide,
  type Sizing,
  type Totals,
} from './types.ts';
import type { Warning } from './warning-types.ts';
import { warningsOf } from './warnings.ts';

interface Modelled {
  pool: EstatePool;
  inputs: PoolInputs;
  fleet: Fleet;
  running: Running;
  demand: DemandBasis;
}

function modelled(scenario: Scenario, side: SideName, pool: EstatePool): Modelled {
  const estate = estateOf(scenario, side);
  const inputs = poolInputs(estate, pool);
  const fleet = fleetOf(inputs);
  const demand = demandBasis(estate, pool);
  // The pools inside it may raise its percentile.
  if (demand.basis === 'history' && inputs.history) demand.percentile = inputs.history.percentile;
  return { pool, inputs, fleet, running: runningOf(inputs, fleet), demand };
}

function sizeSide(
  { pool, inputs, fleet, demand }: Modelled,
  margins: Margins,
  further: Warning[],
): SizedSide {
  const checks = limitChecks(inputs, fleet);
  const figures = sideFigures(inputs, fleet, checks);
  const side = {
    isAbsent: false,
    platform: pool.platform,
    htPolicy: pool.htPolicy,
    ...figures,
    likely: likelyFigures(inputs, fleet, figures, margins, checks),
    margins,
    demand,
    openExposures: openExposures(fleet),
    warnings: [...warningsOf(inputs, fleet, figures), ...further],
  };
  return { pool, inputs, fleet, side };
}

export const missingHosts = (side: Side, needed: number | null) =>
  needed === null ? null : Math.max(0, needed - side.hosts);

function enteredIn(today: EstatePool | undefined): Entered {
  // Nodes are counted in the pool below.
  const hardware = today && isHardware(today) ? today.hosts : [];
  const vms = today?.vms ?? [];
  return {
    hosts: countOf(hardware),
    cores: sumBy(hardware, (group) => group.count * coresOf(group)),
    vms: countOf(vms),
    vcpus: sumBy(vms, (group) => group.count * group.vcpus),
    memoryGiB: sumBy(vms, (group) => group.count * group.memoryGiB),
  };
}

/** Both sides of a pool, with what they were worked out from. */
function sizedPair(scenario: Scenario, pool: Pool) {
  const pair = pairOf(scenario, pool.id);
  const today = pair.today && modelled(scenario, 'baseline', pair.today);
  const planned = pair.plan && modelled(scenario, 'plan', pair.plan);
  const changes = changesInPlan(estateOf(scenario, 'baseline'), today, planned);
  const margins = planned ? marginsOf(changes, planned.inputs.coefficients.value) : NO_MARGINS;
  const warned = (side: SideName) => (today ? calibrationWarnings(scenario, pool, side) : []);
  const sides = {
    today: today && sizeSide(today, NO_MARGINS, warned('baseline')),
    plan: planned && sizeSide(planned, margins, warned('plan')),
  };
  const baseline = sides.today?.side ?? absentSide(pair.latest);
  const plan = sides.plan?.side ?? absentSide(pair.latest);
  const outlook = sides.plan && horizonOf(scenario, estateOf(scenario, 'plan'), sides.plan);
  const figures: PoolFigures = {
    id: pool.id,
    name: pool.name,
    baseline,
    plan,
    extraHosts: missingHosts(plan, plan.hostsNeeded),
    shortfallToday: missingHosts(baseline, baseline.hostsNeeded),
    change: likelyChange(today?.running ?? [], planned?.running ?? [], changes, margins),
    extraHostsLikely: likelyMissing(plan.likely.hostsNeeded, plan.hosts),
    horizon: outlook?.horizon ?? absentHorizon(scenario),
    isVirtual: pool.runsOn !== undefined,
    entered: enteredIn(pair.today),
  };
  return { figures, sides, outlook };
}

/** For a caller that gives no verdict. */
export const poolFigures = (scenario: Scenario, pool: Pool): PoolFigures => sizedPair(scenario, pool).figures;

export function sizePool(scenario: Scenario, pool: Pool): PoolSizing {
  const { figures, sides, outlook } = sizedPair(scenario, pool);
  const { today, plan } = sides;
  const reading =
    today && isHardware(today.pool) ? counterReading(today.pool.platform, today.inputs, today.fleet) : null;
  if (!plan || !outlook) return { bought: null, findings: [], reading, ...figures };
  const { horizon, inputs, fleet } = outlook;
  const bought = { inputs, fleet: withPurchase(fleet, horizon) };
  return {
    bought: boughtFigures(bought, plan),
    findings: findingsOf({ scenario, today, plan, horizon, bought }),
    reading,
    ...figures,
  };
}

export function totalsOf(sizings: PoolSizing[]): Totals {
  const hardware = sizings.filter((pool) => !pool.isVirtual);
  const overHardware = (valueOf: (pool: PoolSizing) => number | null) => sumKnown(hardware.map(valueOf));
  return {
    ...recordOf(ENTERED_FIGURES, (figure) => sumBy(sizings, (pool) => pool.entered[figure])),
    extraHosts: overHardware((pool) => pool.extraHosts),
    shortfallToday: overHardware((pool) => pool.shortfallToday),
    extraHostsLikely: likelySum(hardware.map((pool) => pool.extraHostsLikely)),
  };
}

export function sizeScenario(scenario: Scenario): Sizing {
  const pools = scenario.pools.map((pool) => sizePool(scenario, pool));
  return { totals: totalsOf(pools), pools };
}
