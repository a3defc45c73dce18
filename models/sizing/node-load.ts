/** How busy the nodes of an inner pool are over time. The pool below adds that to its own VMs hour by hour. */
import type { DerivedSeries, PoolHistory } from '../demand/index.ts';
import { overHosts, reservedCores, type Running } from '../limits/index.ts';

/** As the share of their CPUs that is busy. */
export function nodeLoadOf(id: string, running: Running, history: PoolHistory): DerivedSeries {
  const cpus = overHosts(running, (host) => host.logicalCpus);
  const load: DerivedSeries = { id, weights: new Map(), steady: reservedCores(running) / cpus };
  const add = (series: string, weight: number) =>
    load.weights.set(series, (load.weights.get(series) ?? 0) + weight);
  for (const { host, count, vms } of running) {
    for (const { group, demand } of host.guests) {
      const busy = (count * vms * group.count * demand * host.inputs.load) / host.vmCount / cpus;
      const { history: series = '', follows } = group;
      const level = group.level ?? history.levels.get(series)?.level;
      if (level === undefined) load.steady += busy;
      else if (!follows) add(series, busy / level);
      else {
        for (const [part, weight] of follows.weights) add(part, (weight * busy) / level);
        load.steady += (follows.steady * busy) / level;
      }
    }
  }
  return load;
}
