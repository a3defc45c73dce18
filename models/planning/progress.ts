/** Told the share of a long search that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export function mapWithProgress<T, R>(
  items: readonly T[],
  onProgress: OnProgress | undefined,
  compute: (item: T) => R,
): R[] {
  return items.map((item, index) => {
    const result = compute(item);
    onProgress?.((index + 1) / items.length);
    return result;
  });
}
