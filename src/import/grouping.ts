import { groupBy } from '#models/collections.ts';

/** Groups of equal keys, the largest first. */
export const byFrequency = <T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[][] =>
  [...groupBy(items, keyOf).values()].toSorted((a, b) => b.length - a.length);

export const commonest = <T>(
  items: Iterable<T>,
  keyOf: (item: T) => unknown = (item) => item,
): T | undefined => byFrequency(items, keyOf)[0]?.[0];

/** A key made of several parts, in any letter case or Unicode form. */
export const keyFrom = (...parts: (string | number | undefined)[]): string =>
  parts.join('\u001F').normalize('NFKC').toLowerCase();
