import {
  PLATFORMS,
  vendorOf,
  type CatalogCpu,
  type MitigationId,
  type PlatformId,
} from '../../catalog/index.ts';
import { groupBy, required, unique } from '../../collections.ts';
import {
  editHosts,
  groupToAdd,
  isHardware,
  mergePools,
  patched,
  planRef,
  plannedPool,
  poolBelow,
  poolById,
  poolIn,
  resolve,
  withHostsReplaced,
  withPool,
  type EstatePool,
} from '../../estate/index.ts';
import { coresOf, countOf } from '../../host/index.ts';
import { dataTiB, type Limit } from '../../limits/index.ts';
import { sumBy } from '../../math.ts';
import { ranked } from '../../rank.ts';
import { idSources, type Scenario } from '../../scenario/index.ts';
import { horizonInputs, setupFindings } from '../../sizing/index.ts';
import { choicesOf, type Choices } from '../choices.ts';
import { outcomeOf, type PoolOutcome } from '../compare/outcome.ts';
import { withHostsAdded, type NewHosts } from '../edits.ts';
import { currentCpus } from '../host-shapes.ts';
import type { OnProgress } from '../progress.ts';
import { proposalOf, type Proposal } from '../proposal.ts';
import type { Cost } from '../purchase/cost.ts';
import { migrationsInto, type MigrationMethod } from '../purchase/migration.ts';
import { lackingAtHorizon, purchaseOf } from '../purchase/purchase.ts';
import { unmetIn, type Unmet } from '../ways-out/closing.ts';
import { settle } from '../ways-out/settle.ts';
import { bestHosts, layoutOf, type Sized } from './best-hosts.ts';
import { briefFor, canMoveTo, largestFirst, type Brief } from './brief.ts';
import { ceilingsOf, todaysRatioOf, type Ceiling } from './ceiling.ts';
import { designScore } from './score.ts';
import { idsInside, isStopped, setupsFor } from './settings.ts';

export interface DesignRequest {
  /** Default: every pool of the plan that has hardware of its own. */
  poolIds?: string[];
  /** Default: those of `planning.design`, or else the pools' own. */
  platforms?: PlatformId[];
  /** Default: every CPU that is sold. The filters apply to these too. */
  cpus?: CatalogCpu[];
  mostPerPlatform?: number;
}

/** New hosts for the chosen pools together, sized for the end of the years planned for. */
export interface Design extends Proposal {
  /** As the design has it. */
  pool: EstatePool;
  sources: EstatePool[];
  /** Today's pools that run any of its VMs. */
  formerPools: EstatePool[];
  hosts: NewHosts;
  outcome: PoolOutcome;
  todaysVcpuPerCore: number | null;
  ceiling: Ceiling;
  /** The hosts of this shape that would do without the ceiling, and what that would save. */
  withoutCeiling: { hosts: number; vcpuPerCore: number; saving: number | null };
  /** Turned on for the new CPU, or as the platform's default. */
  addedMitigations: MitigationId[];
  /** The required boundaries that it leaves unconfirmed, in its pool or inside it. */
  unmet: Unmet[];
  /** In the last year. */
  dataTiB: number;
  migrations: { method: MigrationMethod; vms: number }[];
}

/**
 * `guests`: it cannot run these pools' VMs or pods. `zones`: too few are listed to lose one.
 * `settings`: none meets the requirements. `size`: no shape carries them.
 */
export interface NoDesign {
  platform: PlatformId;
  cause: 'guests' | 'zones' | 'filters' | 'settings' | 'size';
}

export interface DesignSearch {
  /** The best first. */
  designs: Design[];
  sources: EstatePool[];
  /** Pools that were asked for, but are nested, or run another kind of guest. */
  leftOut: EstatePool[];
  withoutDesign: NoDesign[];
}

const MOST_PER_PLATFORM = 3;

/** The pool on these hosts, with the ceiling as its limit. */
function withDesign({ setup, hosts, clusters, ceiling }: Sized, poolId: string): Scenario {
  const rehosted = withHostsReplaced(setup.scenario, poolId, [
    { id: idSources(setup.scenario).hosts(), ...hosts },
  ]);
  const pool = poolById(rehosted, poolId);
  const { vcpuPerCore, isAssumed } = ceiling;
  return withPool(
    rehosted,
    patched(pool, {
      clusters: clusters > 1 ? clusters : undefined,
      spareHosts: clusters * pool.spareHosts,
      limits: { ...pool.limits, vcpuPerCore },
      assumedVcpuPerCore: isAssumed ? vcpuPerCore : undefined,
    }),
  );
}

