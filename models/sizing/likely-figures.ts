/** One side's hosts, density and ready time, each with an interval that holds four times in five. */
import { recordOf } from '../collections.ts';
import { underInputs, uniformInputs, type PoolInputs } from '../host/index.ts';
import {
  endOfRangeOf,
  fleetOf,
  limitChecks,
  readyPct,
  runningOf,
  type Checks,
  type Fleet,
} from '../limits/index.ts';
import { sumBy } from '../math.ts';
import { readyMargin, withOddsShifted, type Margins } from './margins.ts';
import type { Likely, LikelyFigures, SideFigures } from './types.ts';

type Answered = Pick<SideFigures, 'hostsNeeded' | 'vmsPerHost' | 'limitedBy'>;

/** Near the usual limits, ready time grows with about this power of the load. */
const STEEPNESS = 8;
/** Even a nearly idle host shows some ready time, for reasons that the model lacks. An assumption. */
const UNEXPLAINED_READY_PCT = 0.1;

interface End {
  inputs: PoolInputs;
  fleet: Fleet;
}

const followsLoad = ({ limitedBy }: Answered) => limitedBy === 'cpu' || limitedBy === 'ready';

/**
 * The pool at one end of the interval; `sign` is 1 for the worse. The error in CPU becomes load, and the error in ready
 * time moves its limit. They are independent, so the second counts only for what it adds to the first.
 */
function endOf({ inputs, fleet }: End, answer: Answered, margin: number, sign: 1 | -1): End | null {
  const { limits, coefficients, load } = inputs;
  const own = followsLoad(answer) ? readyMargin(limits.readyPct, coefficients.value) : 0;
  if (margin === 0 && (sign < 0 ? answer.limitedBy !== 'ready' : own === 0)) return null;
  const added = Math.hypot(STEEPNESS * margin, own) - STEEPNESS * margin;
  const moved = uniformInputs(inputs, load * Math.exp(sign * margin));
  moved.limits = { ...limits, readyPct: withOddsShifted(limits.readyPct, -sign * added) };
  const rehost = underInputs(moved);
  return { inputs: moved, fleet: fleet.map(({ host, count }) => ({ host: rehost(host), count })) };
}

const endsOf = (typical: End, answer: Answered, { worse, better }: Margins) => ({
  worse: endOf(typical, answer, worse, 1),
  better: endOf(typical, answer, better, -1),
});
type Ends = ReturnType<typeof endsOf>;

/** Null if, at one end, no number of hosts would do. */
function likelyOf(typical: number | null, ...ends: (number | null)[]): Likely | null {
  const all = [typical, ...ends].filter((value) => value !== null);
  if (typical === null || all.length <= ends.length) return null;
  return { typical, low: Math.min(...all), high: Math.max(...all) };
}

function answerBetween(answer: Answered, ends: Ends, checks?: Checks) {
  const at = (end: End | null) =>
    end ? endOfRangeOf(end.inputs, end.fleet, limitChecks(end.inputs, end.fleet, checks)) : answer;
  // Less load is no help where something else decides.
  const [worse, better] = [at(ends.worse), at(followsLoad(answer) ? ends.better : null)];
  return {
    hostsNeeded: likelyOf(answer.hostsNeeded, worse.hostsNeeded, better.hostsNeeded),
    vmsPerHost: likelyOf(answer.vmsPerHost, worse.vmsPerHost, better.vmsPerHost),
  };
}

/** For any variant of a side, such as the plan at the horizon. */
export const likelyAnswer = (
  inputs: PoolInputs,
  answer: Answered,
  margins: Margins,
  fleet = fleetOf(inputs),
  checks?: Checks,
) => answerBetween(answer, endsOf({ inputs, fleet }, answer, margins), checks);

const logOdds = (pct: number) => Math.log(pct / (100 - pct));

function likelyReady(inputs: PoolInputs, typical: number | null, ends: Ends): Likely | null {
  if (typical === null) return null;
  const own = readyMargin(typical, inputs.coefficients.value);
  const at = (end: End | null, sign: number) => {
    const atLoad = end && end.inputs.load !== inputs.load ? readyPct(runningOf(end.inputs, end.fleet)) : null;
    if (typical === 0 || atLoad === 0) return atLoad ?? 0;
    const fromLoad = atLoad === null ? 0 : logOdds(atLoad) - logOdds(typical);
    return withOddsShifted(typical, sign * Math.hypot(fromLoad, own));
  };
  const hasVms = inputs.vms.some(({ count }) => count > 0);
  const high = Math.max(at(ends.worse, 1), hasVms ? Math.min(100, typical + UNEXPLAINED_READY_PCT) : 0);
  return { typical, low: at(ends.better, -1), high };
}

export function likelyFigures(
  inputs: PoolInputs,
  fleet: Fleet,
  figures: SideFigures,
  margins: Margins,
  checks: Checks,
): LikelyFigures {
  const ends = endsOf({ inputs, fleet }, figures, margins);
  const { hostsNeeded, vmsPerHost } = answerBetween(figures, ends, checks);
  return { hostsNeeded, vmsPerHost, readyPct: likelyReady(inputs, figures.readyPct, ends) };
}

const ENDS = ['typical', 'low', 'high'] as const;

export const likelyMissing = (needed: Likely | null, hosts: number): Likely | null =>
  needed && recordOf(ENDS, (end) => Math.max(0, needed[end] - hosts));

export const likelySum = (parts: readonly (Likely | null)[]): Likely | null =>
  parts.includes(null) ? null : recordOf(ENDS, (end) => sumBy(parts, (part) => part?.[end] ?? 0));
