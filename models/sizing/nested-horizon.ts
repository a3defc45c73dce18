/** Nested pools change each other's needs: more nodes load the pool below, and a fuller pool slows the nodes. */
import { flatMap, memoize, memoizeWeakly, required } from '../collections.ts';
import { fastestGrowthPct, grownPool } from '../demand/index.ts';
import {
  groupToAdd,
  poolBelow,
  poolIn,
  poolsById,
  poolsInside,
  type Estate,
  type EstatePool,
} from '../estate/index.ts';
import { countOf, type PoolInputs } from '../host/index.ts';
import { answerOf, fitsAsEntered, fleetOf } from '../limits/index.ts';
import type { Scenario } from '../scenario/index.ts';
import { poolInputs } from './nesting.ts';

function bottomOf(estate: Estate, pool: EstatePool): EstatePool {
  const below = poolBelow(estate, pool);
  return below ? bottomOf(estate, below) : pool;
}

/** These pools and all inside them, by depth, the innermost first. */
function tiersOn(estate: Estate, pools: EstatePool[]): EstatePool[][] {
  const inside = flatMap(pools, (pool) => poolsInside(estate, pool));
  return inside.length > 0 ? [...tiersOn(estate, inside), pools] : [pools];
}

const inEstate = (estate: Estate, { id }: EstatePool) => required(poolIn(estate, id), 'pool');

function withPools(estate: Estate, pools: EstatePool[]): Estate {
  const changed = poolsById(pools.filter((pool) => pool !== poolIn(estate, pool.id)));
  return changed.size > 0
    ? { ...estate, pools: estate.pools.map((each) => changed.get(each.id) ?? each) }
    : estate;
}

/** The pool as it stands in `later`, but with the hosts that it has before any is added. */
export const beforePurchase = (later: Estate, entered: EstatePool): PoolInputs => ({
  ...poolInputs(later, inEstate(later, entered)),
  hosts: entered.hosts,
});

function withHostsNeeded(later: Estate, entered: EstatePool, mayShrink: boolean): EstatePool {
  const [pool, inputs] = [inEstate(later, entered), beforePurchase(later, entered)];
  const [fleet, own] = [fleetOf(inputs), countOf(entered.hosts)];
  const needed = fitsAsEntered(inputs, fleet) ? own : (answerOf(inputs, fleet).hostsNeeded ?? own);
  const [wanted, has] = [Math.max(own, needed), countOf(pool.hosts)];
  if (wanted === has || (wanted < has && !mayShrink)) return pool;
  const extra = groupToAdd(entered);
  const hosts = entered.hosts.map((group) =>
    group === extra ? { ...group, count: group.count + wanted - own } : group,
  );
  return { ...pool, hosts };
}

/** Nodes that an overloaded pool slowed are taken back once it has its hosts. After that counts only rise, so that they settle. */
const SHRINKING_PASSES = 2;
const MOST_PASSES = 16;

/** A fuller pool takes no more than SMT's gain from its nodes, which is at most this factor. */
const MOST_SLOWDOWN = 2;

function fitsHoweverSlow(estate: Estate, pool: EstatePool): boolean {
  if (poolsInside(estate, pool).length > 0) return false;
  const inputs = poolInputs(estate, inEstate(estate, pool));
  const slowed = { ...inputs, load: MOST_SLOWDOWN * inputs.load };
  return fitsAsEntered(slowed, fleetOf(slowed));
}

interface Settled {
  estate: Estate;
  /** The ids of the pools whose need the others' purchases may change. */
  affected: Set<string>;
}

function settled(scenario: Scenario, estate: Estate, bottom: EstatePool, months: number): Settled {
  const all = tiersOn(estate, [bottom]);
  const grown = withPools(
    estate,
    all.flat().map((pool) => grownPool(scenario, pool, months)),
  );
  const tiers = all.map((tier) => tier.filter((pool) => !fitsHoweverSlow(grown, pool)));
  let later = grown;
  for (let pass = 0, before; pass < MOST_PASSES && later !== before; pass++) {
    before = later;
    for (const tier of tiers) {
      const current = later;
      later = withPools(
        current,
        tier.map((pool) => withHostsNeeded(current, pool, pass < SHRINKING_PASSES)),
      );
    }
  }
  return { estate: later, affected: new Set(later === estate ? [] : tiers.flat().map(({ id }) => id)) };
}

const keptSettled = memoizeWeakly((scenario: Scenario) =>
  memoizeWeakly((estate: Estate) =>
    memoize((bottom: EstatePool) => {
      const grows = tiersOn(estate, [bottom])
        .flat()
        .some((pool) => fastestGrowthPct(scenario, pool) > 0);
      const after = memoize((months: number) => settled(scenario, estate, bottom, months));
      return (months: number) => after(grows ? months : 0);
    }),
  ),
);

/** So many months on, with the hosts and nodes that a pool and all that it is nested with lack. */
export const settledAt = (scenario: Scenario, estate: Estate, pool: EstatePool, months: number): Settled =>
  keptSettled(scenario)(estate)(bottomOf(estate, pool))(months);
