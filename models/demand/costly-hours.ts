/** Work costs some VMs more CPU than others, so the hours in which a pool asks for most need not be those that load it most. */
import { keeper, required } from '../collections.ts';
import { clamp, dot, sumBy } from '../math.ts';
import { levelsAt, percentileOf, weightedSum } from './percentile.ts';
import { LEAST_LEVEL, rankingBy, sharesOf, type PoolHistory } from './pool-history.ts';

// All lists here are in the order of the history's series.

const busiestLevels = ({ series, levels }: PoolHistory) =>
  series.map(({ id }) => required(levels.get(id), 'level').level);

interface CostlyHours {
  /** The percentile of the cost. */
  cost: number;
  /** The mix of the moments by which that differs from the cost of the busiest hours. */
  mix: number[];
}

function costlyHoursOf(history: PoolHistory, costs: number[]): CostlyHours {
  const { timeline, ranking, percentile } = history;
  const costAt = weightedSum(timeline.rows, costs);
  const [cost, work] = [percentileOf(costAt, percentile), percentileOf(ranking.total, percentile)];
  const side = Math.sign(cost - dot(busiestLevels(history), costs));
  const moments = [...costAt.keys()].filter(
    (at) => side * ((costAt[at] ?? 0) - cost) >= 0 && side * ((ranking.total[at] ?? 0) - work) <= 0,
  );
  return { cost, mix: timeline.rows.map((row) => sumBy(moments, (at) => row[at] ?? 0)) };
}

const KEPT_LEVELS = 200_000;
const keptCostlyHours = keeper<CostlyHours>(KEPT_LEVELS, ({ mix }) => mix.length);

/** Shares are rounded, so a cost that differs by less is the same. */
const SAME_COST = 1e-5;

/**
 * Levels that ask for the same work as the busiest hours, and cost what the pool costs at its percentile.
 * Null if those of the busiest hours do.
 */
export function costlyLevels(history: PoolHistory, work: number[], costs: number[]): number[] | null {
  const shares = sharesOf(costs);
  const { cost, mix } = keptCostlyHours(`${history.key}/${history.percentile}/${shares.join()}`, () =>
    costlyHoursOf(history, shares),
  );
  const busiest = busiestLevels(history);
  const scale = dot(busiest, work) / dot(mix, work);
  const [from, to] = [dot(busiest, shares), scale * dot(mix, shares)];
  const isApart = (other: number) => Math.abs(other - from) > SAME_COST * from;
  if (!Number.isFinite(to) || !isApart(to) || !isApart(cost)) return null;
  const part = clamp((cost - from) / (to - from), 0, 1);
  return busiest.map((level, at) =>
    Math.max(LEAST_LEVEL, (1 - part) * level + part * scale * (mix[at] ?? 0)),
  );
}

/** The levels at the percentile of some of the pool's VMs alone. */
export const levelsOfPart = (history: PoolHistory, costs: number[]): number[] =>
  levelsAt(history.timeline.rows, rankingBy(history, sharesOf(costs)), history.percentile).map((level) =>
    Math.max(LEAST_LEVEL, level),
  );
