import { HT_POLICIES, PLATFORMS, type HtPolicy } from '../../catalog/index.ts';
import { isNested, resolve, type EstatePool } from '../../estate/index.ts';
import { countOf } from '../../host/index.ts';
import { fleetOf, resized } from '../../limits/index.ts';
import type { Scenario } from '../../scenario/index.ts';
import { pathsOf, reopened } from '../boundaries.ts';
import { withHostsAdded, withTrustedApart, type Part } from '../edits.ts';
import { needOf, plannedInputs } from '../need.ts';
import type { Lever } from './lever.ts';

/** The strictest first. */
const milderThan = ({ htPolicy, platform }: EstatePool): HtPolicy[] =>
  HT_POLICIES.slice(0, HT_POLICIES.indexOf(htPolicy))
    .filter((milder) => !(milder === 'same-vm' && PLATFORMS[platform].lacksCoreScheduler))
    .toReversed();

export const milderPolicy: Lever = (_, pool) =>
  milderThan(pool).map((htPolicy) => ({ edit: { kind: 'milder-policy', poolId: pool.id, htPolicy } }));

/** The hosts that leave when a pool is cut down to what it needs, or the `most` largest of them. */
function hostsToSpare(scenario: Scenario, poolId: string, most = Infinity): Part[] {
  const fleet = fleetOf(plannedInputs(scenario, poolId));
  const kept = resized(fleet, Math.min(countOf(fleet), needOf(scenario, poolId).hostsNeeded ?? Infinity));
  const spare = fleet
    .map(({ host, count }) => ({ host, count: count - countOf(kept.filter((batch) => batch.host === host)) }))
    .filter(({ count }) => count > 0);
  return (countOf(spare) > most ? resized(spare, most) : spare).map(({ host, count }) => ({
    id: host.group.id,
    count,
  }));
}

/** Only the untrusted groups pay for the policy. The required boundaries do not apply among trusted ones. */
export const isolateUntrusted: Lever = (scenario, pool) => {
  const trusted = countOf(pool.vms.filter((group) => group.trusted));
  if (trusted === 0 || trusted === countOf(pool.vms) || isNested(resolve(scenario).plan, pool)) return [];
  return milderThan(pool).flatMap((htPolicy) => {
    const editWith = (hosts: Part[]) => ({ kind: 'isolate' as const, poolId: pool.id, htPolicy, hosts });
    const emptied = withTrustedApart(scenario, editWith([])).scenario;
    const apart = withTrustedApart(scenario, editWith(hostsToSpare(emptied, pool.id)));
    const { hostsNeeded } = needOf(apart.scenario, apart.trustedId);
    if (hostsNeeded === null) return [];
    const filled = withHostsAdded(
      apart.scenario,
      apart.trustedId,
      needOf(apart.scenario, apart.trustedId).extraHosts ?? 0,
    );
    return {
      edit: editWith(hostsToSpare(emptied, pool.id, hostsNeeded)),
      opensAmongTrusted: reopened(pathsOf(scenario, pool.id), pathsOf(filled, apart.trustedId)),
    };
  });
};
