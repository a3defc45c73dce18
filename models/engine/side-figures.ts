import { sumBy } from '../math.ts';
import type { Fleet } from './fleet.ts';
import { answerOf, requirementOf } from './limits.ts';
import * as point from './operating-point.ts';
import type { Placement } from './placement.ts';
import { podsOf } from './pods.ts';
import { schedulableCpus } from './room.ts';
import { sessionsOf } from './sessions.ts';
import { countOf, type Setup } from './setup.ts';
import type { RangedFigure, SideFigures } from './types.ts';

/** vCenter's real-time chart sums ready time over 20 seconds. */
export const REALTIME_INTERVAL_SECONDS = 20;

/** The load, against today's 100, at which the hosts as entered reach the utilization limit. */
function cpuBindsAtLoadPct({ limits }: Setup, running: point.Running): number | null {
  const reserved = point.reservedCores(running);
  const budget = (point.capacityCores(running) * limits.utilizationPct) / 100 - reserved;
  const guests = point.demandCores(running) - reserved;
  return guests > 1e-9 ? point.percent(Math.max(0, budget), guests) : null;
}

function ghzOf({ platform: { usableGhzShare } }: Setup, running: point.Running): SideFigures['ghz'] {
  const total = point.overHosts(running, (host) => host.cores * host.cpu.ghz);
  return usableGhzShare === undefined ? null : { total, usable: total * usableGhzShare };
}

function hostGroupsOf(fleet: Fleet, running: point.Running): SideFigures['hostGroups'] {
  const byHost = new Map(running.map((batch) => [batch.host, [batch]]));
  return fleet.map(({ host, count }) => {
    const own = byHost.get(host) ?? [];
    return {
      id: host.group.id,
      running: countOf(own),
      spare: count - countOf(own),
      utilizationPct: point.utilizationPct(own),
    };
  });
}

/** Only the figures that carry a range, which is all that its ends need. */
export function rangedFigures(
  setup: Setup,
  fleet: Fleet,
  placement: Placement,
): Pick<SideFigures, RangedFigure> {
  const { hostsNeeded, vmsPerHost } = answerOf(setup, fleet, placement);
  const running = point.runningOf(setup, fleet);
  return {
    hostsNeeded,
    vmsPerHost,
    utilizationPct: point.utilizationPct(running),
    readyPct: point.readyPct(running),
    deliveredCores: point.deliveredCores(running),
  };
}

export function sideFigures(setup: Setup, fleet: Fleet, placement?: Placement): SideFigures {
  const { fits, hostsNeeded, limitedBy, hostsByLimit, vmsPerHost } = requirementOf(setup, fleet, placement);
  const running = point.runningOf(setup, fleet);
  const readyPct = point.readyPct(running);
  const hasAllocationRule = Number.isFinite(sumBy(fleet, ({ host }) => schedulableCpus(host)));
  return {
    fits,
    hostsNeeded,
    limitedBy,
    vmsPerHost,
    utilizationPct: point.utilizationPct(running),
    readyPct,
    deliveredCores: point.deliveredCores(running),
    schedulableCpus: hasAllocationRule ? point.overHosts(running, schedulableCpus) : null,
    hosts: countOf(fleet),
    hostsByLimit,
    actualVmsPerHost: running.length > 0 ? countOf(setup.vms) / countOf(running) : null,
    readyMs: readyPct === null ? null : (readyPct / 100) * REALTIME_INTERVAL_SECONDS * 1000,
    counterPct: point.counterPct(setup, running),
    memoryPct: point.memoryPct(setup, running),
    askedCores: point.askedCores(setup),
    usefulCapacityCores: point.usefulCapacity(running),
    cpuBindsAtLoadPct: cpuBindsAtLoadPct(setup, running),
    ghz: ghzOf(setup, running),
    sessions: sessionsOf(setup, running, vmsPerHost),
    pods: podsOf(setup, running),
    hostGroups: hostGroupsOf(fleet, running),
  };
}
