import { quantile } from '../math.ts';

export interface EvidenceRow {
  study: string;
  label: string;
  /** One figure, or the two ends of a published range. */
  measured: number[];
  /** The figure that is scored. */
  predicted: number;
  /** `predicted`: no coefficient behind the figure was fitted to this row's study. */
  basis: string;
  error: number;
  /** With the coefficients that ship, which have seen every study. */
  shipped?: number;
  /** Errors of the rules "HT is worth 1×, 1.5×, 2×". */
  ruleErrors?: number[];
  rules?: number[];
}

export interface EvidenceSection {
  id: string;
  title: string;
  /** What the figures are, and how the error is counted. */
  unit: string;
  errorUnit: string;
  goal?: ErrorSummary;
  rows: EvidenceRow[];
}

export interface ErrorSummary {
  median: number;
  p90: number;
}

export function summarize(errors: number[]): ErrorSummary {
  const sizes = errors.map(Math.abs);
  return { median: quantile(sizes, 0.5), p90: quantile(sizes, 0.9) };
}

export const errorsOf = (section: EvidenceSection): ErrorSummary =>
  summarize(section.rows.map((row) => row.error));

/** One summary for each rule of thumb; none where the rules say nothing. */
export const ruleErrorsOf = ({ rows }: EvidenceSection): ErrorSummary[] =>
  (rows[0]?.ruleErrors ?? []).map((_, rule) => summarize(rows.map((row) => row.ruleErrors?.[rule] ?? NaN)));

export function verdictOn(section: EvidenceSection): string {
  if (!section.goal) return 'no goal';
  const { median, p90 } = errorsOf(section);
  const missed = [
    median > section.goal.median && 'median',
    p90 > section.goal.p90 && '90th percentile',
  ].filter(Boolean);
  return missed.length > 0 ? `missed: ${missed.join(' and ')}` : 'met';
}
