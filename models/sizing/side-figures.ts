import { countOf, type PoolInputs } from '../host/index.ts';
import {
  askedCores,
  counterPct,
  cpuBindsAtLoadPct,
  dataTiB,
  deliveredCores,
  limitHeadroomOf,
  memoryPct,
  overHosts,
  podsOf,
  readyPct,
  requirementOf,
  runningOf,
  schedulableCpus,
  storageRoomOf,
  usefulCapacity,
  utilizationPct,
  vcpuPerCore,
  type Checks,
  type Fleet,
  type Running,
} from '../limits/index.ts';
import { sumBy } from '../math.ts';
import { sessionsOf } from './sessions.ts';
import type { SideFigures } from './types.ts';

/** An idle series keeps a trace of demand, so that it can be scaled back up. */
const IDLE_CORES = 1e-6;
const aboveIdle = (cores: number) => (cores < IDLE_CORES ? 0 : cores);

/** vCenter's real-time chart sums ready time over 20 seconds. */
export const REALTIME_INTERVAL_SECONDS = 20;

function ghzOf({ platform: { usableGhzShare } }: PoolInputs, running: Running): SideFigures['ghz'] {
  const total = overHosts(running, (host) => host.cores * host.cpu.ghz);
  return usableGhzShare === undefined ? null : { total, usable: total * usableGhzShare };
}

function hostGroupsOf(fleet: Fleet, running: Running): SideFigures['hostGroups'] {
  const byHost = new Map(running.map((batch) => [batch.host, [batch]]));
  return fleet.map(({ host, count }) => {
    const own = byHost.get(host) ?? [];
    return {
      id: host.group.id,
      running: countOf(own),
      spare: count - countOf(own),
      utilizationPct: utilizationPct(own),
    };
  });
}

export function sideFigures(inputs: PoolInputs, fleet: Fleet, checks?: Checks): SideFigures {
  const { fits, hostsNeeded, limitedBy, bindsWithZoneOut, hostsByLimit, vmsPerHost } = requirementOf(
    inputs,
    fleet,
    checks,
  );
  const running = runningOf(inputs, fleet);
  const ready = readyPct(running);
  const hasAllocationRule = Number.isFinite(sumBy(fleet, ({ host }) => schedulableCpus(host)));
  return {
    fits,
    hostsNeeded,
    limitedBy,
    bindsWithZoneOut,
    vmsPerHost,
    utilizationPct: utilizationPct(running),
    readyPct: ready,
    deliveredCores: aboveIdle(deliveredCores(running)),
    schedulableCpus: hasAllocationRule ? overHosts(running, schedulableCpus) : null,
    hosts: countOf(fleet),
    hostsByLimit,
    actualVmsPerHost: running.length > 0 ? countOf(inputs.vms) / countOf(running) : null,
    readyMs: ready === null ? null : (ready / 100) * REALTIME_INTERVAL_SECONDS * 1000,
    counterPct: counterPct(inputs, running),
    memoryPct: memoryPct(inputs, running),
    askedCores: aboveIdle(askedCores(inputs)),
    usefulCapacityCores: usefulCapacity(running),
    cpuBindsAtLoadPct: cpuBindsAtLoadPct(inputs, running),
    headroom: limitHeadroomOf(inputs, fleet),
    vcpuPerCore: vcpuPerCore(inputs, running),
    storage: { neededTiB: dataTiB(inputs), usableTiB: storageRoomOf(inputs, fleet)?.usableTiB ?? null },
    ghz: ghzOf(inputs, running),
    sessions: sessionsOf(inputs, running, vmsPerHost),
    pods: podsOf(inputs, running),
    hostGroups: hostGroupsOf(fleet, running),
  };
}
