/** Which hours of a history a host is sized for. That depends on what each VM's work costs there. */
import {
  atLevel,
  costlyLevels,
  levelsOfPart,
  ownPeakOf,
  percentileOf,
  weightedSum,
  type PoolHistory,
} from '../demand/index.ts';
import { dot, sum, sumBy } from '../math.ts';
import { capacityOf, coreTimeOf } from './capacity.ts';
import { carrying } from './host-model.ts';
import type { Guest, GuestShare, HostModel } from './types.ts';

/** So many times as busy. */
export function busierBy(guest: Guest, factor: number): Guest {
  const { group, demand } = guest;
  return Object.assign({}, guest, {
    group: atLevel(group, factor * (group.level ?? 1)),
    demand: factor * demand,
  });
}

/** For each series, the sum over its VMs at a level of 1. */
function bySeries(host: HostModel, history: PoolHistory, valueOf: (each: GuestShare) => number): number[] {
  const totals = history.series.map(() => 0);
  for (const each of host.mix.shares) {
    const { history: id = '', count, level } = each.guest.group;
    const at = history.levels.get(id)?.at;
    if (at !== undefined && level) totals[at] = (totals[at] ?? 0) + (count * valueOf(each)) / level;
  }
  return totals;
}

/** The core time that one VM takes on a host that is at its utilization limit. */
function costOn(host: HostModel): (each: GuestShare) => number {
  const allowed = (capacityOf(host, 0).cores * host.inputs.limits.utilizationPct) / 100;
  const capacity = capacityOf(host, allowed / (host.mix.demand || 1));
  return (each) => each.guest.demand * coreTimeOf(each, capacity);
}

/** By series, as shares of their sum. */
function costsOn(
  host: HostModel,
  history: PoolHistory,
  weightOf: (guest: Guest) => number = () => 1,
): number[] {
  const costOf = costOn(host);
  const costs = bySeries(host, history, (each) => weightOf(each.guest) * costOf(each));
  const total = sum(costs) || 1;
  return costs.map((cost) => cost / total);
}

const sumOfKinds = (history: PoolHistory, byKind: number[][]) =>
  history.series.map((_, at) => sumBy(byKind, (each) => each[at] ?? 0));

const atLevels = (host: HostModel, history: PoolHistory, levels: number[]): HostModel =>
  carrying(
    host,
    host.guests.map((guest) => {
      const { history: id = '', level } = guest.group;
      const wanted = levels[history.levels.get(id)?.at ?? -1];
      return level && wanted !== undefined ? busierBy(guest, wanted / level) : guest;
    }),
  );

function levelsOn({ guests }: HostModel, history: PoolHistory): number[] {
  const levels = new Map(guests.map(({ group }) => [group.history, group.level]));
  return history.series.map(({ id }) => levels.get(id) ?? 0);
}

const workOf = ({ guest: { group } }: GuestShare) => group.vcpus * group.utilizationPct;

/** Gives each of a pool's kinds of host the mix in which both the work and its cost are at their percentile. */
export function inSizedHours(kinds: HostModel[]): (kind: HostModel) => HostModel {
  const [first] = kinds;
  const history = first?.inputs.history;
  if (!history) return (kind) => kind;
  const costs = sumOfKinds(
    history,
    kinds.map((kind) => costsOn(kind, history)),
  );
  const levels = costlyLevels(history, bySeries(first, history, workOf), costs);
  return (kind) => (levels ? atLevels(kind, history, levels) : kind);
}

/** The host with only some of the pool's VMs, at the percentile of their own sum. */
export function withOnly(host: HostModel, guests: Guest[]): HostModel {
  const [part, { history }] = [carrying(host, guests), host.inputs];
  return history ? atLevels(part, history, levelsOfPart(history, costsOn(part, history))) : part;
}

/** The same work in many quiet vCPUs comes in larger surges than in a few busy ones. It counts up to double, by assumption. */
const surgeOf = ({ demand, width, group }: Guest) => 2 - Math.min(1, (demand * ownPeakOf(group)) / width);

/** Hours that are estimated to need no more than this multiple of the hosts are not told apart. */
const ABOUT_AS_MANY = 1.003;

/** The host in the hours that are at the percentile of how much its vCPUs would wait, if it waits less as it is. */
export function inWaitingHours(host: HostModel): HostModel {
  const { history } = host.inputs;
  if (!history) return host;
  const weights = costsOn(host, history, surgeOf);
  const levels = levelsOfPart(history, weights);
  const waitsMore = dot(levels, weights) > ABOUT_AS_MANY * dot(levelsOn(host, history), weights);
  return waitsMore ? atLevels(host, history, levels) : host;
}

/** At each step of the history, what the VMs cost these kinds of host, as a multiple of its percentile. */
export function costOverTime(kinds: HostModel[], history: PoolHistory): Float64Array {
  let steady = 0;
  const byKind = kinds.map((kind) => {
    const costOf = costOn(kind);
    const costOfAll = (shares: GuestShare[]) =>
      sumBy(shares, (each) => each.guest.group.count * costOf(each));
    const total = costOfAll(kind.mix.shares) || 1;
    steady += costOfAll(kind.mix.shares.filter(({ guest }) => guest.group.level === undefined)) / total;
    return bySeries(kind, history, costOf).map((cost) => cost / total);
  });
  const costs = weightedSum(history.timeline.rows, sumOfKinds(history, byKind)).map((cost) => cost + steady);
  const sized = percentileOf(costs, history.percentile) || 1;
  return costs.map((cost) => cost / sized);
}
