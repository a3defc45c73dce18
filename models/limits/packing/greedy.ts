import { sumBy } from '../../math.ts';
import { sorted } from '../../rank.ts';
import { fitsInto, roomAfter, timesInto, unplacedCount, type Bin, type Item, type Packing } from './bins.ts';

/** Gives each host up to `quota(bin)` of the item, in order, until none is left. */
function deal(bins: Bin[], item: Item, count: number, quota: (bin: Bin) => number) {
  let left = count;
  const dealt: Bin[] = [];
  for (const bin of bins) {
    const each = left > 0 ? Math.min(left, quota(bin)) : 0;
    if (each === 0) {
      dealt.push(bin);
      continue;
    }
    const { room, width } = bin;
    const full = Math.min(bin.count, Math.floor(left / each));
    const rest = full < bin.count ? left - full * each : 0;
    const untouched = bin.count - full - Math.sign(rest);
    left -= full * each + rest;
    dealt.push({ count: full, room: roomAfter(room, item, each), width });
    if (rest > 0) dealt.push({ count: 1, room: roomAfter(room, item, rest), width });
    if (untouched > 0) dealt.push({ count: untouched, room, width });
  }
  return { bins: dealt, left };
}

type Strategy = (bins: Bin[], item: Item) => { bins: Bin[]; left: number };

const firstFit: Strategy = (bins, item) => deal(bins, item, item.count, (bin) => fitsInto(bin, item));

/** In proportion to the room left, so that every host gets a like mix and no resource is stranded. */
const spread: Strategy = (bins, item) => {
  const fits = (bin: Bin) => Math.min(item.count, fitsInto(bin, item));
  const places = sumBy(bins, (bin) => bin.count * fits(bin));
  const share = Math.min(1, item.count / Math.max(1, places));
  const even = deal(bins, item, item.count, (bin) => Math.floor(fits(bin) * share));
  const slack = (bin: Bin) => Math.min(Number.MAX_VALUE, timesInto(bin.room, item.size));
  const roomiestFirst = sorted(even.bins, (a, b) => slack(b) - slack(a));
  const oneEach = deal(roomiestFirst, item, even.left, (bin) => Math.min(1, fits(bin)));
  return deal(oneEach.bins, item, oneEach.left, fits);
};

function packWith(strategy: Strategy, empty: Bin[], items: Item[]): Packing {
  let bins = empty;
  const unplaced = items.map((item) => {
    const dealt = strategy(bins, item);
    bins = dealt.bins;
    return dealt.left;
  });
  return { bins, unplaced };
}

/** Places the items in the order given. A packing that it finds exists, but it can miss a tight one. */
export function packGreedily(empty: Bin[], items: Item[]): Packing {
  const dense = packWith(firstFit, empty, items);
  if (unplacedCount(dense) === 0) return dense;
  const even = packWith(spread, empty, items);
  return unplacedCount(even) < unplacedCount(dense) ? even : dense;
}
