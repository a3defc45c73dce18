/** Every coefficient at one end of its range at once: a bound on the model's inputs, which only the JSON reports. */
import { recordOf } from '../collections.ts';
import { estateOf, poolIn } from '../estate/index.ts';
import {
  endOfRangeOf,
  deliveredCores,
  fleetOf,
  limitChecks,
  readyPct,
  runningOf,
  utilizationPct,
  type Checks,
} from '../limits/index.ts';
import type { Scenario, SideName } from '../scenario/index.ts';
import { poolInputs } from './nesting.ts';
import { RANGED_FIGURES, type PoolFigures, type Range, type RangedFigure } from './types.ts';

const CORNERS = ['favourable', 'adverse'] as const;

function rangeOf(values: (number | null)[]): Range {
  const known = values.filter((value) => value !== null);
  return {
    low: known.length > 0 ? Math.min(...known) : null,
    high: known.length === values.length ? Math.max(...known) : null,
  };
}

export function cornerRanges(
  scenario: Scenario,
  sized: PoolFigures,
  side: SideName,
): Record<RangedFigure, Range> {
  const estate = estateOf(scenario, side);
  const pool = poolIn(estate, sized.id);
  let checks: Checks | undefined;
  const corners = !pool
    ? []
    : CORNERS.map((corner) => {
        const inputs = poolInputs(estate, pool, corner);
        const fleet = fleetOf(inputs);
        checks = limitChecks(inputs, fleet, checks);
        const { hostsNeeded, vmsPerHost } = endOfRangeOf(inputs, fleet, checks);
        const running = runningOf(inputs, fleet);
        return {
          hostsNeeded,
          vmsPerHost,
          utilizationPct: utilizationPct(running),
          readyPct: readyPct(running),
          deliveredCores: deliveredCores(running),
        };
      });
  return recordOf(RANGED_FIGURES, (figure) => rangeOf([sized[side], ...corners].map((each) => each[figure])));
}
