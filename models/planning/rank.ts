/** Lower is better. Later figures break ties, and an unknown figure comes last. */
export type Score = readonly (number | null)[];

export function compareScores(a: Score, b: Score): number {
  for (const [index, figure] of a.entries()) {
    const [mine, theirs] = [figure ?? Infinity, b[index] ?? Infinity];
    if (mine !== theirs) return mine < theirs ? -1 : 1;
  }
  return 0;
}

/** Best first; equals keep their order. */
export const ranked = <T>(items: readonly T[], scoreOf: (item: T) => Score): T[] =>
  items
    .map((item) => ({ item, score: scoreOf(item) }))
    .toSorted((a, b) => compareScores(a.score, b.score))
    .map(({ item }) => item);

/** A total is unknown as soon as one part is. */
export const sumKnown = (values: readonly (number | null)[]): number | null =>
  values.reduce<number | null>(
    (total, value) => (total === null || value === null ? null : total + value),
    0,
  );
