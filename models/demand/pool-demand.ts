import type { Estate, EstatePool, PlacedVms } from '../estate/index.ts';
import { sumBy } from '../math.ts';
import type { VmGroup } from '../scenario/index.ts';
import { hidesPeaks, sampleSecondsOf } from './basis.ts';
import type { DerivedSeries } from './followed-series.ts';
import { enteredCores, historyOf, type PoolHistory } from './pool-history.ts';

export interface SizedVms extends VmGroup {
  /** In a pool with several series: the level of its own that this demand stands for, and the percentile of that series alone. */
  level?: number;
  ownLevel?: number;
  follows?: DerivedSeries;
  /** Set if each stands for less than one VM, as the last that growth leaves does. */
  fraction?: number;
}

/** What a pool's VMs ask for: their groups at the busy hour, times one load. */
export interface PoolDemand {
  load: number;
  vms: SizedVms[];
  /** The share of the demand whose variation over time a history has measured. */
  measuredShare: number;
  /** Null unless it has several series. With one, every percentile falls on the same moment. */
  history: PoolHistory | null;
}

/** A busier VM makes more system calls, so that each unit of work costs the same. */
function scaled(group: SizedVms, share: number): SizedVms {
  const copy = Object.assign({}, group);
  copy.utilizationPct *= share;
  if (copy.syscallsPerSecond !== undefined) copy.syscallsPerSecond *= share;
  return copy;
}

/** At another level of their series. */
export function atLevel(group: SizedVms, level: number): SizedVms {
  const copy = scaled(group, level / (group.level ?? 1));
  copy.level = level;
  return copy;
}

/** The multiple of this demand that they ask for at the percentile of their own series. */
export const ownPeakOf = ({ level = 1, ownLevel = 1 }: SizedVms): number => ownLevel / level;

function measuredShareOf(vms: PlacedVms[], history: PoolHistory | null): number {
  if (!history) return 0;
  const fine = new Set(
    history.series.filter((each) => !hidesPeaks(sampleSecondsOf(each))).map(({ id }) => id),
  );
  return (
    sumBy(vms, (group) => (fine.has(group.history ?? '') ? enteredCores(group) : 0)) /
      sumBy(vms, enteredCores) || 0
  );
}

/**
 * Groups with a history take their part of the percentile of the pool's sum. Those that came with a lighter load
 * are scaled to the heaviest, so that a what-if has one number to turn.
 */
export function poolDemand(estate: Estate, pool: EstatePool): PoolDemand {
  const { vms } = pool;
  const history = historyOf(estate, pool);
  const load = vms.reduce((most, group) => Math.max(most, group.load), vms.length > 0 ? 0 : 1);
  const ofSeveral = history && history.series.length > 1 ? history : null;
  function sized(group: PlacedVms): SizedVms {
    const levels = history?.levels.get(group.history ?? '');
    const share = (group.load === load ? 1 : group.load / load) * (levels?.level ?? 1);
    if (ofSeveral && levels)
      return Object.assign(scaled(group, share), { level: levels.level, ownLevel: levels.ownLevel });
    return share === 1 ? group : scaled(group, share);
  }
  return {
    load,
    vms: !history && vms.every((group) => group.load === load) ? vms : vms.map(sized),
    measuredShare: measuredShareOf(vms, history),
    history: ofSeveral,
  };
}
