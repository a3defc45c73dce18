import { HT_POLICIES, PLATFORMS, type HtPolicy } from '../catalog/index.ts';
import { MS_PER_HOUR, demandBasis, percentileOf, seriesIn } from '../demand/index.ts';
import { pairOf, resolve, type PoolPair } from '../estate/index.ts';
import { sumBy } from '../math.ts';
import type { Scenario } from '../scenario/index.ts';
import {
  coresIfApart,
  planCeilings,
  readyOverTime,
  sidesOverTime,
  type Ceiling,
  type DemandCurve,
  type ReadyOverTime,
  type SideOverTime,
} from '../sizing/index.ts';
import { NO_FIGURE, capitalized, counted, fixed, pct, short } from './format.ts';
import { durationText, historyDoubtText, percentileText } from './history.ts';
import { FIRST_MONDAY, dayText, highestPoints, timeAxis, type TimeAxis } from './time-axis.ts';
import { limitName, wordsOf } from './words.ts';

type Points = ReturnType<typeof highestPoints>;

export interface LimitLine {
  label: string;
  /** Of a line for the plan's hosts as entered. */
  policy?: HtPolicy;
  isToday?: true;
  cores: number | null;
  /** Under `LIMIT_LINES_HEAD`. */
  cells: string[];
}

export interface WeekHour {
  /** Its mean demand, as a share of the busiest hour's. Null without a sample. */
  share: number | null;
  isOver: boolean;
  text: string;
}

export interface MeasuredReadyPlot {
  title: string;
  axis: TimeAxis;
  measured: Points;
  modelled: Points;
  labels: { measured: string; modelled: string };
  summary: string;
  /** Why it is no basis for a calibration, if it is not. */
  unfit: string | null;
}

/** One pool's history: the plan's, or today's where the plan merges the pool away. */
export interface LoadPlot {
  poolId: string;
  name: string;
  axis: TimeAxis;
  demand: Points;
  /** Where the plan gives the pool other VMs. */
  demandToday: Points | null;
  sized: { cores: number; label: string };
  /** Of the hosts as entered, under the pool's own policy. */
  limit: { over: Points; overLabel: string };
  lines: LimitLine[];
  /** Monday first, then by hour. */
  week: WeekHour[][];
  weekLegend: string;
  notes: string[];
  ready: MeasuredReadyPlot | null;
}

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
export const LIMIT_LINES_HEAD = ['Limit under', 'Hosts', 'Cores', 'Set by', 'Hours over'];
export const LOAD_TABLE_HEAD = [
  'Pool',
  'History',
  'Median cores',
  'Sized for',
  'Peak',
  'Hours over the limit',
];

const HOURS_IN_WEEK = 168;
const shownTimes = ({ times, utcOffset }: DemandCurve) => times.map((time) => time + utcOffset);
const knownHours = ({ times, step }: DemandCurve) => (times.length * step) / MS_PER_HOUR;
const hoursText = (hours: number | null | undefined) =>
  hours === null || hours === undefined ? NO_FIGURE : Number.isInteger(hours) ? fixed(hours) : short(hours);

function weekOf(curve: DemandCurve, { coresOver }: Ceiling) {
  const cells = Array.from({ length: HOURS_IN_WEEK }, () => ({
    total: 0,
    count: 0,
    highest: 0,
    isOver: false,
  }));
  shownTimes(curve).forEach((time, at) => {
    const cores = curve.cores[at] ?? 0;
    const first = Math.floor((time - FIRST_MONDAY) / MS_PER_HOUR);
    for (
      let hour = first;
      hour < first + Math.min(HOURS_IN_WEEK, Math.max(1, curve.step / MS_PER_HOUR));
      hour++
    ) {
      const cell = cells.at(hour % HOURS_IN_WEEK);
      if (cell)
        Object.assign(cell, {
          total: cell.total + cores,
          count: cell.count + 1,
          highest: Math.max(cell.highest, cores),
          isOver: cell.isOver || (coresOver[at] ?? 0) > 0,
        });
    }
  });
  const busiest = Math.max(...cells.map(({ total, count }) => total / count || 0));
  const week = WEEKDAYS.map((day, index) =>
    cells.slice(24 * index, 24 * (index + 1)).map(({ total, count, highest, isOver }, hour): WeekHour => {
      const when = `${day} ${String(hour).padStart(2, '0')}:00`;
      return count === 0
        ? { share: null, isOver, text: `${when}: no sample` }
        : {
            share: total / count / busiest || 0,
            isOver,
            text: `${when}: mean ${short(total / count)} cores, highest ${short(highest)}`,
          };
    }),
  );
  return { week, busiest };
}

