import { openExposures, type Exposure } from '../../engine/exposure.ts';
import { fleetOf } from '../../engine/fleet.ts';
import type { Limit } from '../../engine/limits.ts';
import { setupOf } from '../../engine/nesting.ts';
import { readyPct, runningOf, utilizationPct } from '../../engine/operating-point.ts';
import { countOf } from '../../engine/setup.ts';
import { sumBy, sumKnown, weightedMean } from '../../math.ts';
import type { Pool, Scenario } from '../../scenario/types.ts';
import { choicesOf } from '../choices.ts';
import { costOf } from '../cost.ts';
import { isHardware, withHostsAdded } from '../edit-plan.ts';
import { allProducts } from '../licences.ts';
import { limitOfSetup, needOfSetup } from '../need.ts';

/** What a plan comes to. Licences and cost include the extra hosts; load and ready time are on the hosts as entered. */
export interface Outcome {
  hosts: number;
  vmsPerHost: number | null;
  utilizationPct: number | null;
  readyPct: number | null;
  hostsNeeded: number | null;
  extraHosts: number | null;
  licensedCores: number | null;
  /** Against today. */
  cost: number | null;
  open: Exposure[];
}

export interface PoolOutcome extends Outcome {
  pool: Pool;
  limitedBy: Limit;
}

function priced(scenario: Scenario, pools: Pick<PoolOutcome, 'pool' | 'extraHosts'>[]) {
  if (pools.some(({ extraHosts }) => extraHosts === null)) return { licensedCores: null, cost: null };
  const filled = pools.map(({ pool, extraHosts }) => withHostsAdded(pool, extraHosts ?? 0));
  const { after, total } = costOf(choicesOf(scenario), filled, 'baseline', filled);
  return { licensedCores: allProducts(after.licensedCores), cost: total };
}

export function outcomeOf(scenario: Scenario, pool: Pool): PoolOutcome {
  const setup = setupOf(scenario, pool, 'plan');
  const fleet = fleetOf(setup);
  const { hostsNeeded, extraHosts, vmsPerHost } = needOfSetup(setup, fleet);
  const running = runningOf(setup, fleet);
  return {
    pool,
    hosts: countOf(fleet),
    vmsPerHost,
    utilizationPct: utilizationPct(running),
    readyPct: readyPct(running),
    hostsNeeded,
    extraHosts,
    limitedBy: limitOfSetup(setup),
    ...priced(scenario, [{ pool, extraHosts }]),
    open: openExposures(fleet),
  };
}

/** Density is a mean over the hosts; load and ready time are the worst pool's. Virtual nodes are not counted as hosts. */
export function totalOutcome(scenario: Scenario, outcomes: PoolOutcome[]): Outcome {
  const hardware = outcomes.filter(({ pool }) => isHardware(pool));
  const worst = (figure: 'utilizationPct' | 'readyPct') => {
    const known = outcomes.flatMap((outcome) => outcome[figure] ?? []);
    return known.length > 0 ? Math.max(...known) : null;
  };
  return {
    hosts: sumBy(hardware, ({ hosts }) => hosts),
    vmsPerHost: weightedMean(
      outcomes,
      ({ hosts }) => hosts,
      ({ vmsPerHost }) => vmsPerHost ?? 0,
    ),
    utilizationPct: worst('utilizationPct'),
    readyPct: worst('readyPct'),
    hostsNeeded: sumKnown(hardware.map(({ hostsNeeded }) => hostsNeeded)),
    extraHosts: sumKnown(hardware.map(({ extraHosts }) => extraHosts)),
    ...priced(scenario, outcomes),
    open: outcomes.flatMap(({ open }) => open),
  };
}
