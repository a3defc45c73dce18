import { groupBy, keeper, required } from '../collections.ts';
import type { Estate, PlacedVms } from '../estate/index.ts';
import { sum, sumBy } from '../math.ts';
import type { Series } from '../scenario/index.ts';
import { KEPT_STEPS, byId, seriesIn, timelineFor, type FollowingVms } from './followed-series.ts';
import { DEFAULT_PERCENTILE, keptPercentileOf, levelsAt, rankingOf, type Ranking } from './percentile.ts';
import type { Timeline } from './timeline.ts';

/** The multiples of their entered demand that the groups of one series ask for. */
interface Levels {
  /** The place of that series in the history's lists. */
  at: number;
  /** At the percentile of the pool's sum. */
  level: number;
  /** At the same percentile of their series alone. */
  ownLevel: number;
}

/** The history of a pool's VMs, wherever they came from. */
export interface PoolHistory {
  /** The same for the same series in the same proportions. */
  key: string;
  timeline: Timeline;
  ranking: Ranking;
  /** In the order of the timeline's rows. One that is derived has the sampling of its first part. */
  series: Series[];
  percentile: number;
  /** By series id. */
  levels: Map<string, Levels>;
}

const keptRanking = keeper<Ranking & { percentile?: number; levels?: Levels[] }>(
  KEPT_STEPS,
  ({ order }) => 10 * order.length,
);

/** In cores of the group's reference CPU, as entered and under its load. */
export const enteredCores = ({ count, vcpus, utilizationPct, load }: PlacedVms): number =>
  (count * vcpus * utilizationPct * load) / 100;

/** Stands for idle, so that a demand can still be scaled back up from it. */
export const LEAST_LEVEL = 1e-12;

const levelsOf = ({ rows }: Timeline, ranking: Ranking, percentile: number): Levels[] =>
  levelsAt(rows, ranking, percentile).map((level, index) => ({
    at: index,
    level: Math.max(LEAST_LEVEL, level),
    ownLevel: keptPercentileOf(required(rows[index], 'row'), percentile),
  }));

/** Rounded, so that amounts in the same proportions give the same key. */
export function sharesOf(amounts: number[]): number[] {
  const total = sum(amounts);
  return amounts.map((each) => (total > 0 ? Math.round((1e9 * each) / total) / 1e9 : 1));
}

export const rankingBy = ({ key, timeline }: Pick<PoolHistory, 'key' | 'timeline'>, shares: number[]) =>
  keptRanking(`${key}/${shares.join()}`, () => rankingOf(timeline.rows, shares));

/**
 * Null when no VM of the pool has a history. Which moments are the busiest depends only on the groups'
 * proportions, so a slider that scales them all finds its ranking kept.
 */
export function historyOf(
  estate: Estate,
  pool: { vms: FollowingVms[]; percentile?: number },
): PoolHistory | null {
  if (!estate.history) return null;
  const followedBy = (group: FollowingVms) =>
    group.count > 0 ? (group.follows ?? seriesIn(estate, group.history)) : undefined;
  const found = [...groupBy(pool.vms, followedBy)]
    .flatMap(([series, groups]) => (series ? { series, groups } : []))
    .toSorted((a, b) => byId(a.series, b.series));
  if (found.length === 0) return null;
  const cores = found.map(({ groups }) => sumBy(groups, enteredCores));
  const shares = sharesOf(cores);

  const { key, timeline, series } = timelineFor(
    estate,
    found.map((each) => each.series),
  );
  const ranking = rankingBy({ key, timeline }, shares);
  const percentile = pool.percentile ?? DEFAULT_PERCENTILE;
  if (ranking.percentile !== percentile)
    Object.assign(ranking, { percentile, levels: levelsOf(timeline, ranking, percentile) });
  const levels = new Map(series.map(({ id }, index) => [id, required(ranking.levels?.[index], 'level')]));
  return { key: `${key}/${shares.join()}`, timeline, ranking, series, percentile, levels };
}
