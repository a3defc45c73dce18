/** A multiple of a pool's VMs, as whole VMs with the same totals. */
import { flatMap, groupBy, memoizeWeakly, required } from '../collections.ts';
import { sumBy } from '../math.ts';
import { ranked } from '../rank.ts';
import type { SizedVms } from './pool-demand.ts';

/** What each VM has of its own, and adds to a total. In the order in which they make it large. */
const AMOUNTS = [
  'memoryGiB',
  'requestMillicores',
  'vcpus',
  'consumedMemoryGiB',
  'storageGiB',
  'users',
  'syscallsPerSecond',
] as const;
const NOT_OF_ITS_SORT = new Set<string>([
  ...AMOUNTS,
  'utilizationPct',
  'id',
  'name',
  'count',
  'fraction',
  'origin',
  'nameHashes',
]);

/** Wider VMs can fill a host's CPU before its memory, so a line of them holds about one size of memory. */
const NARROW_VCPUS = 1;

/** The VMs of one line are equally wide, and differ in their size and their load alone. */
const lineOf = (group: SizedVms) =>
  JSON.stringify([
    Object.entries(group)
      .filter(([field, value]) => value !== undefined && !NOT_OF_ITS_SORT.has(field))
      .toSorted(([a], [b]) => (a < b ? -1 : 1)),
    AMOUNTS.map((field) => group[field] === undefined),
    Math.ceil(group.vcpus),
    group.vcpus > NARROW_VCPUS && Math.round(2 * Math.log2(group.memoryGiB)),
  ]);

const sizeOf = (group: SizedVms) =>
  AMOUNTS.map((field) => -(group[field] ?? 0)).toSpliced(3, 0, -group.utilizationPct, -(group.fraction ?? 1));

/** By line and largest first, one group of each size with the count of all like it. A search scales the same VMs many times. */
const linesOf = memoizeWeakly((vms: SizedVms[]) => {
  const present = [...vms.entries()].filter(([, { count, perHost }]) => count > 0 && !perHost);
  return [...groupBy(present, ([, group]) => lineOf(group)).values()].map((line) => {
    const largestFirst = ranked(line, ([, group]) => sizeOf(group));
    return [...groupBy(largestFirst, ([, group]) => sizeOf(group).join()).values()].map((alike) => ({
      index: alike[0]?.[0] ?? 0,
      count: sumBy(alike, ([, { count }]) => count),
    }));
  });
});

const NO_VM = 1e-9;

/** So many VMs of a group, which may be a fraction. */
interface Part<Group> {
  group: Group;
  vms: number;
}

/** Fractions that add up to one VM at most, as that VM. */
function joined<Group extends SizedVms>(parts: Part<Group>[]): Group {
  const total = (amountOf: (group: Group) => number) =>
    sumBy(parts, ({ group, vms }) => vms * amountOf(group));
  const { group: like } = required(parts[0], 'VM group');
  const shape: Partial<SizedVms> = {
    id: `${like.id}+`,
    count: 1,
    utilizationPct: total((group) => group.vcpus * group.utilizationPct) / total((group) => group.vcpus),
  };
  for (const field of AMOUNTS) {
    if (like[field] !== undefined) shape[field] = total((group) => group[field] ?? 0);
  }
  const fraction = total((group) => group.fraction ?? 1);
  if (fraction < 1 - NO_VM || like.fraction !== undefined) shape.fraction = fraction;
  return Object.assign({}, like, shape);
}

/**
 * The fraction that a size leaves over is filled up from the next smaller one. So a VM that is added to the line makes
 * none of the others smaller, as it would if the fractions were shared out evenly.
 */
function inWholeVms<Group extends SizedVms>(largestFirst: Part<Group>[]): Group[] {
  const groups: Group[] = [];
  let begun: Part<Group>[] = [];
  let lacking = 0;
  for (const { group, vms } of largestFirst) {
    const filling = Math.min(vms, lacking);
    if (filling > 0) begun.push({ group, vms: filling });
    lacking -= filling;
    if (lacking > NO_VM) continue;
    if (begun.length > 0) groups.push(joined(begun));
    const count = Math.floor(vms - filling + NO_VM);
    if (count > 0) groups.push(Object.assign({}, group, { count }));
    const left = vms - filling - count;
    [begun, lacking] = left > NO_VM ? [[{ group, vms: left }], 1 - left] : [[], 0];
  }
  return begun.length > 0 ? [...groups, joined(begun)] : groups;
}

/** VMs whose total work, vCPUs, memory and data are `factor` times these, however they are grouped. What runs on every host follows the hosts. */
export function scaledVms<Group extends SizedVms>(vms: Group[], factor: number): Group[] {
  if (factor === 1) return vms;
  const scaled = flatMap(linesOf(vms), (line) =>
    inWholeVms(
      line.map(({ index, count }) => ({ group: required(vms[index], 'VM group'), vms: factor * count })),
    ),
  );
  return [...scaled, ...vms.filter(({ perHost }) => perHost)];
}
