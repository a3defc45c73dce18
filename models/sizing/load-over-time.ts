import { HT_POLICIES, type HtPolicy } from '../catalog/index.ts';
import { groupBy, recordOf, uniqueBy } from '../collections.ts';
import {
  MS_PER_DAY,
  MS_PER_HOUR,
  enteredCores,
  historyOf,
  sampleAt,
  samplesOf,
  seriesIn,
  weightedSum,
  type Timeline,
} from '../demand/index.ts';
import { loadPctOf, pairOf, poolById, resolve, type Estate, type EstatePool } from '../estate/index.ts';
import { costOverTime, countOf, type PoolInputs } from '../host/index.ts';
import { askedCores, fleetOf, limitHeadroomOf, readyPct, resized, runningOf } from '../limits/index.ts';
import { sumBy } from '../math.ts';
import type { Scenario } from '../scenario/index.ts';
import type { ReadySample } from './history-calibration.ts';
import { needAtHorizon } from './horizon.ts';
import { poolInputs } from './nesting.ts';
import { withInnerPools } from './nodes.ts';

/** What a pool's VMs ask for at each step of their history, in the cores of `askedCores`. */
export interface DemandCurve extends Omit<Timeline, 'rows'> {
  cores: Float64Array;
  percentile: number;
  sizedCores: number;
}

/** The most demand that some hosts carry within the CPU and ready limits, with the spares out. */
export interface Ceiling {
  hosts: number;
  /** Null where no host is left, or nothing asks for CPU. */
  cores: number | null;
  limit: 'cpu' | 'ready' | null;
  hoursOver: number | null;
  /** At each step, the demand beyond the limit. Work that costs more CPU than the mix that is sized passes it sooner. */
  coresOver: Float64Array;
}

export interface SideOverTime {
  curve: DemandCurve;
  ceiling: Ceiling;
}

interface Traced {
  curve: DemandCurve;
  inputs: PoolInputs;
}

function traced(estate: Estate, pool: EstatePool | undefined): Traced | null {
  if (!pool || !historyOf(estate, pool)) return null;
  const { history, pool: withNodes } = withInnerPools(estate, pool, 'typical');
  if (!history) return null;
  const { rows, ...timeline } = history.timeline;
  const inputs = poolInputs(estate, pool);
  const weights = history.series.map(({ id }) =>
    sumBy(withNodes.vms, (group) => (group.history === id ? enteredCores(group) : 0)),
  );
  const sizedCores = askedCores(inputs);
  const steady =
    sizedCores -
    sumBy(
      [...history.series.entries()],
      ([at, { id }]) => (weights[at] ?? 0) * (history.levels.get(id)?.level ?? 0),
    );
  const cores = weightedSum(rows, weights).map((each) => each + Math.max(0, steady));
  return { inputs, curve: { ...timeline, cores, percentile: history.percentile, sizedCores } };
}

function ceilingOf(
  { cores: asked, sizedCores, step }: DemandCurve,
  inputs: PoolInputs,
  addedHosts = 0,
): Ceiling {
  const hosts = countOf(inputs.hosts) + addedHosts;
  const fleet = fleetOf(inputs);
  const { first } = limitHeadroomOf(inputs, resized(fleet, hosts));
  if (!first) return { hosts, cores: null, limit: null, hoursOver: null, coresOver: asked.map(() => 0) };
  const mostLoad = first.loadPct / 100;
  const kinds = uniqueBy(fleet, ({ host }) => host.mix).map(({ host }) => host);
  const loads = inputs.history ? costOverTime(kinds, inputs.history) : asked.map((each) => each / sizedCores);
  const coresOver = loads.map((load, at) =>
    load > mostLoad * (1 + 1e-6) ? (asked[at] ?? 0) * (1 - mostLoad / load) : 0,
  );
  const hoursOver = (coresOver.filter((cores) => cores > 0).length * step) / MS_PER_HOUR;
  return { hosts, cores: sizedCores * mostLoad, limit: first.limit, hoursOver, coresOver };
}

