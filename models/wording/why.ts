import type { HostMoves } from '../planning/index.ts';
import { ranked } from '../rank.ts';
import type { PoolSizing, Side } from '../sizing/index.ts';
import { NO_FIGURE, capitalized, fixed, pct, short, span } from './format.ts';
import { takenText, tightestOf } from './limit-bars.ts';
import { poolStatus } from './sketch.ts';
import { plannedReadyPct } from './tiles.ts';
import { limitName } from './words.ts';

/** One of the headline's figures, taken apart into its pools. */
export interface ExplainedFigure {
  title: string;
  method: string;
  /** The section of the evidence that bears on it most. */
  evidence: 'policy' | 'ready';
  columns: Record<string, (pool: PoolSizing, moves: HostMoves) => string>;
  weight: (pool: PoolSizing) => number;
}

const on = (side: Side, text: string) => (side.isAbsent ? NO_FIGURE : text);
const hostsText = (hosts: number | null) => (hosts === null ? 'No fit' : fixed(hosts));
const taken =
  (limit: 'cpu' | 'ready' | 'memory' | 'storage') =>
  ({ baseline, bought }: PoolSizing) => {
    const shares = [
      baseline.isAbsent ? null : baseline.headroom.takenPct[limit],
      bought?.takenPct[limit] ?? null,
    ];
    return shares.every((share) => share === null)
      ? NO_FIGURE
      : shares.map((share) => (share === null ? NO_FIGURE : takenText(share))).join(' → ');
  };

const EXTRA_HOSTS: ExplainedFigure = {
  title: 'Extra hosts',
  method:
    'Each pool needs the fewest hosts on which every limit holds with its spares out, at the end of the years planned for. Hosts left over in one pool do not help another.',
  evidence: 'policy',
  columns: {
    'In place': ({ baseline }) => on(baseline, fixed(baseline.hosts)),
    'Needed today': ({ baseline }) => on(baseline, hostsText(baseline.hostsNeeded)),
    'With the plan': ({ plan }) => on(plan, hostsText(plan.hostsNeeded)),
    'And its growth': ({ plan, horizon }) => on(plan, hostsText(horizon.hostsNeeded)),
    Limit: ({ plan, horizon }) =>
      on(
        plan,
        capitalized(limitName(horizon.limitedBy, plan.platform)) +
          (horizon.bindsWithZoneOut ? ', a site out' : ''),
      ),
    Outcome: (pool, moves) => poolStatus(pool, moves).text,
  },
  weight: ({ horizon }) => horizon.extraHosts ?? Number.MAX_VALUE,
};

const FIGURES: ExplainedFigure[] = [
  EXTRA_HOSTS,
  {
    title: 'Density',
    method:
      'The most VMs of a pool’s own mix that one host carries within every limit. Over several pools it is the mean, weighted by their hosts.',
    evidence: 'policy',
    columns: {
      'Running today': ({ baseline }) => on(baseline, short(baseline.actualVmsPerHost)),
      'Fit today': ({ baseline }) => on(baseline, fixed(baseline.vmsPerHost)),
      'Fit in the plan': ({ plan }) => on(plan, fixed(plan.vmsPerHost)),
      Likely: ({ plan }) => on(plan, span(plan.likely.vmsPerHost, fixed) || NO_FIGURE),
    },
    weight: ({ bought }) => bought?.hosts ?? 0,
  },
  {
    title: 'CPU ready',
    method:
      'The share of its time that a vCPU waits for a core in the busy hour, with the spares out. Over several pools the headline shows the worst.',
    evidence: 'ready',
    columns: {
      Today: ({ baseline }) => on(baseline, pct(baseline.readyPct)),
      'The plan, before buying': ({ plan }) => on(plan, pct(plan.readyPct)),
      Likely: ({ plan }) => on(plan, span(plan.likely.readyPct, pct) || NO_FIGURE),
      'Once bought and grown': ({ bought }) => pct(bought?.readyPct ?? null),
    },
    weight: (pool) => plannedReadyPct(pool) ?? -1,
  },
  {
    title: 'Limits',
    method:
      'How much of each limit is taken: today → at the end of the years planned for, with the purchase made. At 100% a pool is at the limit; a few large VMs can break it sooner, as each needs room on one host. Each bar shows the fullest pool, and its notch marks today.',
    evidence: 'policy',
    columns: {
      CPU: taken('cpu'),
      Ready: taken('ready'),
      Memory: taken('memory'),
      Storage: taken('storage'),
      'vCPUs per core': ({ baseline, bought }) =>
        `${on(baseline, short(baseline.vcpuPerCore))} → ${short(bought?.vcpuPerCore ?? null)}`,
    },
    weight: ({ bought }) => tightestOf(bought?.takenPct)?.takenPct ?? -1,
  },
];

export const figureNamed = (title: string | null): ExplainedFigure =>
  FIGURES.find((figure) => figure.title === title) ?? EXTRA_HOSTS;

export const weightiestFirst = ({ weight }: ExplainedFigure, pools: PoolSizing[]): PoolSizing[] =>
  ranked(pools, (pool) => [Number(pool.plan.isAbsent), -weight(pool)]);
