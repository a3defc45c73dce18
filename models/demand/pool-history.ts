import { coreRatio, resolveCpu } from '../catalog/index.ts';
import { groupBy, keeper, memoizeWeakly, required } from '../collections.ts';
import type { Estate, EstatePool, PlacedVms } from '../estate/index.ts';
import { sum, sumBy } from '../math.ts';
import type { Series } from '../scenario/index.ts';
import { DEFAULT_PERCENTILE, keptPercentileOf, levelsAt, rankingOf, type Ranking } from './percentile.ts';
import { samplesOf } from './series.ts';
import { timelineOf, type Timeline } from './timeline.ts';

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
  /** In the order of the timeline's rows. */
  series: Series[];
  percentile: number;
  /** By series id. */
  levels: Map<string, Levels>;
}

const KEPT_STEPS = 12_000_000;

const keptTimeline = keeper<Timeline>(KEPT_STEPS, ({ times, rows }) => times.length * (2 * rows.length + 2));
const keptRanking = keeper<Ranking & { percentile?: number; levels?: Levels[] }>(
  KEPT_STEPS,
  ({ order }) => 10 * order.length,
);

const seriesById = memoizeWeakly((all: Series[]) => new Map(all.map((series) => [series.id, series])));

export const seriesIn = ({ history }: Estate, id: string | undefined): Series | undefined =>
  history && id !== undefined ? seriesById(history).get(id) : undefined;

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
export function historyOf(estate: Estate, pool: EstatePool): PoolHistory | null {
  if (!estate.history) return null;
  const found = [
    ...groupBy(pool.vms, (group) => (group.count > 0 ? seriesIn(estate, group.history) : undefined)),
  ]
    .flatMap(([series, groups]) => (series ? { series, groups } : []))
    .toSorted((a, b) => (a.series.id < b.series.id ? -1 : 1));
  const common = found[0]?.groups[0]?.referenceCpu;
  if (common === undefined) return null;
  const cores = found.map(({ groups }) =>
    sumBy(
      groups,
      (group) => enteredCores(group) * coreRatio(resolveCpu(group.referenceCpu), resolveCpu(common)),
    ),
  );
  const shares = sharesOf(cores);

  const series = found.map((each) => each.series);
  const samples = series.map(samplesOf);
  const key = samples.map((each) => each.key).join();
  const timeline = keptTimeline(key, () => timelineOf(samples));
  const ranking = rankingBy({ key, timeline }, shares);
  const percentile = pool.percentile ?? DEFAULT_PERCENTILE;
  if (ranking.percentile !== percentile)
    Object.assign(ranking, { percentile, levels: levelsOf(timeline, ranking, percentile) });
  const levels = new Map(series.map(({ id }, index) => [id, required(ranking.levels?.[index], 'level')]));
  return { key: `${key}/${shares.join()}`, timeline, ranking, series, percentile, levels };
}
