import { HT_POLICIES, type HtPolicy } from '../catalog/index.ts';
import { memoize, recordOf } from '../collections.ts';
import { familyOf, including, loadOwners, narrowedTo, poolById, setPlanSettings } from '../estate/index.ts';
import { atLoad, type PoolInputs } from '../host/index.ts';
import {
  answerOf,
  answerWithLimits,
  fleetOf,
  readyPct,
  runningOf,
  type BoundAnswer,
} from '../limits/index.ts';
import type { Pool, Scenario } from '../scenario/index.ts';
import { inputsOf } from './nesting.ts';
import { loadScale, withLoads, type Loads } from './utilization-scale.ts';

export interface PolicyOutcome extends BoundAnswer {
  htPolicy: HtPolicy;
  /** For CPU and ready time alone, which follow the policy even while memory decides. */
  hostsForCpu: number | null;
  /** Adds up to `hostsNeeded`. A change that saves hosts is taken off the workload's part. */
  hostsByCause: { workload: number; spares: number; mitigations: number; policy: number } | null;
}

/** The one comparison of policies: the charts size these scenarios, and the options also cost them. */
export const underEachPolicy = (scenario: Scenario, poolIds: readonly string[]) =>
  HT_POLICIES.map((htPolicy) => ({ htPolicy, scenario: setPlanSettings(scenario, poolIds, { htPolicy }) }));

export function needUnderPolicy(inputs: PoolInputs): Omit<PolicyOutcome, 'hostsByCause'> {
  const {
    hostsByLimit: { cpu, ready },
    ...answer
  } = answerWithLimits(['cpu', 'ready'], inputs, fleetOf(inputs));
  return {
    htPolicy: inputs.htPolicy,
    ...answer,
    hostsForCpu: cpu === null || ready === null ? null : Math.max(cpu, ready),
  };
}

/** The hosts that one pool's plan needs under each HT policy in turn. */
export function comparePolicies(scenario: Scenario, pool: Pool): PolicyOutcome[] {
  const plan = inputsOf(scenario, pool, 'plan');
  const { htPolicy: todaysPolicy, mitigations: todaysMitigations } = pool.baseline;
  const family = narrowedTo(including(scenario, pool), pool);
  // A pool feels its own policy through those that it is nested with.
  const needs =
    family.pools.length === 1
      ? HT_POLICIES.map((htPolicy) => needUnderPolicy({ ...plan, htPolicy }))
      : underEachPolicy(family, [pool.id]).map(({ htPolicy, scenario: changed }) => ({
          ...needUnderPolicy(inputsOf(changed, poolById(changed, pool.id), 'plan')),
          htPolicy,
        }));
  const hostsFor = (inputs: PoolInputs) => answerOf(inputs, fleetOf(inputs)).hostsNeeded ?? Infinity;
  const withTodaysSettings = hostsFor({ ...plan, htPolicy: todaysPolicy, mitigations: todaysMitigations });
  const withPlannedMitigations = hostsFor({ ...plan, htPolicy: todaysPolicy });

  function byCause(total: number, bindsWithZoneOut: boolean) {
    const beforePolicy = Math.min(total, withPlannedMitigations);
    const beforeMitigations = Math.min(beforePolicy, withTodaysSettings);
    const inZone = bindsWithZoneOut && plan.zoneLoss ? Math.ceil(beforeMitigations / plan.zoneLoss.zones) : 0;
    const spares = Math.max(plan.spareHosts, inZone);
    return {
      workload: beforeMitigations - spares,
      spares,
      mitigations: beforePolicy - beforeMitigations,
      policy: total - beforePolicy,
    };
  }

  return needs.map((need) => ({
    ...need,
    hostsByCause: need.hostsNeeded === null ? null : byCause(need.hostsNeeded, need.bindsWithZoneOut),
  }));
}

export type ReadyCurves = Record<HtPolicy, { utilizationPct: number; readyPct: number }[]>;

const CURVE_STEPS = 32;

/**
 * The plan's ready time under each policy, against the utilization that the same load gives today.
 * A curve ends once it has passed `readyUpToPct`.
 */
export function readyCurves(
  scenario: Scenario,
  pool: Pool,
  utilizationUpToPct: number,
  readyUpToPct: number,
): ReadyCurves | null {
  const owners = loadOwners(scenario, [pool]);
  const scale = loadScale(scenario, Object.fromEntries(owners.map(({ id }) => [id, 100])));
  if (!scale) return null;
  const steps = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const utilizationPct = (utilizationUpToPct * step) / CURVE_STEPS;
    return { utilizationPct, loads: scale.loadsFor(utilizationPct) };
  });
  const plan = inputsOf(scenario, { ...pool, loadPct: 100 }, 'plan');
  const isAlone = familyOf(scenario, pool).length === 1;
  const ownLoad = memoize((loads: Loads) =>
    inputsOf(withLoads(scenario, loads), { ...pool, loadPct: loads[pool.id] }, 'plan'),
  );

  return recordOf(HT_POLICIES, (htPolicy) => {
    const entered = runningOf({ ...plan, htPolicy });
    // Only where VMs come from several pools does the load change the mix, and with it how the VMs are spread.
    const runningAt = (loads: Loads) =>
      isAlone
        ? entered.map((batch) => ({
            ...batch,
            host: atLoad(batch.host, (plan.load * (loads[pool.id] ?? 0)) / 100),
          }))
        : runningOf({ ...ownLoad(loads), htPolicy });
    const curve = [];
    for (const { utilizationPct, loads } of steps) {
      const ready = readyPct(runningAt(loads));
      if (ready !== null) curve.push({ utilizationPct, readyPct: ready });
      if (ready === null || ready > readyUpToPct) break;
    }
    return curve;
  });
}
