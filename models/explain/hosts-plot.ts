import { PLATFORMS, type HtPolicy } from '../catalog/platforms.ts';
import type { PolicyOutcome } from '../engine/policies.ts';
import { countOf } from '../engine/setup.ts';
import { sideOf } from '../scenario/sides.ts';
import type { Pool } from '../scenario/types.ts';

const NO_HOSTS = { workload: 0, spares: 0, mitigations: 0, policy: 0 };

export interface HostsPlot {
  bars: (typeof NO_HOSTS & { htPolicy: HtPolicy; name: string; total: number | null })[];
  inPlace: number;
  /** The hosts that the chart's full width stands for. */
  upTo: number;
}

export function hostsPlot(pool: Pool, outcomes: PolicyOutcome[]): HostsPlot {
  const { platform, hosts } = sideOf(pool, 'plan');
  const bars = outcomes.map(({ htPolicy, hostsNeeded, hostsByCause }) => ({
    htPolicy,
    name: PLATFORMS[platform].policyNames[htPolicy],
    total: hostsNeeded,
    ...(hostsByCause ?? NO_HOSTS),
  }));
  const inPlace = countOf(hosts);
  return { bars, inPlace, upTo: Math.max(1.5 * inPlace, ...bars.map((bar) => bar.total ?? 0)) };
}
