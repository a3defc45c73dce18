import type { Estate, EstatePool, PlacedVms } from '../estate/index.ts';
import { sumBy } from '../math.ts';
import type { VmGroup } from '../scenario/index.ts';
import { hidesPeaks, sampleSecondsOf } from './basis.ts';
import { enteredCores, historyOf, type PoolHistory } from './pool-history.ts';

export interface SizedVms extends VmGroup {
  /** The multiple of this demand that they ask for at the percentile of their own series, if that is more. */
  ownPeak?: number;
  /** Set if each stands for less than one VM, as the last that growth leaves does. */
  fraction?: number;
}

/** What a pool's VMs ask for: their groups at the busy hour, times one load. */
export interface PoolDemand {
  load: number;
  vms: SizedVms[];
  /** The share of the demand whose variation over time a history has measured. */
  measuredShare: number;
}

/** A busier VM makes more system calls, so that each unit of work costs the same. */
const scaled = (group: VmGroup, share: number): VmGroup => ({
  ...group,
  utilizationPct: group.utilizationPct * share,
  ...(group.syscallsPerSecond !== undefined && { syscallsPerSecond: group.syscallsPerSecond * share }),
});

/** As busy as they are at the percentile of their own series. */
export const atOwnPeak = ({ ownPeak = 1, ...group }: SizedVms): SizedVms => scaled(group, ownPeak);

/** The groups that follow one series, at its own percentile, beside those whose load never changes. */
export const atOwnPercentile = (vms: SizedVms[], series: string): SizedVms[] =>
  vms.filter(({ history }) => history === series || history === undefined).map(atOwnPeak);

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
  function sized(group: PlacedVms): SizedVms {
    const { level = 1, ownLevel = 1 } = history?.levels.get(group.history ?? '') ?? {};
    const share = (group.load === load ? 1 : group.load / load) * level;
    if (ownLevel > level) return Object.assign(scaled(group, share), { ownPeak: ownLevel / level });
    return share === 1 ? group : scaled(group, share);
  }
  return {
    load,
    vms: !history && vms.every((group) => group.load === load) ? vms : vms.map(sized),
    measuredShare: measuredShareOf(vms, history),
  };
}
