/** The series that VMs follow, from the file or derived from those, at the same moments. */
import { flatMap, keeper, memoizeWeakly, required, unique } from '../collections.ts';
import type { Estate, PlacedVms } from '../estate/index.ts';
import type { Series } from '../scenario/index.ts';
import { weightedSum } from './percentile.ts';
import { samplesOf } from './series.ts';
import { timelineOf, type Timeline } from './timeline.ts';

/** A sum of other series that stops at 1, as the share of a nested pool's nodes that is busy does. */
export interface DerivedSeries {
  id: string;
  /** By series id. */
  weights: Map<string, number>;
  steady: number;
}

/** VMs whose `history` may be the id of a series that is not in the file. */
export interface FollowingVms extends PlacedVms {
  follows?: DerivedSeries;
}

export const KEPT_STEPS = 12_000_000;

const keptTimeline = keeper<Timeline>(KEPT_STEPS, ({ times, rows }) => times.length * (2 * rows.length + 2));

const seriesById = memoizeWeakly((all: Series[]) => new Map(all.map((series) => [series.id, series])));

export const seriesIn = ({ history }: Estate, id: string | undefined): Series | undefined =>
  history && id !== undefined ? seriesById(history).get(id) : undefined;

function sumOf({ weights, steady }: DerivedSeries, sources: Series[], { rows }: Timeline): Float32Array {
  const total = weightedSum(
    rows,
    sources.map(({ id }) => weights.get(id) ?? 0),
  );
  return Float32Array.from(total, (each) => Math.min(1, each + steady));
}

export const byId = (a: { id: string }, b: { id: string }) => (a.id < b.id ? -1 : 1);
const isDerived = (series: Series | DerivedSeries) => 'weights' in series;

/** With a row for each of these series. */
export function timelineFor(estate: Estate, followed: (Series | DerivedSeries)[]) {
  const partsOf = (each: Series | DerivedSeries) =>
    isDerived(each)
      ? [...each.weights.keys()].toSorted().map((id) => required(seriesIn(estate, id), 'series'))
      : [each];
  const sources = unique(flatMap(followed, partsOf)).toSorted(byId);
  const samples = sources.map(samplesOf);
  const sourcesKey = samples.map((each) => each.key).join();
  const measured = keptTimeline(sourcesKey, () => timelineOf(samples));
  if (!followed.some(isDerived)) return { key: sourcesKey, timeline: measured, series: sources };
  const keyOf = (each: Series | DerivedSeries) =>
    isDerived(each) ? JSON.stringify([each.steady, ...each.weights]) : sources.indexOf(each);
  const key = `${sourcesKey}/${followed.map(keyOf).join()}`;
  const rowOf = (each: Series | DerivedSeries) =>
    isDerived(each) ? sumOf(each, sources, measured) : required(measured.rows[sources.indexOf(each)], 'row');
  return {
    key,
    timeline: keptTimeline(key, () => ({ ...measured, rows: followed.map(rowOf) })),
    series: followed.map((each) => Object.assign({}, required(partsOf(each)[0], 'series'), { id: each.id })),
  };
}
