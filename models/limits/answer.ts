import { memoize, recordOf, unique } from '../collections.ts';
import { countOf, type PoolInputs } from '../host/index.ts';
import { firstPassing } from '../math.ts';
import { ranked } from '../rank.ts';
import { BOUNDS } from '../scenario/index.ts';
import { limitChecks, type Checks } from './checks.ts';
import { byCpu, byMemory, fleetOf, hostToAdd, inOrder, type Fleet } from './fleet.ts';
import { guessAtDensity, guessFor } from './guess.ts';
import { evenOverZones, fewestEven, fewestUpTo, lastFailingBelow } from './search.ts';
import { LIMITS, LIMIT_RULES, densityOf, densityUnder, type Limit } from './table.ts';

export interface Answer {
  fits: boolean;
  hostsNeeded: number | null;
  /** For the shape of the hosts that are added. */
  vmsPerHost: number;
}

export interface BoundAnswer extends Answer {
  limitedBy: Limit;
  /** That limit would hold on fewer hosts if no zone were lost. */
  bindsWithZoneOut: boolean;
}

export interface Requirement extends BoundAnswer {
  /** Hosts that each limit would need alone, spares included. */
  hostsByLimit: Record<Limit, number | null>;
}

const hasFlag = (limit: Limit, flag: 'followsLoad' | 'isPartOfPlacement') => flag in LIMIT_RULES[limit];

/** Those that follow the load come last, as they cost the most to find. */
const DECIDING = ranked(
  LIMITS.filter((limit) => !hasFlag(limit, 'isPartOfPlacement')),
  (limit) => [Number(hasFlag(limit, 'followsLoad')), Number(LIMIT_RULES[limit].scope === 'host')],
);

/** With a new host for every VM, more change nothing, unless hosts are unlike, hold data or are lost by the zone. */
function mostHosts({ limits, spareHosts, vms, storage, zoneLoss }: PoolInputs, entered: Fleet): number {
  const further = entered.length > 1 || storage || zoneLoss ? BOUNDS.hostCount.max : 0;
  return Math.max(limits.minHosts, countOf(entered) + spareHosts + 1 + countOf(vms) + further);
}

const allHold = (holds: Checks) => (hosts: number) => DECIDING.every((limit) => holds(limit, hosts));

/** The same as the answer's `fits`, without the search for hosts. */
export const fitsAsEntered = (inputs: PoolInputs, entered: Fleet): boolean =>
  allHold(limitChecks(inputs, entered))(countOf(entered));

/** The first limit of the table that the hosts as entered break. */
export function brokenLimit(inputs: PoolInputs, entered: Fleet): Limit | null {
  const holds = limitChecks(inputs, entered);
  return LIMITS.find((limit) => !holds(limit, countOf(entered))) ?? null;
}

/** The fewest hosts at which every limit holds in every failure that the pool must survive. */
export function answerOf(inputs: PoolInputs, entered: Fleet, holds = limitChecks(inputs, entered)): Answer {
  // Finding a host's density settles ready time for every count below it, which the search would solve one by one.
  for (const { host } of entered) densityOf(host);
  const vmsPerHost = densityOf(hostToAdd(entered));
  const fewest = fewestEven(
    inputs,
    allHold(holds),
    countOf(entered),
    mostHosts(inputs, entered),
    guessFor(inputs, entered),
  );
  const fits = fewest !== null && fewest <= countOf(entered);
  return { fits, hostsNeeded: fewest, vmsPerHost };
}

/** For the end of a range. It spares the test of the hosts as entered, which only a verdict or a zone needs. */
export function endOfRangeOf(inputs: PoolInputs, entered: Fleet, holds: Checks): Omit<Answer, 'fits'> {
  if (inputs.zoneLoss) return answerOf(inputs, entered, holds);
  const guess = Math.ceil(guessFor(inputs, entered));
  return {
    hostsNeeded: firstPassing(allHold(holds), inputs.spareHosts + 1, mostHosts(inputs, entered), guess),
    vmsPerHost: densityOf(hostToAdd(entered)),
  };
}

function bound(inputs: PoolInputs, entered: Fleet, holds: Checks) {
  const answer = answerOf(inputs, entered, holds);
  const fewest = answer.hostsNeeded;
  const lastFailing =
    fewest === null ? mostHosts(inputs, entered) : lastFailingBelow(inputs, allHold(holds), fewest);
  const failing =
    lastFailing > inputs.spareHosts ? LIMITS.filter((limit) => !holds(limit, lastFailing)) : LIMITS;
  // Among limits that ask for equally many hosts, the one that allows the lowest density is the tighter.
  const densityUnderOwn = memoize((limit: Limit) => densityUnder(limit, hostToAdd(entered)));
  const [tightest = 'min-hosts'] = ranked(failing, (limit) => [densityUnderOwn(limit)]);
  const isEmpty = countOf(inputs.vms) === 0 && answer.fits && tightest !== 'storage';
  const limitedBy = isEmpty ? 'min-hosts' : tightest;
  const bindsWithZoneOut =
    inputs.zoneLoss !== null && limitChecks({ ...inputs, zoneLoss: null }, entered)(limitedBy, lastFailing);
  return { answer: { limitedBy, bindsWithZoneOut, ...answer }, lastFailing, densityUnderOwn };
}

/** Where no number of the shape to add would do: the pool's largest by CPU or by memory, if that would. */
export function otherShapeOf(inputs: PoolInputs, entered: Fleet) {
  const added = hostToAdd(entered).group;
  const largest = [byCpu, byMemory].flatMap((order) => inOrder(entered, order)[0]?.host.group ?? []);
  for (const instead of unique(largest).filter((group) => group !== added)) {
    const other = { ...inputs, extraHostGroup: instead.id };
    const { hostsNeeded } = answerOf(other, fleetOf(other));
    if (hostsNeeded !== null) return { added, instead, extraHosts: hostsNeeded - countOf(entered) };
  }
  return null;
}

/** The answer, and the limit that breaks on one host fewer. */
export const boundAnswerOf = (
  inputs: PoolInputs,
  entered: Fleet,
  holds = limitChecks(inputs, entered),
): BoundAnswer => bound(inputs, entered, holds).answer;

/** The answer, and the hosts that each of these limits would need alone, spares included. */
export function answerWithLimits<Alone extends Limit>(
  limits: readonly Alone[],
  inputs: PoolInputs,
  entered: Fleet,
  holds = limitChecks(inputs, entered),
): BoundAnswer & { hostsByLimit: Record<Alone, number | null> } {
  const { answer, lastFailing, densityUnderOwn } = bound(inputs, entered, holds);
  // Unlike hosts share the load differently while memory is short, so each limit is judged from the last count that fails.
  const hostsByLimit = recordOf(limits, (limit) => {
    if (lastFailing <= inputs.spareHosts || !holds(limit, lastFailing)) return answer.hostsNeeded;
    const density = densityUnderOwn(limit === 'placement' ? 'memory' : limit);
    const fewest = fewestUpTo(
      inputs,
      (hosts) => holds(limit, hosts),
      lastFailing,
      guessAtDensity(inputs, density),
    );
    return evenOverZones(inputs, entered, fewest);
  });
  return { hostsByLimit, ...answer };
}

/** The answer, and what each limit has to do with it. */
export const requirementOf = (inputs: PoolInputs, entered: Fleet, holds?: Checks): Requirement =>
  answerWithLimits(LIMITS, inputs, entered, holds);
