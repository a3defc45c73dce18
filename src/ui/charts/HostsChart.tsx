import { memo } from 'react';
import {
  Bar,
  BarChart,
  Rectangle,
  ReferenceLine,
  XAxis,
  YAxis,
  usePlotArea,
  type BarShapeProps,
} from 'recharts';
import { HT_POLICIES } from '#models/catalog/platforms.ts';
import { fixed } from '#models/explain/format.ts';
import type { HostsPlot } from '#models/explain/hosts-plot.ts';
import { Table } from '../controls/Table.tsx';
import { AXIS, AXIS_LABEL, policyColour, type ChartSize } from './chart-style.ts';
import { Legend } from './Legend.tsx';

const LEGEND_HEIGHT = 16;
const MARGIN = { top: 16, right: 34, bottom: 0, left: 0 };
const CAUSES = [
  { key: 'workload', label: 'Workload', colour: 'var(--fill)' },
  { key: 'spares', label: 'Spares', colour: 'var(--fill-faint)' },
  { key: 'mitigations', label: 'Mitigations', colour: 'var(--accent)' },
] as const;

const PolicyPart = (props: BarShapeProps) => (
  <Rectangle {...props} fill={policyColour(HT_POLICIES[props.originalDataIndex] ?? 'shared')} />
);

function TotalLabels({ plot: { bars, upTo } }: { plot: HostsPlot }) {
  const area = usePlotArea();
  if (!area) return null;
  return bars.map(({ name, total }, index) => (
    <text
      key={name}
      x={area.x + (area.width * (total ?? 0)) / upTo + 5}
      y={area.y + (area.height * (index + 0.5)) / bars.length + 4}
      fontSize={12}
      fontWeight={600}
      fill="var(--text)"
    >
      {total === null ? 'No number would do' : fixed(total)}
    </text>
  ));
}

export const HostsChart = memo(
  function HostsChart({ plot, width, height }: ChartSize & { plot: HostsPlot }) {
    const { bars, inPlace, upTo } = plot;
    const policies = bars.filter((bar) => bar.policy > 0);
    return (
      <figure aria-label="Hosts needed under each HT policy, by cause">
        <BarChart
          layout="vertical"
          data={bars}
          width={width}
          height={height - LEGEND_HEIGHT}
          margin={MARGIN}
          barCategoryGap="24%"
          accessibilityLayer={false}
        >
          <XAxis {...AXIS} type="number" domain={[0, upTo]} allowDecimals={false} height={20} />
          <YAxis {...AXIS} type="category" dataKey="name" width={104} interval={0} />
          {CAUSES.map(({ key, colour }) => (
            <Bar
              key={key}
              dataKey={key}
              stackId="hosts"
              fill={colour}
              stroke="var(--surface)"
              isAnimationActive={false}
            />
          ))}
          <Bar
            dataKey="policy"
            stackId="hosts"
            shape={PolicyPart}
            stroke="var(--surface)"
            isAnimationActive={false}
          />
          <ReferenceLine
            x={inPlace}
            stroke="var(--text)"
            strokeDasharray="3 3"
            label={{ ...AXIS_LABEL, value: `${fixed(inPlace)} in place`, position: 'top' }}
          />
          <TotalLabels plot={plot} />
        </BarChart>
        <Legend
          entries={[
            ...CAUSES.filter(({ key }) => bars.some((bar) => bar[key] > 0)),
            ...policies.map(({ name, htPolicy }) => ({ label: name, colour: policyColour(htPolicy) })),
          ]}
        />
      </figure>
    );
  },
  // Most moves of a slider change no count.
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

export const HostsTable = ({ plot }: { plot: HostsPlot }) => (
  <Table
    label="Hosts needed under each HT policy"
    head={['HT policy', ...CAUSES.map(({ label }) => label), 'Policy', 'Needed']}
    rows={plot.bars.map((bar) => [
      bar.name,
      ...[bar.workload, bar.spares, bar.mitigations, bar.policy, bar.total].map((hosts) =>
        fixed(bar.total === null ? null : hosts),
      ),
    ])}
  />
);