/** Other hosts and settings run the nodes of the pools inside at another speed, and more nodes may take more hosts. */
function withNodesNeeded(scenario: Scenario, poolId: string): Scenario {
  const inside = idsInside(scenario, poolId);
  if (inside.length === 0) return scenario;
  const lacking = lackingAtHorizon(scenario, plannedPool(scenario, poolId));
  return settle(lacking ? withHostsAdded(scenario, poolId, lacking) : scenario, [...inside, poolId]).scenario;
}

const MOVED_BY_CEILING = new Set<Limit>(['allocation', 'placement']);

function withoutCeilingOf(
  scenario: Scenario,
  { pool, limitedBy, vcpuPerCore: ratio }: PoolOutcome,
  hosts: NewHosts,
  cost: Cost,
): Design['withoutCeiling'] {
  if (!MOVED_BY_CEILING.has(limitedBy)) return { hosts: hosts.count, vcpuPerCore: ratio ?? 0, saving: null };
  const inputs = horizonInputs(scenario, resolve(scenario).plan, pool);
  const { count, clusters } = layoutOf(inputs, hosts, undefined) ?? { ...inputs, count: hosts.count };
  const spareHosts = (clusters * inputs.spareHosts) / inputs.clusters;
  const vcpus = sumBy(inputs.vms, (group) => group.count * group.vcpus);
  const vcpuPerCore = vcpus / (Math.max(1, count - spareHosts) * coresOf({ ...hosts, id: '' }));
  if (count >= hosts.count || cost.total === null)
    return { hosts: Math.min(count, hosts.count), vcpuPerCore, saving: null };
  const fewer = editHosts(scenario, planRef(pool.id, 'hosts', groupToAdd(pool).id), { count });
  const written = poolById(fewer, pool.id);
  const lifted = withPool(fewer, {
    ...written,
    clusters,
    spareHosts,
    limits: { ...written.limits, vcpuPerCore: undefined },
  });
  const { total } = purchaseOf(lifted).cost;
  return { hosts: count, vcpuPerCore, saving: total === null ? null : cost.total - total };
}

function designFrom(start: Scenario, brief: Brief, sized: Sized): Design[] {
  const { poolId, sources } = brief;
  const scenario = withNodesNeeded(withDesign(sized, poolId), poolId);
  // A setup is judged on one CPU of its generation, and a VM wider than another's cores can undo that.
  if (isStopped(scenario, poolId)) return [];
  const pool = plannedPool(scenario, poolId);
  const hosts = { ...sized.hosts, count: countOf(pool.hosts) };
  const proposal = proposalOf(start, scenario, sized.setup.reopens);
  const outcome = required(outcomeOf(scenario, (id) => id === poolId).pools[0], 'pool');
  const own = [poolId, ...idsInside(scenario, poolId)];
  const migrations = groupBy(migrationsInto(resolve(scenario).today, pool, []), ({ method }) => method);
  return [
    {
      ...proposal,
      pool,
      sources,
      formerPools: brief.formerPools,
      hosts,
      outcome,
      todaysVcpuPerCore: todaysRatioOf(brief),
      ceiling: sized.ceiling,
      withoutCeiling: withoutCeilingOf(scenario, outcome, hosts, proposal.purchase.cost),
      addedMitigations: pool.mitigations.filter(
        (id) => !sources.some(({ mitigations }) => mitigations.includes(id)),
      ),
      unmet: unmetIn(scenario, own),
      dataTiB: dataTiB(outcome.purchase.pools[0]?.pool ?? pool),
      migrations: [...migrations].map(([method, alike]) => ({
        method,
        vms: countOf(alike.flatMap(({ groups }) => groups)),
      })),
    },
  ];
}

function cpusAllowed({ design }: Choices, cpus = currentCpus('any')): CatalogCpu[] {
  const { vendor, generations } = design;
  return cpus.filter(
    ({ generation }) =>
      (vendor === 'any' || vendor === vendorOf(generation)) &&
      (generations.length === 0 || generations.includes(generation)),
  );
}

