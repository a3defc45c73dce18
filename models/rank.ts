/** Lower is better. Later figures break ties, and an unknown figure comes last. */
export type Score = readonly (number | null)[];

export function compareScores(a: Score, b: Score): number {
  for (let index = 0; index < a.length; index++) {
    const mine = a[index] ?? Infinity;
    const theirs = b[index] ?? Infinity;
    if (mine !== theirs) return mine < theirs ? -1 : 1;
  }
  return 0;
}

const SHORT_LIST = 12;

/** `toSorted`, which sets a kilobyte aside at each call. A sizing sorts a pool's few kinds of host hundreds of times. */
export function sorted<T extends object>(items: readonly T[], compare: (a: T, b: T) => number): T[] {
  if (items.length > SHORT_LIST) return items.toSorted(compare);
  const result = items.slice();
  items.forEach((item, index) => {
    let at = index;
    for (let before; at > 0 && (before = result[at - 1]) && compare(item, before) < 0; at--)
      result[at] = before;
    result[at] = item;
  });
  return result;
}

/** Best first; equals keep their order. */
export const ranked = <T>(items: readonly T[], scoreOf: (item: T) => Score): T[] =>
  sorted(
    items.map((item) => ({ item, score: scoreOf(item) })),
    (a, b) => compareScores(a.score, b.score),
  ).map(({ item }) => item);
