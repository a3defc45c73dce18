import { WORKLOADS } from '../catalog/index.ts';
import { flatMap } from '../collections.ts';
import type { PoolInputs } from '../host/index.ts';
import { contention, type Running } from '../limits/index.ts';
import { sumBy, weightedMean } from '../math.ts';

/** Times are relative to unmitigated work on an idle host, which is 1. */
export interface Sessions {
  /** Null unless the groups say how many users a VM has. */
  usersPerHost: number | null;
  unloadedResponse: number;
  response: number;
  logon: number;
}

/** For desktop and terminal-server pools; null for others. */
export function sessionsOf(inputs: PoolInputs, running: Running, vmsPerHost: number): Sessions | null {
  const guests = flatMap(running, ({ host, count, vms }) =>
    host.guests
      .filter(({ group }) => WORKLOADS[group.workload].hasSessions)
      .map((guest) => ({ guest, weight: count * vms * guest.group.count * guest.width })),
  );
  const unloadedResponse = weightedMean(
    guests,
    ({ weight }) => weight,
    ({ guest }) => guest.inflation,
  );
  if (unloadedResponse === null) return null;

  const work = contention(running, 'work');
  const response = unloadedResponse * (work > 0 ? contention(running, 'runnable') / work : 1);
  const cpuShare = inputs.coefficients.value('session.logonCpuShare');
  const users = sumBy(
    inputs.vms,
    (group) => group.count * (group.users ?? (group.workload === 'vdi' ? 1 : 0)),
  );
  return {
    usersPerHost:
      users > 0 ? Math.floor((users * vmsPerHost) / sumBy(inputs.vms, (group) => group.count) + 1e-9) : null,
    unloadedResponse,
    response,
    logon: 1 - cpuShare + cpuShare * response,
  };
}
