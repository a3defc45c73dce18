import { required } from '../collections.ts';
import { sumBy } from '../math.ts';
import type { HostGroupFile, Pool, PoolFile, Scenario, ScenarioFile, VmGroupFile } from './types.ts';

export const DEFAULT_LIMITS = { utilizationPct: 80, readyPct: 5, memoryPct: 90, minHosts: 1 };

/** Hands out `prefix-1`, `prefix-2` and so on, skipping ids in use. */
export function idSource(prefix: string, inUse: readonly { id?: string }[]): () => string {
  const taken = new Set(inUse.map((item) => item.id));
  let serial = 0;
  return () => {
    do serial++;
    while (taken.has(`${prefix}-${serial}`));
    return `${prefix}-${serial}`;
  };
}

export function idSources({ pools }: Pick<ScenarioFile, 'pools'>) {
  const hosts = pools.flatMap((pool) => [...pool.hosts, ...(pool.plan?.hosts ?? [])]);
  const vms = pools.flatMap((pool) => [...pool.vms, ...(pool.plan?.vms ?? [])]);
  return { pool: idSource('pool', pools), hosts: idSource('hosts', hosts), vms: idSource('vms', vms) };
}

export function withDefaults(file: ScenarioFile): Scenario {
  const next = idSources(file);

  function completePool(pool: PoolFile): Pool {
    const referenceCpu = required(pool.hosts[0], 'host group').cpu;
    const completeHosts = (group: HostGroupFile) => ({ ...group, id: group.id ?? next.hosts() });
    // A spread would give each group a hidden class of its own, and the engine's loops over them would be twice as slow.
    const completeVms = (group: VmGroupFile) =>
      Object.assign({}, group, {
        id: group.id ?? next.vms(),
        referenceCpu: group.referenceCpu ?? referenceCpu,
      });
    const { hosts: planHosts, vms: planVms, ...planSettings } = pool.plan ?? {};
    return {
      ...pool,
      id: pool.id ?? next.pool(),
      hosts: pool.hosts.map(completeHosts),
      spareHosts: pool.spareHosts ?? (sumBy(pool.hosts, (group) => group.count) > 1 ? 1 : 0),
      vms: pool.vms.map(completeVms),
      baseline: { htPolicy: 'shared', mitigations: [], ...pool.baseline },
      plan: {
        ...planSettings,
        ...(planHosts && { hosts: planHosts.map(completeHosts) }),
        ...(planVms && { vms: planVms.map(completeVms) }),
      },
    };
  }

  return { ...file, pools: file.pools.map(completePool) };
}
