import { flatMap, groupBy, memoizeWeakly, required, unique } from '../collections.ts';
import { historyFor, type Pool, type Scenario } from '../scenario/index.ts';
import { patched, poolsById, withPool } from './file-pools.ts';

function linksOf({ runsOn, splitFrom, plan }: Pool): string[] {
  const sentTo = [...(plan.hostChanges ?? []), ...(plan.vmChanges ?? [])].map((change) => change.to);
  return [runsOn, splitFrom, plan.mergeInto, ...sentTo].filter((id) => id !== undefined);
}

const familiesOf = memoizeWeakly((pools: Pool[]) => {
  const joinedTo = new Map<string, string>();
  function rootOf(id: string): string {
    let root = id;
    for (let next = joinedTo.get(root); next !== undefined; next = joinedTo.get(root)) root = next;
    if (root !== id) joinedTo.set(id, root);
    return root;
  }
  for (const pool of pools) {
    for (const link of linksOf(pool)) {
      const [own, other] = [rootOf(pool.id), rootOf(link)];
      if (own !== other) joinedTo.set(own, other);
    }
  }
  const families = groupBy(pools, (pool) => rootOf(pool.id));
  return (id: string) => families.get(rootOf(id));
});

/** The pools that a pool's figures depend on: itself, and any that it is nested with or trades hosts or VMs with. */
export const familyOf = ({ pools }: Scenario, { id }: Pick<Pool, 'id'>): Pool[] =>
  required(familiesOf(pools)(id), `pool ${id}`);

/** The scenario with these pools' families alone, which is quicker to resolve and to send to a worker. */
export function narrowedTo(scenario: Scenario, ...wanted: Pick<Pool, 'id'>[]): Scenario {
  const pools = flatMap(unique(wanted.map((pool) => familyOf(scenario, pool))), (family) => family);
  // A spread that adds fields makes new hidden classes at every call.
  return Object.assign({}, scenario, {
    pools,
    planning: scenario.planning && patched(scenario.planning, { alternatives: undefined }),
    report: undefined,
    savedResults: undefined,
    history: historyFor(scenario, pools),
  });
}

/** The scenario with this pool in place of the one with its id, or added to it. */
export const including = (scenario: Scenario, pool: Pool): Scenario =>
  poolsById(scenario.pools).get(pool.id) === pool
    ? scenario
    : poolsById(scenario.pools).has(pool.id)
      ? withPool(scenario, pool)
      : { ...scenario, pools: [...scenario.pools, pool] };
