/** `Map.groupBy`, which Node 20 and Chrome 114 lack. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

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