function readyPlotOf(
  { samples, step, utcOffset }: ReadyOverTime,
  { today, name }: PoolPair,
): MeasuredReadyPlot {
  const times = samples.map(({ time }) => time + utcOffset);
  const meanOf = (figure: 'readyPct' | 'modelledPct') =>
    `${fixed(sumBy(samples, (sample) => sample[figure]) / samples.length, 2)}%`;
  const kind = today?.measured?.readyIs;
  const unfit = {
    highest:
      'The history has each interval’s highest value, and the model gives the mean, so it cannot calibrate the model.',
    contention:
      'The history has contention, which includes more than waiting for a thread, so it cannot calibrate the model.',
  };
  return {
    title: `${capitalized(limitName('ready', today?.platform ?? 'esxi'))}, measured and modelled: ${name}`,
    axis: timeAxis(times[0] ?? 0, (times.at(-1) ?? 0) + step),
    measured: highestPoints(
      times,
      samples.map((sample) => sample.readyPct),
      step,
    ),
    modelled: highestPoints(
      times,
      samples.map((sample) => sample.modelledPct),
      step,
    ),
    labels: { measured: kind ? `Measured (${kind})` : 'Measured', modelled: 'Model at the same load' },
    summary: `Per vCPU, the history averages ${meanOf('readyPct')} and the model ${meanOf('modelledPct')}, with every host running.`,
    unfit: kind ? unfit[kind] : null,
  };
}

function notesOn(scenario: Scenario, pair: PoolPair, curve: DemandCurve): string[] {
  const estate = resolve(scenario)[pair.plan ? 'plan' : 'today'];
  const times = shownTimes(curve);
  const memory = seriesIn(estate, pair.today?.measured?.memory);
  const configured = sumBy(pair.today?.vms ?? [], ({ count, memoryGiB }) => count * memoryGiB);
  const apart = coresIfApart(scenario, pair.id);
  return [
    `${dayText(times[0] ?? 0)} to ${dayText(times.at(-1) ?? 0)}: ${counted(Math.round(knownHours(curve)), 'hour')} with samples, in steps of ${durationText(curve.step / 1000)}. Limits are with the spares out, and before growth.`,
    ...(apart !== null && apart > 1.02 * curve.sizedCores
      ? [
          `Sized apart, the VMs from each pool would ask for ${short(apart)} cores. They peak at different times, so together they ask for ${short(curve.sizedCores)}.`,
        ]
      : []),
    ...demandBasis(estate, pair.latest).doubts.map(historyDoubtText),
    ...(curve.borrowedShare > 0.02
      ? [
          `For ${pct(100 * curve.borrowedShare)} of the time some VMs have no history, and repeat their nearest week or day.`,
        ]
      : []),
    ...(memory
      ? [
          `Memory in use peaked at ${fixed(memory.peak)} GiB. The sizing counts the ${fixed(configured)} GiB that the VMs are given.`,
        ]
      : []),
  ];
}

const OFF_THE_LINE =
  'Some VMs’ work costs more CPU than others’, so an hour can be over the limit below its line, or within it above.';

