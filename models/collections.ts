export function keysOf<K extends string>(record: Record<K, unknown>): K[] {
  return Object.keys(record).filter((key): key is K => key in record);
}

export function recordOf<K extends string, V>(keys: readonly K[], valueOf: (key: K) => V): Record<K, V> {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the loop fills it, several times faster than fromEntries
  const record = {} as Record<K, V>;
  for (const key of keys) record[key] = valueOf(key);
  return record;
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The first item for each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const firsts = new Map<unknown, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

/** For values that validation guarantees but the types cannot. */
export function required<T>(value: T | undefined | null, what: string): T {
  if (value === undefined || value === null) throw new Error(`Missing ${what}`);
  return value;
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** For keys that never change once made. An entry lasts as long as its key. */
export function memoizeWeakly<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** For a key that is asked for several times running. */
export function memoizeLast<K, V>(compute: (key: K) => V): (key: K) => V {
  let last: { key: K; value: V } | undefined;
  return (key) => (last && last.key === key ? last : (last = { key, value: compute(key) })).value;
}

/** For keys without end. It forgets everything once the values that it holds weigh more than `most`. */
export function keeper<V>(most: number, weightOf: (value: V) => number = () => 1) {
  const known = new Map<string, V>();
  let weight = 0;
  return (key: string, compute: () => V): V => {
    const found = known.get(key);
    if (found !== undefined) return found;
    const value = compute();
    weight += weightOf(value);
    if (weight > most) {
      known.clear();
      weight = 0;
    }
    known.set(key, value);
    return value;
  };
}

/** `Array.flatMap` takes ten times as long, which counts in what runs at every move of a slider. */
export function flatMap<T, U>(items: readonly T[], partsOf: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const part of partsOf(item)) all.push(part);
  return all;
}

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
