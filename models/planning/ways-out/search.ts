import { keysOf, memoizeWeakly } from '../../collections.ts';
import {
  isNested,
  isHardware,
  plannedPool,
  poolIn,
  poolsInside,
  resolve,
  type EstatePool,
} from '../../estate/index.ts';
import { countOf } from '../../host/index.ts';
import { compareScores, ranked, type Score } from '../../rank.ts';
import type { Scenario } from '../../scenario/index.ts';
import type { Exposure } from '../../security/index.ts';
import { atBoundaries, pathsOf, reopened } from '../boundaries.ts';
import { choicesOf } from '../choices.ts';
import { poolsChangedBy, withEdit, withHostsAdded, withOnlyFamiliesOf } from '../edits.ts';
import { needOf } from '../need.ts';
import { addedCost } from '../purchase/cost.ts';
import { hostMovesOf } from '../purchase/host-moves.ts';
import { addNewerHosts, moreMemory, replaceHosts } from './hardware.ts';
import type { Lever, Step } from './lever.ts';
import { moveGroups } from './move.ts';
import { smallerNodes } from './nodes.ts';
import { isolateUntrusted, milderPolicy } from './policy.ts';
import { fewerVms, narrowerVms, rightSize } from './reshape.ts';

/** Among steps that save equally, the earlier lever wins. */
export const LEVERS = {
  'milder-policy': milderPolicy,
  'move-groups': moveGroups,
  'fewer-vms': fewerVms,
  'right-size': rightSize,
  'narrower-vms': narrowerVms,
  'smaller-nodes': smallerNodes,
  'add-memory': moreMemory,
  isolate: isolateUntrusted,
  'add-newer-hosts': addNewerHosts,
  'replace-hosts': replaceHosts,
} satisfies Record<string, Lever>;
export type LeverId = keyof typeof LEVERS;
export const LEVER_IDS = keysOf(LEVERS);

export const bringsNewCpus = (lever: LeverId): boolean =>
  lever === 'add-newer-hosts' || lever === 'replace-hosts';

export interface JudgedStep extends Step {
  lever: LeverId;
  /** As it is before the edit. */
  pool: EstatePool;
  /** The pools that the edit changes or makes, with the hosts that they then lack. This pool is the first. */
  results: EstatePool[];
  opens: Exposure[];
  /** The paths among `opens` that rule it out. */
  forbidden: Exposure[];
  /** Hosts to buy for the pool after this step; null if no number would do. */
  newHosts: number | null;
  score: Score;
}

function resultOf(before: Scenario, after: Scenario, pool: EstatePool, changedIds: string[]) {
  const old = resolve(before).plan;
  const made = resolve(after).plan.pools.filter(({ id }) => !poolIn(old, id));
  const ids = [...changedIds, ...made.map(({ id }) => id)];
  const lacking = ids.map((id) => needOf(after, id).extraHosts);
  const filled = ids.reduce((each, id, index) => withHostsAdded(each, id, lacking[index] ?? 0), after);
  const results = ids.map((id) => plannedPool(filled, id));
  if (lacking.includes(null)) return { results, newHosts: null, score: [null, null] };
  const moves = hostMovesOf(filled, old);
  // Virtual nodes are not bought, but fewer of them is still better.
  const hostsIn = (pools: EstatePool[]) => countOf(pools.flatMap(({ hosts }) => hosts));
  const newHosts = isHardware(pool)
    ? countOf(moves.buy)
    : hostsIn(results) - hostsIn(changedIds.map((id) => plannedPool(before, id)));
  const byCost = choicesOf(before).rankBy === 'cost' && isHardware(pool);
  return { results, newHosts, score: byCost ? [addedCost(filled, old, moves), newHosts] : [newHosts, 0] };
}

function judge(scenario: Scenario, pool: EstatePool, lever: LeverId): JudgedStep[] {
  const family = withOnlyFamiliesOf(scenario, [pool.id]);
  // A pool's policy also decides what is exposed in the pools that run on it.
  const affected = [pool, ...poolsInside(resolve(family).plan, pool)];
  return LEVERS[lever](lever === 'move-groups' ? scenario : family, pool).map((step) => {
    const changedIds = poolsChangedBy(step.edit);
    const before = changedIds.length > 1 ? withOnlyFamiliesOf(scenario, changedIds) : family;
    const after = withEdit(before, step.edit);
    const opens = [
      ...affected.flatMap(({ id }) => reopened(pathsOf(family, id), pathsOf(after, id))),
      ...(step.opensElsewhere ?? []),
    ];
    const { mayNotReopen, isolate } = choicesOf(scenario);
    // New CPUs have flaws whose fix a platform may not confirm. That is stated, or no refresh could ever be offered.
    const barring = bringsNewCpus(lever) ? opens.filter(({ status }) => status !== 'unconfirmed') : opens;
    const forbidden = [
      ...atBoundaries(barring, mayNotReopen),
      ...atBoundaries(step.opensAmongTrusted ?? [], isolate),
    ];
    return { ...step, lever, pool, opens, forbidden, ...resultOf(before, after, pool, changedIds) };
  });
}

/** Finds the steps worth taking. One search asks about the same pool once for every option, so answers are kept. */
export function stepFinder() {
  const known = memoizeWeakly<EstatePool, Map<LeverId, JudgedStep[]>>(() => new Map());

  function stepsOf(scenario: Scenario, pool: EstatePool, lever: LeverId): JudgedStep[] {
    if (lever === 'move-groups' || isNested(resolve(scenario).plan, pool))
      return judge(scenario, pool, lever);
    const steps = known(pool).get(lever) ?? judge(scenario, pool, lever);
    known(pool).set(lever, steps);
    return steps;
  }

  /** Best first. A step must beat buying more of the same, except that replacing is a choice of its own. */
  return function worthwhile(scenario: Scenario, pool: EstatePool, levers: readonly LeverId[]): JudgedStep[] {
    const steps = levers.flatMap((lever) => stepsOf(scenario, pool, lever));
    if (steps.length === 0) return [];
    const family = withOnlyFamiliesOf(scenario, [pool.id]);
    const buying = resultOf(family, family, pool, [pool.id]);
    const isBetter = (step: JudgedStep) =>
      step.newHosts !== null &&
      (step.lever === 'replace-hosts' ||
        step.newHosts < (buying.newHosts ?? Infinity) ||
        compareScores(step.score, buying.score) < 0);
    return ranked(steps.filter(isBetter), (step) => step.score);
  };
}
