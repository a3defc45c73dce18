import { PLATFORMS } from '../catalog/platforms.ts';
import { required } from '../collections.ts';
import type { Limit } from '../engine/limits.ts';
import { setupOf } from '../engine/nesting.ts';
import { countOf } from '../engine/setup.ts';
import { firstPassing } from '../math.ts';
import { BOUNDS } from '../scenario/bounds.ts';
import { sideOf } from '../scenario/sides.ts';
import type { Pool, Scenario, SideName, VmGroup } from '../scenario/types.ts';
import { limitOfSetup, needOfSetup } from './need.ts';
import { ranked } from './rank.ts';

export type Shape = NonNullable<Pool['headroomShape']>;

const SMALL_VM: Shape = { workload: 'general', vcpus: 2, memoryGiB: 8, utilizationPct: 20 };

const commonestGroup = (pool: Pool): VmGroup | undefined => ranked(pool.vms, (group) => [-group.count])[0];

export function shapeOfGroup({ workload, vcpus, memoryGiB, utilizationPct, users }: VmGroup): Shape {
  return { workload, vcpus, memoryGiB, utilizationPct, ...(users !== undefined && { users }) };
}

/** Until the user chooses one, the shape is that of today's most numerous group. */
export function headroomShapeOf(pool: Pool): Shape {
  const group = commonestGroup(pool);
  return pool.headroomShape ?? (group ? shapeOfGroup(group) : SMALL_VM);
}

function templateFor(pool: Pool, side: SideName): VmGroup {
  const like = commonestGroup(pool);
  const shape = headroomShapeOf(pool);
  const takesFractions = PLATFORMS[sideOf(pool, side).platform].schedulesByRequests;
  return {
    ...(pool.headroomShape ? {} : like),
    ...shape,
    id: 'headroom',
    name: 'More',
    count: 0,
    vcpus: takesFractions ? shape.vcpus : Math.ceil(shape.vcpus),
    referenceCpu: like?.referenceCpu ?? required(pool.hosts[0], 'host group').cpu,
  };
}

export interface Headroom {
  vms: number;
  /** Null unless the shape has users. A desktop has one. */
  users: number | null;
  limitedBy: Limit;
}

/** How many more of the chosen shape fit on the hosts as entered, within every limit and with the spares out. */
export function headroomOf(scenario: Scenario, pool: Pool, side: SideName): Headroom {
  const setup = setupOf(scenario, pool, side);
  const template = templateFor(pool, side);
  const withMore = (count: number) => ({ ...setup, vms: [...setup.vms, { ...template, count }] });
  const needWith = (count: number) => needOfSetup(withMore(count));
  const most = BOUNDS.vmCount.max;
  const now = needWith(0);
  const guess = (countOf(setup.vms) * countOf(setup.hosts)) / (now.hostsNeeded ?? 1) - countOf(setup.vms);
  const tooMany = now.fits ? (firstPassing((count) => !needWith(count).fits, 1, most, guess) ?? most) : 0;
  const vms = Math.max(0, tooMany - 1);
  const usersEach = template.users ?? (template.workload === 'vdi' ? 1 : null);
  return {
    vms,
    users: usersEach === null ? null : Math.floor(vms * usersEach),
    limitedBy: limitOfSetup(withMore(tooMany)),
  };
}
