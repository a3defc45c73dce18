import { PLATFORMS } from '../../catalog/index.ts';
import { memoize } from '../../collections.ts';
import {
  isNested,
  moveVms,
  planRef,
  plannedPool,
  resolve,
  type EstatePool,
  type PlacedVms,
} from '../../estate/index.ts';
import { countOf, type PoolInputs } from '../../host/index.ts';
import { firstPassing } from '../../math.ts';
import { ranked } from '../../rank.ts';
import type { Scenario, VmGroup } from '../../scenario/index.ts';
import type { Exposure } from '../../security/index.ts';
import { atBoundaries, pathsOf, pathsOfInputs, reopened } from '../boundaries.ts';
import { choicesOf } from '../choices.ts';
import { withOnlyFamiliesOf, type Part } from '../edits.ts';
import { limitOf, needOf, plannedInputs } from '../need.ts';
import type { Lever, Step } from './lever.ts';
import { busyPct, stuckGroups } from './reshape.ts';

const MOST_DESTINATIONS = 3;
const MOST_GROUPS = 4;

function guestKindOf({ platform }: EstatePool): string {
  const { system, isHypervisor, schedulesByRequests } = PLATFORMS[platform];
  return [system, isHypervisor, schedulesByRequests].join();
}

/** Pools that run the same kind of guest without conversion and fit as planned, the roomiest first. */
function destinationsFor(scenario: Scenario, pool: EstatePool): EstatePool[] {
  const { plan } = resolve(scenario);
  const others = plan.pools.filter(
    (other) =>
      other.id !== pool.id &&
      guestKindOf(other) === guestKindOf(pool) &&
      !isNested(plan, other) &&
      needOf(scenario, other.id).fits,
  );
  const hostsFree = (other: EstatePool) =>
    countOf(other.hosts) - (needOf(scenario, other.id).hostsNeeded ?? 0);
  const isBarred = (other: EstatePool) => {
    const opens = reopened(pathsOf(scenario, pool.id), pathsOf(scenario, other.id));
    // What is open inside a VM goes by its own guest settings, which move with it.
    return atBoundaries(opens, choicesOf(scenario).mayNotReopen).some(
      ({ boundary }) => boundary !== 'inside-vm',
    );
  };
  const roomiestFirst = ranked(others, (other) => [-hostsFree(other)]);
  const best: EstatePool[] = [];
  for (const other of roomiestFirst) {
    if (best.length < MOST_DESTINATIONS && !isBarred(other)) best.push(other);
  }
  // With nowhere to go, the roomiest is still tried, so that the user learns what rules it out.
  return best.length > 0 ? best : roomiestFirst.slice(0, 1);
}

/** Moves the fewest VMs of the group that save the most hosts, as far as the destination still fits. */
function moveGroup(scenario: Scenario, fromId: string, toId: string, group: VmGroup) {
  const moving = memoize((count: number) => moveVms(scenario, planRef(fromId, 'vms', group.id), toId, count));
  const overflow = firstPassing((count) => !needOf(moving(count), toId).fits, 1, group.count, group.count);
  const most = overflow === null ? group.count : overflow - 1;
  if (most === 0) return null;

  const lacking = (count: number) => needOf(moving(count), fromId).extraHosts ?? Infinity;
  const least = lacking(most);
  const isFinal = least === 0 || most < group.count;
  const count = isFinal ? (firstPassing((moved) => lacking(moved) <= least, 1, most, most) ?? most) : most;
  const moved = moving(count);
  const alone = (inputs: PoolInputs, isKept: (each: VmGroup) => boolean) =>
    pathsOfInputs({ ...inputs, vms: inputs.vms.filter(isKept) });
  const residents = new Set(plannedPool(scenario, toId).vms.map(({ id }) => id));
  const opens = [
    ...reopened(
      alone(plannedInputs(scenario, fromId), ({ id }) => id === group.id),
      alone(plannedInputs(moved, toId), ({ id }) => !residents.has(id)),
    ),
    ...reopened(pathsOf(scenario, toId), pathsOf(moved, toId)),
  ];
  const part: Part = count < group.count ? { id: group.id, count } : { id: group.id };
  return { scenario: moved, part, opens };
}

/** Each step moves one more group than the one before. */
function movesTo(start: Scenario, poolId: string, toPoolId: string, groups: VmGroup[]): Step[] {
  const steps: Step[] = [];
  const moved: Part[] = [];
  const opens: Exposure[] = [];
  let scenario = withOnlyFamiliesOf(start, [poolId, toPoolId]);
  for (const group of groups) {
    const move = needOf(scenario, poolId).fits ? null : moveGroup(scenario, poolId, toPoolId, group);
    if (!move) continue;
    steps.push({
      edit: { kind: 'move-groups', poolId, toPoolId, groups: [...moved, move.part] },
      opensElsewhere: [...opens, ...move.opens],
    });
    if (atBoundaries(move.opens, choicesOf(start).mayNotReopen).length > 0) continue;
    moved.push(move.part);
    opens.push(...move.opens);
    scenario = move.scenario;
  }
  return steps;
}

export const moveGroups: Lever = (scenario, pool) => {
  const destinations = destinationsFor(scenario, pool);
  if (destinations.length === 0) return [];
  const stuck = stuckGroups(scenario, pool.id);
  const byMemory = limitOf(scenario, pool.id) === 'memory';
  const weight = (group: PlacedVms) =>
    group.count * (byMemory ? group.memoryGiB : group.vcpus * busyPct(group));
  const groups = ranked(
    pool.vms.filter((group) => group.count > 0),
    (group) => [Number(!stuck.some(({ id }) => id === group.id)), -weight(group)],
  ).slice(0, MOST_GROUPS);
  return destinations.flatMap((to) => movesTo(scenario, pool.id, to.id, groups));
};
