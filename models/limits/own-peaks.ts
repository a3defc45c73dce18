/** Large VMs can be busy while the pool is not, and then need more of a host than at the pool's percentile. */
import { flatMap, memoize, required, unique } from '../collections.ts';
import { atOwnPercentile } from '../demand/index.ts';
import { withVms, type Fleet } from './fleet.ts';
import { perMix, perProcessors } from './kept.ts';
import { largestSmallOn } from './whole-places.ts';

const peakingOn = perMix(({ guests }) =>
  flatMap(guests, ({ group: { history, ownPeak }, demand }) =>
    history !== undefined && ownPeak ? [{ history, demand: demand * ownPeak }] : [],
  ),
);

const seriesOfLargeOn = perProcessors((host) => {
  const most = largestSmallOn(host) / host.inputs.load;
  return flatMap(peakingOn(host), ({ history, demand }) => (demand > most ? [history] : []));
});

const rehosting = perProcessors(({ inputs }) =>
  memoize((series: string) => withVms(inputs, atOwnPercentile(inputs.vms, series))),
);

/** For each series with a large VM: the hosts with what surely runs when that series is at its own percentile. */
export function atOwnPeaks(fleet: Fleet): Fleet[] {
  const series = flatMap(fleet, ({ host }) => seriesOfLargeOn(host));
  return series.length > 0
    ? unique(series).map((id) => rehosting(required(fleet[0], 'batch').host)(id)(fleet))
    : [];
}
