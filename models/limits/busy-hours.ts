/** Which VMs are large at the same time. A pool's mix at its percentile does not say, since that is one sum. */
import { memoize, required } from '../collections.ts';
import { percentileOf, type PoolHistory } from '../demand/index.ts';
import type { HostModel } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import { perMix } from './kept.ts';
import { atPeak, peakLadderOf, sizeLadderOf, type GuestLoad } from './whole-vms.ts';

/** Whether a guest, by its index, counts beside the one that stands for a rung. */
export type Likeness = (host: HostModel, index: number, other: number) => boolean;

export const anyGuest: Likeness = () => true;

/** VMs that each need at least the place that one of a guest does. */
export interface Rung extends GuestLoad {
  atLeast: (likeness: Likeness) => number;
}

export const sizeOn = (host: HostModel, { index, busy }: GuestLoad): number =>
  busy * required(sizeLadderOf(host).byGuest[index], 'guest').size;

const groupAt = ({ guests }: HostModel, index: number) => required(guests[index], 'guest').group;

const asLargeAtPeaks = (host: HostModel, index: number, size: number, likeness: Likeness) =>
  peakLadderOf(host).rungs.filter(
    (other) => other.size >= size * (1 - SLACK) && likeness(host, index, other.index),
  );

/** As if every series were at its own percentile at once. */
const countAtPeaks = perMix((host) =>
  memoize((index: number) =>
    memoize((busy: number) =>
      memoize((likeness: Likeness) =>
        sumBy(asLargeAtPeaks(host, index, sizeOn(host, { index, busy }), likeness), ({ count }) => count),
      ),
    ),
  ),
);

export function rungAtPeak(host: HostModel, index: number): Rung {
  const { busy } = atPeak(host, index);
  return { index, busy, atLeast: (likeness) => countAtPeaks(host)(index)(busy)(likeness) };
}

/** The percentile over time of the VMs that are at least as large as the guest, while it is so busy. */
function countOver(history: PoolHistory, host: HostModel, index: number, busy: number, likeness: Likeness) {
  const size = sizeOn(host, { index, busy });
  const reaches = (guest: number): ((at: number) => boolean) => {
    const { history: id = '', level = 1 } = groupAt(host, guest);
    const row = history.timeline.rows[history.levels.get(id)?.at ?? -1];
    const least = ((1 - SLACK) * level * size) / sizeOn(host, { index: guest, busy: 1 });
    return row ? (at) => (row[at] ?? 0) >= least : () => true;
  };
  const isSoBusy = reaches(index);
  const others = asLargeAtPeaks(host, index, size, likeness).map(({ index: other, count }) => ({
    count,
    isLarge: reaches(other),
  }));
  const counts = history.timeline.times.map((_, at) =>
    isSoBusy(at) ? sumBy(others, ({ count, isLarge }) => (isLarge(at) ? count : 0)) : 0,
  );
  return percentileOf(counts, history.percentile);
}

const countOverTime = perMix((host) =>
  memoize((index: number) =>
    memoize((busy: number) =>
      memoize((likeness: Likeness) =>
        countOver(required(host.inputs.history, 'history'), host, index, busy, likeness),
      ),
    ),
  ),
);

/** A guest's load is tried in steps of its own percentile over this. */
const STEPS = 128;

/** At each load of a guest up to its own percentile, whether the VMs that are as large have places for enough of the time. */
export function isPlacedAtEveryLoad(
  host: HostModel,
  index: number,
  isPlaced: (rung: Rung) => boolean,
): boolean {
  const peak = atPeak(host, index).busy;
  const counts = host.inputs.history ? [countAtPeaks, countOverTime] : [countAtPeaks];
  const busyAt = (step: number) => (peak * step) / STEPS;
  // Places grow fewer with the load and so do the VMs that reach it, so one test can settle a run of steps.
  function holds(from: number, to: number): boolean {
    const busy = busyAt(to);
    if (counts.some((count) => isPlaced({ index, busy, atLeast: count(host)(index)(busyAt(from)) })))
      return true;
    const middle = (from + to - 1) / 2;
    return from < to && holds(middle + 1, to) && holds(from, middle);
  }
  return holds(1, STEPS);
}
