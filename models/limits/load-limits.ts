import { groupBy, memoize, required } from '../collections.ts';
import { countOf, inGroup, inWaitingHours, underInputs } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import { fluidSpread, spreadOver, vmsWithRoom, type LoadedBatch } from './balance.ts';
import { byCpu, inOrder, inputsOn, withVms, type Fleet } from './fleet.ts';
import { perHost, perMix, perProcessors } from './kept.ts';
import { partsForLargerHosts, withGuests, type Part } from './larger-hosts.ts';
import { CPU_RULE, keeps, type LoadRule } from './load-rules.ts';
import { takesEveryWidth } from './resources.ts';
import { hasPlacesWithRoom } from './roomy-places.ts';
import { hasPlaces, largeGuestsOn } from './whole-places.ts';
import { balanced } from './whole-spread.ts';
import { unevenLoad } from './whole-vms.ts';

// A VM that is added can only make each test in this file harder. That is why more VMs never need fewer hosts.

const MOST_HALVINGS = 60;

/** The batches with the same processors, as one. */
function kindsOf(running: LoadedBatch[]): LoadedBatch[] {
  if (running.length === 1 || (running.length === 2 && running[0]?.host.mix !== running[1]?.host.mix))
    return running;
  return [...groupBy(running, ({ host }) => host.mix).values()].map((batches) => {
    const count = countOf(batches);
    return {
      host: required(batches[0], 'batch').host,
      count,
      vms: sumBy(batches, (batch) => batch.count * batch.vms) / count,
      mostVms: Math.max(...batches.map(({ mostVms }) => mostVms)),
    };
  });
}

/** With VMs taken as a fluid, the hosts can share them so that each keeps the limit. */
function hasShares(rule: LoadRule, running: LoadedBatch[], kinds: LoadedBatch[], vmCount: number): boolean {
  if (running.every(({ host, vms }) => keeps(rule, host, vms))) return true;
  for (let round = 0; round < MOST_HALVINGS && running.length > 1; round++) {
    let [surePlaces, mostPlaces] = [0, 0];
    for (const { host, count, mostVms } of running) {
      const { keptAt, brokenAt } = rule.known(host);
      surePlaces += count * Math.min(mostVms, keptAt);
      mostPlaces += count * Math.min(mostVms, brokenAt);
    }
    if (surePlaces >= vmCount * (1 - SLACK)) return true;
    if (mostPlaces < vmCount * (1 - SLACK)) return false;
    for (const { host, mostVms } of kinds) {
      const { keptAt, brokenAt } = rule.known(host);
      keeps(rule, host, Math.min(mostVms, 2 * keptAt + 1, (keptAt + brokenAt) / 2));
    }
  }
  return false;
}

function carries(rule: LoadRule, running: LoadedBatch[], kinds = kindsOf(running)): boolean {
  const vmCount = running[0]?.host.vmCount ?? 0;
  return vmCount === 0 || (hasShares(rule, running, kinds, vmCount) && hasPlaces(rule, kinds));
}

/** With memory and the like no fuller than this, whole VMs can be shared out about as a fluid is. */
const ROOMY_SHARE = 0.8;

function takesItsShareWhole(rule: LoadRule, batch: LoadedBatch): boolean {
  const { fullest } = unevenLoad(batch);
  return (
    takesEveryWidth(batch.host) &&
    fullest <= ROOMY_SHARE * vmsWithRoom(batch.host) &&
    keeps(rule, batch.host, fullest)
  );
}

function isFigureWithin(rule: LoadRule, fleet: Fleet): boolean {
  if (fluidSpread(fleet).every((batch) => takesItsShareWhole(rule, batch))) return true;
  const running = balanced(fleet);
  return (
    running.every((batch) => !batch.byGuest && keeps(rule, batch.host, unevenLoad(batch).fullest)) ||
    rule.shareOfPool(running, inputsOn(fleet).limits) <= 1 + SLACK
  );
}

const withOnlyGuests = perProcessors((host) =>
  memoize((indices: string) =>
    withVms(
      { ...host.inputs, history: null },
      withGuests(host)(indices).guests.map(({ group }) => group),
    ),
  ),
);

/** Large VMs that make less of the load, and load no host unevenly, wait less alone than among the rest. */
const MINOR_SHARE = 0.5;

/** Small VMs fill the emptier hosts and lower the pool's mean ready time, but do not help the large ones that wait. */
function isFigureOfLargeWithin(rule: LoadRule, fleet: Fleet): boolean {
  const large = largeGuestsOn(fleet);
  if (large.length === 0) return true;
  const first = required(inOrder(fleet, byCpu)[0], 'batch').host;
  if (large.length === first.guests.length) return true;
  const share = sumBy(large, (index) => first.mix.shares[index]?.share ?? 0);
  if (share < MINOR_SHARE && fluidSpread(fleet).every((batch) => unevenLoad(batch).step === 0)) return true;
  return isFigureWithin(rule, withOnlyGuests(first)(large.join())(fleet));
}

/** VMs on the smaller hosts would lower the pool's mean ready time, but do not help those that only the larger can run. */
function carriesPart(rule: LoadRule, { hosts, guests }: Part): boolean {
  const spread = spreadOver(
    hosts.map(({ host, count }) => ({ host: withGuests(host)(guests), count })),
    () => Infinity,
  );
  const kinds = kindsOf(spread);
  if (!carries(rule, spread, kinds)) return false;
  if (rule === CPU_RULE || kinds.every((kind) => keeps(rule, kind.host, unevenLoad(kind).fullest)))
    return true;
  return isFigureWithin(
    rule,
    withOnlyGuests(required(inOrder(hosts, byCpu)[0], 'batch').host)(guests)(hosts),
  );
}

/** The VMs can be placed so that every host keeps the limit. */
function hasRoomWithin(rule: LoadRule, fleet: Fleet): boolean {
  const spread = fluidSpread(fleet);
  const kinds = kindsOf(spread);
  return (
    carries(rule, spread, kinds) &&
    partsForLargerHosts(rule, fleet).every((part) => carriesPart(rule, part)) &&
    (fleet.length === 1 || hasPlacesWithRoom(rule, fleet, kinds))
  );
}

const waitingMixOf = perMix(inWaitingHours);
const waitingKindOf = perProcessors((host) => underInputs(host.inputs)(waitingMixOf(host)));
const waitingHostOf = perHost((host) => inGroup(waitingKindOf(host), host.group));

/** Hosts that keep the ready limit with this many times their VMs keep it in any hours that cost as much. */
const CLEAR_BY = 1.25;

/** Equal utilization does not mean equal waiting, so the pool's mix alone could miss the hours that wait most. */
function hasSharesWhenWaiting(rule: LoadRule, fleet: Fleet): boolean {
  if (!inputsOn(fleet).history || fleet.every(({ host }) => waitingMixOf(host).mix === host.mix)) return true;
  if (fluidSpread(fleet).every(({ host, vms }) => keeps(rule, host, CLEAR_BY * vms))) return true;
  const spread = fluidSpread(fleet.map(({ host, count }) => ({ host: waitingHostOf(host), count })));
  return hasShares(rule, spread, kindsOf(spread), spread[0]?.host.vmCount ?? 0);
}

/** There is room for the VMs, and the pool's own figure is within the limit. */
export const loadHolds = (rule: LoadRule, fleet: Fleet): boolean =>
  hasRoomWithin(rule, fleet) &&
  isFigureWithin(rule, fleet) &&
  (rule === CPU_RULE || (isFigureOfLargeWithin(rule, fleet) && hasSharesWhenWaiting(rule, fleet)));