/** Each is null where the pool is absent, or has no history. */
export function sidesOverTime(
  scenario: Scenario,
  poolId: string,
): Record<'today' | 'plan', SideOverTime | null> {
  const pair = pairOf(scenario, poolId);
  return recordOf(['today', 'plan'] as const, (side) => {
    const found = traced(resolve(scenario)[side], pair[side]);
    return found && { curve: found.curve, ceiling: ceilingOf(found.curve, found.inputs) };
  });
}

/** The plan's demand if the VMs from each pool were sized on their own. Null where all come from one. */
export function coresIfApart(scenario: Scenario, poolId: string): number | null {
  const [estate, pool] = [resolve(scenario).plan, pairOf(scenario, poolId).plan];
  const parts = [...groupBy(pool?.vms ?? [], ({ origin }) => origin?.poolId).values()];
  return pool && parts.length > 1
    ? sumBy(parts, (vms) => askedCores(poolInputs(estate, { ...pool, vms })))
    : null;
}

export interface PlanCeilings {
  byPolicy: Record<HtPolicy, Ceiling>;
  /** Under the plan's own policy, if it buys hosts. */
  bought: Ceiling | null;
}

export function planCeilings(scenario: Scenario, poolId: string): PlanCeilings | null {
  const [estate, pool] = [resolve(scenario).plan, pairOf(scenario, poolId).plan];
  const found = traced(estate, pool);
  if (!found || !pool) return null;
  const { curve, inputs } = found;
  const added = (needAtHorizon(scenario, estate, pool).hostsNeeded ?? 0) - countOf(inputs.hosts);
  return {
    byPolicy: recordOf(HT_POLICIES, (htPolicy) => ceilingOf(curve, { ...inputs, htPolicy })),
    bought: added > 0 ? ceilingOf(curve, inputs, added) : null,
  };
}

export interface ReadyOverTime {
  /** With the model's ready time at the same load, with every host running. */
  samples: (ReadySample & { time: number; modelledPct: number })[];
  step: number;
  utcOffset: number;
}

const LOAD_STEPS = 24;

/** Null unless today's pool has measured ready time at steps with a known load. */
export function readyOverTime(scenario: Scenario, poolId: string): ReadyOverTime | null {
  const [estate, pool] = [resolve(scenario).today, pairOf(scenario, poolId).today];
  const series = seriesIn(estate, pool?.measured?.ready);
  const found = series && traced(estate, pool);
  if (!found) return null;
  const { curve, inputs } = found;
  // It was measured under the load as recorded, wherever the Utilization slider stands now.
  const recordedCores = (curve.sizedCores * loadPctOf(poolById(scenario, poolId))) / 100;
  const measured = [...curve.times]
    .map((time, at) => ({
      time,
      day: Math.floor((time + curve.utcOffset) / MS_PER_DAY),
      load: (curve.cores[at] ?? 0) / recordedCores,
      readyPct: sampleAt(samplesOf(series), time + curve.step / 2),
    }))
    .filter((sample) => Number.isFinite(sample.load + sample.readyPct));
  if (measured.length === 0) return null;

  const highest = measured.reduce((most, { load }) => Math.max(most, load), 1e-9);
  const modelled = Array.from({ length: LOAD_STEPS + 1 }, (_, step) => {
    const load = (inputs.load * highest * step) / LOAD_STEPS;
    return readyPct(runningOf({ ...inputs, spareHosts: 0, load })) ?? 0;
  });
  const samples = measured.map((sample) => {
    const position = (LOAD_STEPS * sample.load) / highest;
    const [below = 0, above = below] = modelled.slice(Math.floor(position));
    return { ...sample, modelledPct: below + (above - below) * (position % 1) };
  });
  return { samples, step: curve.step, utcOffset: curve.utcOffset };
}
