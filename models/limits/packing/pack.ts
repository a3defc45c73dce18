import { SLACK } from '../../math.ts';
import { ranked, sorted } from '../../rank.ts';
import { timesInto, unplacedCount, type Bin, type Item, type Packing } from './bins.ts';
import { packExactly } from './exact.ts';
import { packGreedily } from './greedy.ts';

/** With more shapes of VM or of host than this, only the greedy rules are tried. */
const MOST_SHAPES_FOR_SEARCH = 8;

function compareAmounts(a: number[], b: number[]): number {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return (a[at] ?? 0) - (b[at] ?? 0);
  return 0;
}

/** In order, with equal rows as one, so that neither their order nor splitting one changes anything. */
function runsOf<T extends Bin | Item>(rows: T[], amountsOf: (row: T) => number[]) {
  const compare = (a: T, b: T) =>
    a.width === b.width ? compareAmounts(amountsOf(a), amountsOf(b)) : a.width - b.width;
  const inOrder = sorted(
    rows.map((row, index) => ({ row, index })),
    (a, b) => compare(a.row, b.row),
  );
  const runs: { row: T; count: number; from: number[] }[] = [];
  for (const { row, index } of inOrder) {
    const last = runs.at(-1);
    if (last && compare(last.row, row) === 0) {
      last.count += row.count;
      last.from.push(index);
    } else if (row.count > 0) runs.push({ row, count: row.count, from: [index] });
  }
  return runs;
}

const mergedBins = (bins: Bin[]): Bin[] =>
  runsOf(bins, ({ room }) => room).map(({ row: { room, width }, count }) => ({ count, room, width }));

/** Each has the indices of the rows that it stands for. */
export const mergedItems = (items: Item[]): (Item & { from: number[] })[] =>
  runsOf(items, ({ size }) => size).map(({ row: { size, width }, count, from }) => ({
    count,
    size,
    width,
    from,
  }));

/** Places whole items. The order of the rows has no part in the result: the widest go first, then the largest. */
export function pack(hosts: Bin[], vms: Item[]): Packing {
  const bins = mergedBins(hosts);
  const largest = (bins[0]?.room ?? []).map((_, at) => Math.max(...bins.map(({ room }) => room[at] ?? 0)));
  // Items are alike if they fit the same hosts, and differ only in what no host is short of.
  const asHostsSeeIt = ({ count, size, width }: Item) => ({
    count,
    size: size.map((taken, at) => (largest[at] === Infinity ? 0 : taken)),
    width: bins.find((bin) => width <= bin.width + SLACK)?.width ?? Infinity,
  });
  const items = ranked(mergedItems(vms.map(asHostsSeeIt)), ({ width, size }) => [
    -width,
    timesInto(largest, size),
  ]);

  const greedy = packGreedily(bins, items);
  const unplaced = vms.map(() => 0);
  const isSmall = Math.max(items.length, bins.length) <= MOST_SHAPES_FOR_SEARCH;
  const exact = unplacedCount(greedy) > 0 && isSmall ? packExactly(bins, items) : null;
  if (exact) return { bins: exact, unplaced };
  for (const [shape, { from }] of items.entries()) {
    let left = greedy.unplaced[shape] ?? 0;
    for (const index of left > 0 ? from.toReversed() : []) {
      const count = vms[index]?.count ?? 0;
      unplaced[index] = Math.min(left, count);
      left = Math.max(0, left - count);
    }
  }
  return { bins: greedy.bins, unplaced };
}
