import { keeper } from '#models/collections.ts';
import { hostMovesFor, movesByPool, type HostMoves } from '#models/planning';
import { emptyScenario } from '../edits/blanks.ts';
import { useResults, type Results } from './results.ts';
import { apartFromLoadAndPolicy, areAlike } from './same-pools.ts';
import { useStore } from './store.ts';

const NO_MOVES: HostMoves = { buy: [], keep: [], retire: [] };

const MOST_KEPT = 50;
const keptMoves = () => keeper<{ moves: HostMoves; byPool: Map<string, HostMoves> }>(MOST_KEPT);

let last = {
  scenario: emptyScenario(),
  results: null as Results | null,
  /** By the hosts that each pool lacks. */
  kept: keptMoves(),
  moves: NO_MOVES,
  byPool: new Map<string, HostMoves>(),
};

/** Hosts change hands between pools, so this covers the estate. A drag redoes it only for counts of hosts that are new. */
function current(results: Results): typeof last {
  if (results === last.results) return last;
  const latest = useStore.getState().scenario;
  // Loads and policies reach the moves through the figures alone, and the earlier scenario is resolved already.
  const isAlike =
    latest.planning === last.scenario.planning &&
    areAlike(last.scenario.pools, latest.pools, apartFromLoadAndPolicy);
  const { scenario, kept } = isAlike ? last : { scenario: latest, kept: keptMoves() };
  const lacking = scenario.pools.map(({ id }) => results.byId.get(id)?.horizon.extraHosts ?? 0);
  const found = kept(lacking.join(), () => {
    const moves = hostMovesFor(scenario, [...results.byId.values()]);
    const movesOf = movesByPool(moves);
    return { moves, byPool: new Map(scenario.pools.map(({ id }) => [id, movesOf(id)])) };
  });
  return (last = { scenario, results, kept, ...found });
}

/** What the estate buys, keeps and retires, by the latest figures. */
export const useMoves = (): HostMoves => useResults((results) => current(results).moves);

export const usePoolMoves = (poolId: string): HostMoves =>
  useResults((results) => current(results).byPool.get(poolId) ?? NO_MOVES);

export const useMovesByPool = (): Map<string, HostMoves> => useResults((results) => current(results).byPool);
