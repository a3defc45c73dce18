import { NumberParser } from '@internationalized/number';
import { memoize } from '#models/collections.ts';

/** As typed in `locale`, or NaN. A group separator out of place, as in an English "1,5", is refused and not dropped. */
export function parseNumber(text: string, locale: string): number {
  const group = new Intl.NumberFormat(locale).formatToParts(1e6).find((part) => part.type === 'group')?.value;
  const [, ...groups] = group?.trim() ? text.trim().split(group) : [];
  const isGroupedWell = groups.every((digits, index) =>
    (index < groups.length - 1 ? /^\p{Nd}{2,3}$/u : /^\p{Nd}{3}(\P{Nd}|$)/u).test(digits),
  );
  const parser = new NumberParser(locale);
  return isGroupedWell &&
    !/^0\P{Nd}/u.test(groups.length > 0 ? text.trim() : '') &&
    parser.isValidPartialNumber(text.trim())
    ? parser.parse(text.trim())
    : NaN;
}

const formatterFor = memoize(
  (locale: string) => new Intl.NumberFormat(locale, { useGrouping: false, maximumFractionDigits: 6 }),
);

export const formatNumber = (value: number, locale: string): string => formatterFor(locale).format(value);
