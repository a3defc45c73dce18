import { memoize } from '../collections.ts';
import type { Likely } from '../sizing/index.ts';

export const NO_FIGURE = '–';

const formatter = memoize(
  (digits: number) =>
    new Intl.NumberFormat('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits }),
);
const significant = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const conjunction = new Intl.ListFormat('en-GB');

export const fixed = (value: number | null, digits = 0): string =>
  value === null
    ? NO_FIGURE
    : formatter(digits)
        .format(Math.abs(value) < 0.5 / 10 ** digits ? 0 : value)
        .replace('-', '−');

/** Three significant digits, for coefficients and working. */
export const rounded = (value: number): string => (value >= 1000 ? fixed(value) : significant.format(value));

/** A decimal only where it carries information: below 10. */
export const short = (value: number | null): string =>
  fixed(value, value !== null && Math.abs(value) < 9.95 ? 1 : 0);

/** The same, but a little is never shown as nothing. */
export const shortShare = (value: number | null): string =>
  value !== null && value > 0 && value < 0.05 ? '<0.1' : short(value);

export const pct = (value: number | null): string => (value === null ? NO_FIGURE : `${shortShare(value)}%`);

export function signed(value: number | null, digits = 0): string {
  const text = fixed(value, digits);
  return value !== null && value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

export const signedPct = (value: number | null, digits = 0): string =>
  value === null ? NO_FIGURE : `${signed(value, digits)}%`;

export const changePct = (before: number | null, after: number | null): number | null =>
  before !== null && after !== null && before > 0 ? 100 * (after / before - 1) : null;

export const counted = (count: number, noun: string): string =>
  `${fixed(count)} ${noun}${count === 1 ? '' : 's'}`;
export const list = (items: string[]): string => conjunction.format(items);
export const capitalized = (text: string): string =>
  text.startsWith('vCPU') ? text : text.charAt(0).toUpperCase() + text.slice(1);

export function span(likely: Likely | null, format: (value: number) => string = fixed): string {
  if (!likely) return NO_FIGURE;
  const [low, high] = [format(likely.low), format(likely.high)];
  return low === high ? low : `${low} to ${high}`;
}

/** Null for an interval without width, which says nothing that the figure does not. */
export function likelyText(likely: Likely | null, format: (value: number) => string = fixed): string | null {
  return likely && format(likely.low) !== format(likely.high) ? `likely ${span(likely, format)}` : null;
}
