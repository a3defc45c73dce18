import { shallow } from 'zustand/shallow';
import { keysOf, memoizeLast, recordOf, unique } from '#models/collections.ts';
import { isPlanOnly, loadOwners, loadPctOf, mapPools, patched } from '#models/estate';
import type { Pool, Scenario } from '#models/scenario';
import { loadsForCounter, scaleThrough, withLoads, type LoadScale, type Loads } from '#models/sizing';
import { commit } from '../store/history.ts';
import { measureLoad } from '../store/measure-load.ts';
import { sizeAhead } from '../store/results.ts';
import { apartFromPlan, areAlike } from '../store/same-pools.ts';
import { isVeryLarge } from '../store/sizing-cost.ts';
import { notify, poolsInScope, useStore, type State } from '../store/store.ts';
import { engineScheduler } from '../store/workers.ts';

const AS_ENTERED = 100;

/**
 * What the Utilization slider stands for. It always scales from `anchor`, the loads that it found, so that
 * dragging away and back gives the very same numbers.
 */
export interface Track {
  scenario: Scenario;
  opened: number;
  loads: Loads;
  anchor: Loads;
  scale: LoadScale | null;
  shownPct: number;
  /** The scale of a very large pool comes from the worker. */
  isMeasuring: boolean;
}

let track: Track | undefined;

const loadsOf = (pools: Pool[]): Loads => Object.fromEntries(pools.map((pool) => [pool.id, loadPctOf(pool)]));

/** Utilization is today's, so a change to the plans alone leaves it as it is, unless it is that of a new pool. */
const hasSameToday = (before: Scenario, after: Scenario) =>
  before.pools === after.pools ||
  (areAlike(before.pools, after.pools, apartFromPlan) && !after.pools.some(isPlanOnly));

const measured = (unmeasured: Track, { points, shownPct }: ReturnType<typeof measureLoad>): Track => ({
  ...unmeasured,
  scale: points && scaleThrough(points, unmeasured.anchor),
  shownPct,
  isMeasuring: false,
});

const scheduler = engineScheduler();

function measureInBackground(unmeasured: Track): void {
  scheduler.submit({
    run: (jobs) => jobs.measureLoad(unmeasured.scenario, unmeasured.anchor, unmeasured.loads),
    onOutcome(outcome) {
      if (track !== unmeasured) return;
      if ('failure' in outcome)
        return notify({
          kind: 'error',
          title: 'The utilization could not be worked out.',
          lines: [outcome.failure],
        });
      track = measured(unmeasured, outcome.output);
      // Has the slider read its track again.
      useStore.setState({});
    },
  });
}

function trackIn(state: State): Track {
  const { scenario, opened } = state;
  const pools = loadOwners(scenario, poolsInScope(state));
  const loads = loadsOf(pools);
  const hasSameLoads = track?.opened === opened && shallow(track.loads, loads);
  if (track && hasSameLoads && hasSameToday(track.scenario, scenario)) {
    track.scenario = scenario;
    return track;
  }

  const isIdle = pools.every((pool) => pool.loadPct === 0);
  const found = isIdle ? loadsOf(pools.map((pool) => ({ ...pool, loadPct: AS_ENTERED }))) : loads;
  const anchor = track && hasSameLoads ? track.anchor : found;
  const unmeasured = {
    scenario,
    opened,
    loads,
    anchor,
    scale: null,
    shownPct: track?.shownPct ?? 0,
    isMeasuring: true,
  };
  if (pools.some((pool) => isVeryLarge(scenario, pool))) measureInBackground((track = unmeasured));
  else track = measured(unmeasured, measureLoad(scenario, anchor, loads));
  return track;
}

/** Several controls read it for one state. */
export const utilizationTrack: (state: State) => Track = memoizeLast(trackIn);

/** The loads that a slider position stands for. Two positions are exact: where it started, and the load as entered. */
function loadsAt(shownPct: number, anchor: Loads, scale: LoadScale): Loads {
  if (shownPct === Math.round(scale.currentPct)) return anchor;
  const [load = AS_ENTERED, ...otherLoads] = unique(Object.values(anchor));
  const isAsEntered =
    otherLoads.length === 0 &&
    shownPct === Math.round(scale.idlePct + ((scale.currentPct - scale.idlePct) * AS_ENTERED) / load);
  return isAsEntered ? recordOf(keysOf(anchor), () => AS_ENTERED) : scale.loadsFor(shownPct);
}

export function setUtilization(shownPct: number): void {
  const before = utilizationTrack(useStore.getState());
  if (!before.scale) return;
  const loads = loadsAt(shownPct, before.anchor, before.scale);
  const scenario = withLoads(before.scenario, loads);
  // Before the commit, whose subscribers read it.
  track = { ...before, scenario, loads, shownPct };
  commit(scenario);
}

const POSITIONS_AHEAD = 15;

/** The positions from `nextPct` on, in the direction that a drag is going. */
export function prepareUtilization(nextPct: number): void {
  const { scenario, anchor, scale, shownPct } = utilizationTrack(useStore.getState());
  if (!scale) return;
  const positions = Array.from(
    { length: POSITIONS_AHEAD },
    (_, steps) => nextPct + steps * Math.sign(nextPct - shownPct),
  );
  void sizeAhead(unique(positions).map((pct) => () => withLoads(scenario, loadsAt(pct, anchor, scale))));
}

/** From what the platform's own console shows today. */
export function setCounter(pct: number): void {
  const { scenario, anchor } = utilizationTrack(useStore.getState());
  const loads = loadsForCounter(scenario, anchor, pct);
  if (Object.values(loads).some((load) => load > 0)) return commit(withLoads(scenario, loads));
  notify({
    kind: 'error',
    title: 'That change was not made.',
    lines: [`These hosts show more than ${pct}% with every VM idle.`],
  });
}

/** As a share of the loads entered. */
export function setLoad(pct: number): void {
  const loadPct = pct === AS_ENTERED ? undefined : pct;
  const state = useStore.getState();
  const owners = new Set(loadOwners(state.scenario, poolsInScope(state)));
  commit(mapPools(state.scenario, (pool) => (owners.has(pool) ? patched(pool, { loadPct }) : pool)));
}

export const resetLoads = (): void => setLoad(AS_ENTERED);
