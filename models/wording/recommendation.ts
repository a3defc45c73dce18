import { groupBy, unique } from '../collections.ts';
import { GENERATIONS } from '../catalog/index.ts';
import { mergeTargetOf } from '../estate/index.ts';
import { countOf } from '../host/index.ts';
import { sumBy } from '../math.ts';
import type { HostMoves } from '../planning/index.ts';
import { ranked } from '../rank.ts';
import type { Scenario } from '../scenario/index.ts';
import type { PoolSizing, Verdict } from '../sizing/index.ts';
import { capitalized, counted, fixed, list } from './format.ts';
import { tightestOf } from './limit-bars.ts';
import { purchaseSentence } from './purchase.ts';
import { limitName, namesOf, wordsOf } from './words.ts';

const MOST_POOLS_NAMED = 3;

const names = (pools: PoolSizing[]) => namesOf(pools.map(({ name }) => name));
const hostWord = ([first, ...others]: PoolSizing[]) =>
  first && others.length === 0 ? wordsOf(first.plan.platform).host : 'host';

const isGrowing = ({ horizon }: PoolSizing): boolean => horizon.grows;

const limitOf = ({ horizon, plan }: PoolSizing) => limitName(horizon.limitedBy, plan.platform);
const siteClause = (pools: PoolSizing[]) =>
  pools.every(({ horizon }) => horizon.bindsWithZoneOut) ? ' with a site out' : '';

/** Of the pools that decide, the weightiest first. */
function limitSentence(pools: PoolSizing[]): string {
  const [first, second] = [...groupBy(pools, limitOf)];
  const growing = pools.find(isGrowing);
  if (!first) return '';
  const [limit, where] = first;
  if (second)
    return `${capitalized(limit)} is the limit in ${names(where)}${siteClause(where)}, and ${second[0]} in ${names(second[1])}${siteClause(second[1])}.`;
  return `${capitalized(limit)} is the limit${growing ? ` in year ${growing.horizon.years}` : ''}${siteClause(where)}.`;
}

function hopelessSentence(pools: PoolSizing[]): string {
  const [limit, ...others] = unique(pools.map(limitOf));
  const subject = `${names(pools)} cannot fit on any number of ${pools.length > 1 ? 'their' : 'its'} ${hostWord(pools)}s`;
  return others.length > 0 ? `${subject}.` : `${subject}, because of ${limit}${siteClause(pools)}.`;
}

/** Such as "Buy 4 hosts: 3 for C and 1 for A." */
function buyingSentence(
  buyers: PoolSizing[],
  bought: (pool: PoolSizing) => number,
  moves: HostMoves,
): string {
  const sentence = purchaseSentence(moves);
  const plain = `Buy ${counted(countOf(moves.buy), 'host')}`;
  if (sentence !== `${plain}.`) return sentence;
  if (buyers.length === 1) return `${plain} for ${names(buyers)}.`;
  return buyers.length > MOST_POOLS_NAMED
    ? `${plain} for ${counted(buyers.length, 'pool')}.`
    : `${plain}: ${namesOf(buyers.map((pool) => `${fixed(bought(pool))} for ${pool.name}`))}.`;
}

function fittingSentence(pools: PoolSizing[], isRest: boolean): string {
  const [only, ...others] = pools;
  if (!only || others.length > 0)
    return `${isRest ? `The other ${pools.length} pools` : pools.length === 2 ? 'Both pools' : `All ${fixed(pools.length)} pools`} fit, with no host to buy.`;
  const leftOver = only.plan.hosts - (only.horizon.hostsNeeded ?? 0);
  const host = hostWord(pools);
  return `${names(pools)} fits, with ${leftOver > 0 ? counted(leftOver, host) : `no ${host}`} left over.`;
}

function tightestSentence(pools: PoolSizing[]): string {
  const [fullest] = ranked(pools, ({ bought }) => [-(tightestOf(bought?.takenPct)?.takenPct ?? 0)]);
  const tightest = tightestOf(fullest?.bought?.takenPct);
  if (!fullest || !tightest) return pools.length === 1 ? limitSentence(pools) : '';
  const { horizon, plan } = fullest;
  const when = isGrowing(fullest) ? ` in year ${horizon.years}` : '';
  if (pools.length === 1) {
    // With hosts left over, what would decide on fewer need not be what the bars show as fullest.
    const deciding = tightestOf(fullest.bought?.takenPct, horizon.limitedBy);
    return plan.hosts > (horizon.hostsNeeded ?? 0) && deciding?.limit !== tightest.limit
      ? `${capitalized(limitName(tightest.limit, plan.platform))} is nearest its limit${when}.`
      : limitSentence(pools);
  }
  return `${names([fullest])} is nearest its limit${when}, on ${limitName(tightest.limit, fullest.plan.platform)}.`;
}

/** For pools that can fit. Null if no host is bought, changed or added. */
function actionSentences(pools: PoolSizing[], moves: HostMoves): string[] | null {
  const lots = groupBy(moves.buy, ({ poolId }) => poolId);
  const bought = ({ id }: PoolSizing) => countOf(lots.get(id) ?? []);
  const buyers = ranked(
    pools.filter((pool) => bought(pool) > 0),
    (pool) => [-bought(pool)],
  );
  const nested = pools.filter(({ isVirtual, horizon }) => isVirtual && horizon.extraHosts);
  const nodes = nested.map(
    (pool) => `${counted(pool.horizon.extraHosts ?? 0, `virtual ${hostWord([pool])}`)} to ${pool.name}`,
  );
  const adding = nodes.length > 0 ? `Add ${namesOf(nodes)}.` : '';
  if (buyers.length > 0) return [buyingSentence(buyers, bought, moves), adding, limitSentence(buyers)];
  const changesHosts = purchaseSentence(moves) !== purchaseSentence({ buy: [], keep: [], retire: [] });
  if (changesHosts)
    return [purchaseSentence(moves).replace(/\.$/, ', and buy none.'), adding, tightestSentence(pools)];
  return adding ? [adding, limitSentence(nested)] : null;
}

