import { HT_POLICIES, PLATFORMS, type HtPolicy, type PlatformId } from '../catalog/index.ts';
import { keysOf, recordOf } from '../collections.ts';
import { fastestGrowthPct } from '../demand/index.ts';
import { pairOf, planDiffersIn, resolve } from '../estate/index.ts';
import { countOf } from '../host/index.ts';
import { sumBy, sumKnown } from '../math.ts';
import type { Pool, Scenario } from '../scenario/index.ts';
import { comparePolicies, horizonInputs, needUnderPolicy } from '../sizing/index.ts';
import { limitName, policyNamesFor } from './words.ts';

const NO_HOSTS = { workload: 0, spares: 0, mitigations: 0, policy: 0, growth: 0 };

export interface HostsPlot {
  bars: (typeof NO_HOSTS & {
    htPolicy: HtPolicy;
    name: string;
    /** At the horizon. */
    total: number | null;
    /** The limit that no number of hosts would keep. */
    obstacle: string | null;
    /** What the pools then lack, each for itself. */
    extra: number;
    /** Hosts that some pools do not need while others lack theirs. */
    leftOver: number;
    /** For CPU and ready time alone, which follow the policy even while memory decides. */
    forCpu: number | null;
  })[];
  /** The plan's hosts, and whether they are today's. */
  entered: { hosts: number; isAsToday: boolean };
  /** The hosts that the chart's full width stands for. */
  upTo: number;
}

const widthFor = (hosts: number, bars: HostsPlot['bars']) =>
  Math.max(1, 1.3 * hosts, ...bars.map((bar) => (bar.total ?? 0) + bar.leftOver));

export function hostsPlot(scenario: Scenario, pool: Pool): HostsPlot {
  const pair = pairOf(scenario, pool.id);
  const { plan } = pair;
  const hosts = countOf(plan?.hosts ?? []);
  const grown =
    plan && fastestGrowthPct(scenario, plan) > 0 && horizonInputs(scenario, resolve(scenario).plan, plan);
  const bars = comparePolicies(scenario, pool).map(({ htPolicy, hostsByCause, ...now }) => {
    const {
      hostsNeeded: total,
      limitedBy,
      hostsForCpu,
    } = grown ? needUnderPolicy({ ...grown, htPolicy }) : now;
    return {
      htPolicy,
      name: PLATFORMS[pair.latest.platform].policyNames[htPolicy],
      total,
      obstacle: total === null ? limitName(limitedBy, pair.latest.platform) : null,
      extra: Math.max(0, (total ?? 0) - hosts),
      leftOver: 0,
      forCpu: hostsForCpu,
      ...(total === null
        ? NO_HOSTS
        : { ...NO_HOSTS, ...hostsByCause, growth: total - (now.hostsNeeded ?? total) }),
    };
  });
  return { bars, entered: { hosts, isAsToday: !planDiffersIn(pair, 'hosts') }, upTo: widthFor(hosts, bars) };
}

/** Several pools as one plot. A policy that no number of hosts would serve in one pool has no total. */
export function summedHostsPlot(plots: HostsPlot[], platforms: PlatformId[]): HostsPlot {
  const names = policyNamesFor(platforms);
  const hosts = sumBy(plots, (plot) => plot.entered.hosts);
  const bars = HT_POLICIES.map((htPolicy) => {
    const parts = plots.flatMap((plot) => plot.bars.filter((bar) => bar.htPolicy === htPolicy));
    const [total = null, forCpu = null] = (['total', 'forCpu'] as const).map((key) =>
      sumKnown(parts.map((part) => part[key])),
    );
    const extra = sumBy(parts, (part) => part.extra);
    const causes = recordOf(keysOf(NO_HOSTS), (cause) => sumBy(parts, (part) => part[cause]));
    return {
      htPolicy,
      name: names[htPolicy],
      total,
      obstacle: parts.find((part) => part.obstacle)?.obstacle ?? null,
      forCpu,
      extra,
      leftOver: total !== null && extra > 0 ? hosts + extra - total : 0,
      ...(total === null ? NO_HOSTS : causes),
    };
  });
  return {
    bars,
    entered: { hosts, isAsToday: plots.every(({ entered }) => entered.isAsToday) },
    upTo: widthFor(hosts, bars),
  };
}