/** The pools asked for, standing on their own, with the nodes that the pools inside them lack. */
function poolsAskedFor(scenario: Scenario, poolIds: string[] | undefined) {
  const merged = poolIds?.filter((id) => !poolIn(resolve(scenario).plan, id)) ?? [];
  const apart = mergePools(scenario, merged, undefined);
  const { plan } = resolve(apart);
  const asked = plan.pools.filter((pool) => poolIds?.includes(pool.id) ?? isHardware(pool));
  const settled = settle(
    apart,
    asked.flatMap(({ id }) => idsInside(apart, id)),
  ).scenario;
  return { scenario: settled, asked: largestFirst(asked.map(({ id }) => plannedPool(settled, id))) };
}

/** Searches platform, CPU, sockets, memory, disks and the number of hosts together. */
export function searchDesigns(
  start: Scenario,
  request: DesignRequest = {},
  onProgress?: OnProgress,
): DesignSearch {
  const choices = choicesOf(start);
  const { scenario, asked } = poolsAskedFor(start, request.poolIds);
  const hardware = asked.filter(isHardware);
  const named = request.platforms ?? choices.design.platforms;
  const own = ranked(hardware, ({ platform }) => [Number(!PLATFORMS[platform].isHypervisor)]).map(
    ({ platform }) => platform,
  );
  const lead = [...named, ...own].find((platform) => hardware.some((pool) => canMoveTo(pool, platform)));
  const sources = hardware.filter((pool) => lead && canMoveTo(pool, lead));
  const takesAll = (platform: PlatformId) => sources.every((pool) => canMoveTo(pool, platform));
  // The nodes of a pool inside a chosen one come along as its VMs.
  const isCarried = (pool: EstatePool): boolean => {
    const below = poolBelow(resolve(scenario).plan, pool);
    return sources.includes(pool) || (below !== undefined && isCarried(below));
  };
  const leftOut = asked.filter((pool) => !isCarried(pool));
  if (sources.length === 0) return { designs: [], sources, leftOut, withoutDesign: [] };

  const brief = briefFor(scenario, sources);
  const platforms = unique(named.length > 0 ? named : own.filter(takesAll));
  if (setupFindings(plannedPool(brief.scenario, brief.poolId)).some(({ code }) => code === 'too-few-zones'))
    return {
      designs: [],
      sources,
      leftOut,
      withoutDesign: platforms.map((platform) => ({ platform, cause: 'zones' })),
    };
  const cpus = cpusAllowed(choices, request.cpus);
  const ceilingFor = ceilingsOf(brief);
  const hasBothVendors = unique(cpus.map(({ generation }) => vendorOf(generation))).length > 1;
  const lineOf = ({ generation }: CatalogCpu) => (hasBothVendors ? vendorOf(generation) : generation);
  const shapes = cpus.flatMap((cpu) =>
    choices.design.sockets
      .filter((sockets) => sockets <= cpu.maxSockets)
      .map((sockets) => ({ cpu, sockets, family: `${lineOf(cpu)} ${sockets}` })),
  );
  // What is exposed depends on the generation, and on whether its cores have a second thread.
  const kinds = [...groupBy(shapes, ({ cpu }) => `${cpu.generation} ${cpu.threadsPerCore}`).values()];

  const results = platforms.map((platform, index) => {
    const candidates = (takesAll(platform) ? kinds : []).flatMap((alike) => {
      const widest = required(ranked(alike, ({ cpu }) => [-cpu.cores])[0], 'CPU').cpu;
      return setupsFor(brief, platform, widest).flatMap((setup) =>
        alike.map((shape) => ({ ...shape, setup, ceiling: ceilingFor(shape.cpu) })),
      );
    });
    const report = (share: number) => onProgress?.((index + share) / platforms.length);
    const best = bestHosts(brief, candidates, request.mostPerPlatform ?? MOST_PER_PLATFORM, report);
    const found = best.flatMap((sized) =>
      designFrom(start, brief, sized).map((design) => ({ design, setup: sized.setup })),
    );
    const cause = !takesAll(platform)
      ? 'guests'
      : shapes.length === 0
        ? 'filters'
        : candidates.length === 0
          ? 'settings'
          : 'size';
    const none: NoDesign = { platform, cause };
    return { found, none: found.length > 0 ? [] : [none] };
  });
  const designs = ranked(
    results.flatMap(({ found }) => found),
    ({
      design: {
        hosts,
        outcome: { purchase },
      },
      setup: { isBarred, unconfirmed },
    }) =>
      designScore(brief, {
        isBarred,
        unconfirmed,
        hosts,
        licences: purchase.licences.plan,
        cost: purchase.cost,
      }),
  );
  return {
    designs: designs.map(({ design }) => design),
    sources,
    leftOut,
    withoutDesign: results.flatMap(({ none }) => none),
  };
}
