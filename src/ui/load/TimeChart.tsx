import { createContext, memo, use } from 'react';
import {
  CartesianGrid,
  Curve,
  LineChart,
  XAxis,
  YAxis,
  ZIndexLayer,
  getNiceTickValues,
  usePlotArea,
  type CurveProps,
} from 'recharts';
import { isSameData } from '#models/fingerprint.ts';
import type { TimeAxis } from '#models/wording';
import { AXIS, GRID_COLOUR, type ChartSize } from '../charts/chart-style.ts';
import { Legend, type LegendEntry } from '../charts/Legend.tsx';

const LEGEND_HEIGHT = 18;
const MARGIN = { top: 8, right: 16, bottom: 0, left: 0 };

export interface Trace extends Pick<
  CurveProps,
  'type' | 'stroke' | 'strokeWidth' | 'strokeDasharray' | 'fill' | 'fillOpacity'
> {
  /** A null value leaves a gap. */
  points: { time: number; value: number | null }[];
  /** The area between this value, or one for each point, and the points is filled. */
  from?: number | number[];
}

/** The traces alone read this, so that a drag redraws the axes only when their scale changes. */
const Traces = createContext<Trace[]>([]);

function Curves({ axis, upTo }: { axis: TimeAxis; upTo: number }) {
  const traces = use(Traces);
  const area = usePlotArea();
  if (!area) return null;
  const xOf = (time: number) => area.x + (area.width * (time - axis.from)) / (axis.to - axis.from);
  const yOf = (value: number) => area.y + area.height * (1 - value / upTo);
  const baseLineOf = ({ points, from }: Trace) =>
    Array.isArray(from)
      ? points.map(({ time }, at) => ({ x: xOf(time), y: yOf(from[at] ?? 0) }))
      : from === undefined
        ? undefined
        : yOf(from);
  return (
    <ZIndexLayer zIndex={400}>
      {traces.map(({ points, from, ...style }, index) => (
        <Curve
          key={index}
          fill="none"
          {...style}
          points={points.map(({ time, value }) => ({ x: xOf(time), y: value === null ? null : yOf(value) }))}
          baseLine={baseLineOf({ points, from })}
        />
      ))}
    </ZIndexLayer>
  );
}

interface Frame extends ChartSize {
  axis: TimeAxis;
  unit: string;
}

const Axes = memo(function Axes({ axis, unit, ticks, width, height }: Frame & { ticks: number[] }) {
  const upTo = ticks.at(-1) ?? 1;
  return (
    <LineChart
      data={[{ time: axis.to }]}
      width={width}
      height={height - LEGEND_HEIGHT}
      margin={MARGIN}
      accessibilityLayer={false}
    >
      <CartesianGrid stroke={GRID_COLOUR} vertical={false} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="time"
        domain={[axis.from, axis.to]}
        allowDataOverflow
        ticks={axis.ticks.map(({ time }) => time)}
        tickFormatter={(time) => axis.ticks.find((tick) => tick.time === time)?.label ?? ''}
        height={20}
      />
      <YAxis
        {...AXIS}
        type="number"
        domain={[0, upTo]}
        ticks={ticks}
        allowDataOverflow
        unit={unit}
        width={44}
      />
      <Curves axis={axis} upTo={upTo} />
    </LineChart>
  );
}, isSameData);

interface Props extends Frame {
  label: string;
  legend: LegendEntry[];
  /** The last is drawn on top. */
  traces: Trace[];
}

export function TimeChart({ label, legend, traces, ...frame }: Props) {
  const highest = Math.max(...traces.map(({ points }) => Math.max(...points.map(({ value }) => value ?? 0))));
  return (
    <figure aria-label={label}>
      <Traces value={traces}>
        <Axes {...frame} ticks={getNiceTickValues([0, highest > 0 ? highest : 1], 5)} />
      </Traces>
      <Legend entries={legend} />
    </figure>
  );
}
