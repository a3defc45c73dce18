import { memoizeWeakly } from '../collections.ts';
import { sumBy } from '../math.ts';

export const DEFAULT_PERCENTILE = 95;

/** The moments on each side of the percentile that tell how its demand is made up. */
const NEIGHBOURS = 0.02;

const rankOf = (count: number, percentile: number) =>
  Math.max(0, Math.ceil((percentile * count) / 100 - 1e-9) - 1);

/** Nearest rank. */
export const percentileOf = (values: Float32Array | Float64Array, percentile: number): number =>
  values.toSorted()[rankOf(values.length, percentile)] ?? 0;

const inOrder = memoizeWeakly((row: Float32Array) => row.toSorted());

/** The same for a row that never changes, and is asked about at each step of a drag. */
export const keptPercentileOf = (row: Float32Array, percentile: number): number =>
  inOrder(row)[rankOf(row.length, percentile)] ?? 0;

export function weightedSum(rows: Float32Array[], weights: number[]): Float64Array {
  const total = new Float64Array(rows[0]?.length ?? 0);
  rows.forEach((row, index) => {
    const weight = weights[index] ?? 0;
    for (let at = 0; at < total.length; at++) total[at] = (total[at] ?? 0) + weight * (row[at] ?? 0);
  });
  return total;
}

/** The moments in order of their weighted sum, which no percentile changes. */
export interface Ranking {
  total: Float64Array;
  order: Uint32Array;
}

export function rankingOf(rows: Float32Array[], weights: number[]): Ranking {
  const total = weightedSum(rows, weights);
  return {
    total,
    order: Uint32Array.from(total.keys()).toSorted((a, b) => (total[a] ?? 0) - (total[b] ?? 0)),
  };
}

/**
 * Each row's level at the percentile of the sum. One moment's mix would be an accident, so the mix is the mean
 * of the moments ranked near it, scaled so that the weighted levels add up to the percentile exactly.
 */
export function levelsAt(rows: Float32Array[], { total, order }: Ranking, percentile: number): number[] {
  const rank = rankOf(order.length, percentile);
  const reach = Math.min(Math.round(NEIGHBOURS * order.length), rank, order.length - 1 - rank);
  const near = [...order.subarray(rank - reach, rank + reach + 1)];
  const nearTotal = sumBy(near, (at) => total[at] ?? 0);
  const share = nearTotal > 0 ? (total[order[rank] ?? 0] ?? 0) / nearTotal : 0;
  return rows.map((row) => share * sumBy(near, (at) => row[at] ?? 0));
}