/** By enough to be seen. */
const isOverOffTheLine = ({ curve, ceiling: { cores: line, coresOver } }: SideOverTime) =>
  line !== null &&
  curve.cores.some((cores, at) => ((coresOver[at] ?? 0) > 0 ? cores < 0.95 * line : cores > 1.05 * line));

/** Null when the pool has no history on either side. */
export function loadPlot(scenario: Scenario, poolId: string): LoadPlot | null {
  const pair = pairOf(scenario, poolId);
  const { today, plan } = sidesOverTime(scenario, poolId);
  const shown = plan ?? today;
  if (!shown) return null;
  const { curve } = shown;
  const { platform } = pair.latest;
  const ceilings = planCeilings(scenario, poolId);
  const lineOf = (label: string, { cores, hosts, limit, hoursOver }: Ceiling, isPlanned = false) => ({
    label,
    cores,
    cells: [
      isPlanned ? `${label}, as planned` : label,
      fixed(hosts),
      short(cores),
      limit ? capitalized(limitName(limit, platform)) : NO_FIGURE,
      hoursText(hoursOver),
    ],
  });
  const { policyNames } = PLATFORMS[platform];
  const bought = ceilings?.bought;
  const lines: LimitLine[] = [
    ...(today ? [{ ...lineOf('Today', today.ceiling), isToday: true as const }] : []),
    ...(ceilings
      ? HT_POLICIES.map((policy) => ({
          ...lineOf(policyNames[policy], ceilings.byPolicy[policy], policy === pair.plan?.htPolicy),
          policy,
        }))
      : []),
    ...(bought
      ? [
          lineOf(
            `Plan with ${counted(bought.hosts - shown.ceiling.hosts, `more ${wordsOf(platform).host}`)}`,
            bought,
          ),
        ]
      : []),
  ];
  const pointsOf = (each: DemandCurve) => highestPoints(shownTimes(each), each.cores, each.step);
  const differs =
    today &&
    plan &&
    today.curve.cores.some((cores, at) => Math.abs(cores - (curve.cores[at] ?? -1)) > 1e-6 * cores);
  const [demand, demandToday] = [pointsOf(curve), differs ? pointsOf(today.curve) : null];
  const { week, busiest } = weekOf(curve, shown.ceiling);
  const ready = readyOverTime(scenario, poolId);
  return {
    poolId,
    name: pair.name,
    axis: timeAxis(demand[0]?.time ?? 0, (shownTimes(curve).at(-1) ?? 0) + curve.step),
    demand,
    demandToday,
    sized: {
      cores: curve.sizedCores,
      label: `Sized for the ${percentileText(curve.percentile)}: ${short(curve.sizedCores)}`,
    },
    lines,
    week,
    weekLegend: `Mean demand, up to ${short(busiest)} cores`,
    limit: {
      over: highestPoints(shownTimes(curve), shown.ceiling.coresOver, curve.step),
      overLabel: `Over ${plan ? 'the plan’s' : 'today’s'} limit on ${counted(shown.ceiling.hosts, wordsOf(platform).host)}`,
    },
    notes: [...notesOn(scenario, pair, curve), ...(isOverOffTheLine(shown) ? [OFF_THE_LINE] : [])],
    ready: ready && readyPlotOf(ready, pair),
  };
}

/** Under `LOAD_TABLE_HEAD`, without the pool's name. Null for a pool without a history. */
export function loadTableCells(scenario: Scenario, poolId: string): string[] | null {
  const { today, plan } = sidesOverTime(scenario, poolId);
  const curve = (plan ?? today)?.curve;
  if (!curve) return null;
  return [
    durationText(3600 * knownHours(curve)),
    ...[percentileOf(curve.cores, 50), curve.sizedCores, percentileOf(curve.cores, 100)].map(short),
    `${hoursText(today?.ceiling.hoursOver)} → ${pairOf(scenario, poolId).plan ? hoursText(plan?.ceiling.hoursOver) : 'merged'}`,
  ];
}