function mergedSentence(scenario: Scenario, pools: PoolSizing[], { retire }: HostMoves): string {
  const targets = unique(pools.flatMap(({ id }) => mergeTargetOf(scenario, id)?.name ?? []));
  const [verb, own] = pools.length > 1 ? ['are', 'their'] : ['is', 'its'];
  const retired = countOf(retire);
  const fate = retired > 0 ? ` Retire ${own} ${counted(retired, 'host')}.` : '';
  return `${names(pools)} ${verb} merged into ${namesOf(targets)}.${fate}`;
}

/** What an architect would say aloud. A pool that cannot fit is named, and does not blank the answer for the rest. */
export function recommendation(
  scenario: Scenario,
  pools: PoolSizing[],
  verdict: Verdict,
  moves: HostMoves,
): string {
  if (pools.length === 0) return 'There is no pool to size yet.';
  const planned = pools.filter(({ plan }) => !plan.isAbsent);
  if (planned.length === 0) return mergedSentence(scenario, pools, moves);
  const hopeless = planned.filter(({ horizon }) => horizon.hostsNeeded === null);
  const stopped = unique(
    verdict.findings.flatMap(({ finding, pool }) => (finding.severity === 'stop' ? pool.name : [])),
  );
  const obstacle =
    hopeless.length > 0
      ? hopelessSentence(hopeless)
      : stopped.length > 0 &&
        `The plan cannot go ahead as it stands${planned.length > 1 ? ` in ${namesOf(stopped)}` : ''}.`;
  const fitting = planned.filter(({ horizon }) => horizon.hostsNeeded !== null);
  const isOnlyStopped = obstacle && hopeless.length === 0;
  const fits = isOnlyStopped
    ? ['It lacks no hosts.']
    : fitting.length > 0
      ? [fittingSentence(fitting, hopeless.length > 0), tightestSentence(fitting)]
      : [];
  return [obstacle, ...(actionSentences(fitting, moves) ?? fits)].filter(Boolean).join(' ');
}

/** Never blames the plan for what is missing today, or for growth. */
export function causeSentence(sizings: PoolSizing[], moves: HostMoves): string | null {
  const pools = sizings.filter(({ isVirtual, horizon }) => !isVirtual && horizon.hostsNeeded !== null);
  const total = countOf(moves.buy);
  const short = pools.filter(({ shortfallToday }) => shortfallToday !== 0);
  const today = Math.min(
    total,
    sumBy(pools, ({ shortfallToday, extraHosts }) => Math.min(shortfallToday ?? 0, extraHosts ?? 0)),
  );
  const laterIn = (some: PoolSizing[]) =>
    sumBy(some, ({ horizon, extraHosts }) => Math.max(0, (horizon.extraHosts ?? 0) - (extraHosts ?? 0)));
  const growth = Math.min(total - today, laterIn(pools.filter(isGrowing)));
  // Without growth, only the nodes that the pools inside lack can add to a pool's need.
  const nodes = Math.min(total - today - growth, laterIn(pools.filter((pool) => !isGrowing(pool))));
  const plan = total - today - growth - nodes;
  const are = (count: number) => `${fixed(count)} ${count === 1 ? 'is' : 'are'}`;
  if (today + growth === 0)
    return short.length > 0 && total === 0
      ? `${names(short)} ${short.length > 1 ? 'do' : 'does'} not fit today, and the plan ends that.`
      : null;
  const all = total === 1 ? 'The host is' : total === 2 ? 'Both are' : `All ${fixed(total)} are`;
  if (today === total) return `${all} needed today already.`;
  if (growth === total) {
    const month = Math.min(...pools.map(({ horizon }) => horizon.runsOutMonth ?? Infinity));
    return `${all} for growth${month > 0 && month < Infinity ? `, from month ${month}` : ''}.`;
  }
  const parts = [
    today > 0 && `${are(today)} needed today already`,
    plan > 0 && `${are(plan)} for the plan`,
    nodes > 0 && `${are(nodes)} for the added nodes`,
    growth > 0 && `${are(growth)} for growth`,
  ].filter((part) => typeof part === 'string');
  return `Of the ${fixed(total)} hosts, ${list(parts)}.`;
}

/** What speaks against the purchase itself, which must not wait behind a badge. */
export function doubtSentences(pools: PoolSizing[]): string[] {
  const provisional = pools.filter(
    ({ findings, shortfallToday, horizon }) =>
      shortfallToday && horizon.extraHosts && findings.some(({ code }) => code === 'provisional'),
  );
  const unsold = unique(
    pools.flatMap(({ findings }) =>
      findings.flatMap((each) => (each.code === 'cpu-not-sold' ? GENERATIONS[each.generation].name : [])),
    ),
  );
  return [
    provisional.length > 0 &&
      `The export of ${names(provisional)} is incomplete, so today’s shortage may not be real.`,
    unsold.length > 0 &&
      `${unsold.length > 2 ? 'Some of these' : list(unsold)} CPUs are taken to be no longer sold.`,
  ].filter((sentence) => typeof sentence === 'string');
}
