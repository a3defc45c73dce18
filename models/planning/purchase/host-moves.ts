import { resolveCpu } from '../../catalog/index.ts';
import { flatMap, groupBy, unique } from '../../collections.ts';
import {
  asWritten,
  detachedLists,
  estateOf,
  isHardware,
  poolById,
  poolIn,
  resolve,
  type Estate,
  type EstatePool,
  type PlacedHosts,
} from '../../estate/index.ts';
import { ranked } from '../../rank.ts';
import { SIDES, type HostGroup, type Scenario } from '../../scenario/index.ts';

/** So many hosts of one group, in the pool where they end up or, if retired, where they stood. */
export interface HostLot {
  poolId: string;
  group: HostGroup;
  count: number;
}

export interface KeptLot extends HostLot {
  /** The same hosts before: they may change pool, and gain memory or disks. */
  was: Omit<HostLot, 'count'>;
}

/** What it takes to get from one estate's hardware to another's. */
export interface HostMoves {
  buy: HostLot[];
  keep: KeptLot[];
  retire: HostLot[];
}

export const cpuName = (group: Pick<HostGroup, 'cpu'>): string => resolveCpu(group.cpu).name;

export const cpusInUse = (scenario: Scenario): string[] =>
  unique(SIDES.flatMap((side) => estateOf(scenario, side).pools.flatMap(({ hosts }) => hosts.map(cpuName))));

/** Hosts with the same CPUs are the same machines, whatever their ids and memory. */
const machineOf = ({ group }: HostLot) => `${group.sockets} × ${cpuName(group)}`;

type Lot = HostLot & { group: PlacedHosts };

const homeOf = ({ group, poolId }: Lot) => group.origin?.poolId ?? poolId;

const lotsIn = (pools: EstatePool[]): Lot[] =>
  flatMap(pools.filter(isHardware), ({ id, hosts }) =>
    hosts.map((group) => ({ poolId: id, group, count: group.count })),
  );

const withHosts = (lots: Lot[]) => lots.filter(({ count }) => count > 0);

/** Pairs off hosts that agree in a key, and takes them out of both lists' counts. */
function paired(owned: Lot[], wanted: Lot[], keyOf: (lot: Lot) => string): KeptLot[] {
  const [unpaired, lacking] = [withHosts(owned), withHosts(wanted)];
  if (unpaired.length === 0 || lacking.length === 0) return [];
  const alike = groupBy(unpaired, keyOf);
  return flatMap(lacking, (lot) => {
    const nearestFirst = ranked(alike.get(keyOf(lot)) ?? [], ({ group }) => [
      Math.abs(group.memoryGiB - lot.group.memoryGiB),
    ]);
    return flatMap(nearestFirst, (old) => {
      const count = Math.min(old.count, lot.count);
      old.count -= count;
      lot.count -= count;
      return count > 0 ? [{ ...lot, count, was: { poolId: old.poolId, group: old.group } }] : [];
    });
  });
}

/** From `before` to the scenario's plan, with the `added` hosts that its pools lack. Hosts that change pool are kept. */
export function hostMovesOf(scenario: Scenario, before: Estate, added: HostLot[] = []): HostMoves {
  const { plan } = resolve(scenario);
  const owned = lotsIn(before.pools);
  const listed = lotsIn(plan.pools);
  const wanted: Lot[] = [...listed, ...added.map((lot) => ({ ...lot, group: asWritten(lot.group) }))];
  // Hosts that were sent elsewhere are certainly old ones, so what a pool adds to the rest is what it buys.
  const movedFirst = ranked(wanted, ({ group }) => [Number(!group.origin)]);
  const atHome = (lot: Lot) => `${homeOf(lot)}\n${machineOf(lot)}`;
  const keep = [
    ...paired(
      owned,
      movedFirst.filter(({ group }) => group.origin),
      (lot) => `${atHome(lot)}\n${lot.group.origin?.id ?? lot.group.id}`,
    ),
    ...paired(owned, movedFirst, (lot) => `${atHome(lot)}\n${lot.group.memoryGiB}`),
    ...paired(owned, movedFirst, atHome),
    // A plan's whole list does not say where its hosts come from: they are those that other pools give up.
    ...paired(
      owned.filter(({ poolId }) => poolIn(plan, poolId)),
      listed.filter(({ poolId }) => detachedLists(poolById(scenario, poolId)).includes('hosts')),
      machineOf,
    ),
  ];
  return { buy: withHosts(wanted), keep, retire: withHosts(owned) };
}
