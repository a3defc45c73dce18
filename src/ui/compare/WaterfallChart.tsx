import { memo } from 'react';
import { getNiceTickValues } from 'recharts';
import type { Waterfall } from '#models/planning';
import { CAUSE_NAMES, fixed, rounded, signed } from '#models/wording';
import { AXIS, AXIS_LABEL, GRID_COLOUR } from '../charts/chart-style.ts';

const ROW_HEIGHT = 32;
const BAR_HEIGHT = 20;
const MARGIN = { top: 18, right: 56, bottom: 20, left: 108 };

function barsOf({ today, steps, plan }: Waterfall) {
  const level = (name: string, cores: number) => ({
    name,
    from: 0,
    to: cores,
    label: fixed(cores),
    colour: 'var(--fill)',
  });
  const changes = steps.map(({ cause, from, to }) => ({
    name: CAUSE_NAMES[cause],
    from: Math.min(from, to),
    to: Math.max(from, to),
    label: signed(to - from, Math.abs(to - from) < 10 ? 1 : 0),
    colour: to > from ? 'var(--good)' : 'var(--bad)',
  }));
  return [level('Today', today), ...changes, level('Plan', plan)];
}

/** It fills its place. Plain SVG, since its rows change with the HT policy and Recharts lays out too slowly for a drag. */
export const WaterfallChart = memo(function WaterfallChart({ waterfall }: { waterfall: Waterfall }) {
  const { asked } = waterfall;
  const bars = barsOf(waterfall);
  const ticks = getNiceTickValues([0, Math.max(1, asked, ...bars.map(({ to }) => to))], 5);
  const at = (cores: number) => `${(100 * cores) / (ticks.at(-1) ?? 1)}%`;
  const height = ROW_HEIGHT * bars.length;
  const { top, right, bottom, left } = MARGIN;
  return (
    <figure
      aria-label="Capacity from today to the plan, by cause"
      style={{ padding: `${top}px ${right}px ${bottom}px ${left}px` }}
    >
      <svg width="100%" height={height} display="block" overflow="visible">
        {ticks.map((cores) => (
          <g key={cores}>
            <line x1={at(cores)} x2={at(cores)} y2={height} stroke={cores > 0 ? GRID_COLOUR : AXIS.stroke} />
            <text {...AXIS_LABEL} x={at(cores)} y={height + 15} textAnchor="middle">
              {rounded(cores)}
            </text>
          </g>
        ))}
        {bars.map(({ name, from, to, label, colour }, row) => (
          <g key={name} transform={`translate(0 ${ROW_HEIGHT * (row + 0.5)})`}>
            <text {...AXIS_LABEL} x={-8} y={4} textAnchor="end">
              {name}
            </text>
            <rect x={at(from)} y={-BAR_HEIGHT / 2} width={at(to - from)} height={BAR_HEIGHT} fill={colour} />
            <text x="100%" dx={8} y={4} fill="var(--text)" fontSize={12} fontWeight={600}>
              {label}
            </text>
          </g>
        ))}
        <line x1={at(asked)} x2={at(asked)} y2={height} stroke="var(--text)" strokeDasharray="3 3" />
        <text {...AXIS_LABEL} x={at(asked)} y={-6} textAnchor="middle">
          {fixed(asked)} cores asked for
        </text>
      </svg>
    </figure>
  );
});
