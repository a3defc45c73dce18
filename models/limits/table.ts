import { keysOf, recordOf } from '../collections.ts';
import { countOf, type HostModel, type PoolInputs } from '../host/index.ts';
import { SLACK, sumBy } from '../math.ts';
import { inputsOn, type Fleet } from './fleet.ts';
import { perHost } from './kept.ts';
import { loadHolds } from './load-limits.ts';
import { CPU_RULE, MOST_VMS_PER_HOST, READY_RULE, loadDensity, type LoadRule } from './load-rules.ts';
import { packsAll, packsWithin } from './placement.ts';
import { RESOURCES, RESOURCE_RULES, footprintOf, takesEveryWidth, type Resource } from './resources.ts';
import { storageHolds, storageShare } from './storage.ts';
import { balanced } from './whole-spread.ts';

/** Must hold on the hosts that are left in every failure that the pool has to survive. */
interface HostLimit {
  scope: 'host';
  holds: (survivors: Fleet) => boolean;
  /** How much of the limit is taken; null if it is no quantity. */
  share: (survivors: Fleet) => number | null;
  /** VMs of the mix that one host carries under this limit alone. It need not count beyond `most`. */
  density: (host: HostModel, most: number) => number;
  /** Whether the load and the coefficients move it. If not, the ends of a range share its answers. */
  followsLoad?: true;
  /** Whether `placement` holds only where this does, so that the search for hosts can leave it out. */
  isPartOfPlacement?: true;
}

/** Is about all the hosts that the pool owns, spares included. */
interface PoolLimit {
  scope: 'pool';
  holds: (owned: Fleet, inputs: PoolInputs) => boolean;
  share: (owned: Fleet, inputs: PoolInputs) => number | null;
}

export type LimitRule = HostLimit | PoolLimit;

function resourceLimit(resource: Resource): HostLimit {
  const at = RESOURCES.indexOf(resource);
  return {
    scope: 'host',
    isPartOfPlacement: true,
    holds: (survivors) => packsWithin(resource, survivors),
    share(survivors) {
      const room = sumBy(survivors, ({ host, count }) => count * RESOURCE_RULES[resource].offered(host));
      return room < Infinity ? (footprintOf(inputsOn(survivors)).total[at] ?? 0) / room : null;
    },
    density(host) {
      const { total, largest } = footprintOf(host.inputs);
      const [room, taken] = [RESOURCE_RULES[resource].offered(host), total[at] ?? 0];
      if ((largest[at] ?? 0) > room + SLACK) return 0;
      return taken > 0 ? Math.floor(room / (taken / host.vmCount) + SLACK) : Infinity;
    },
  };
}

const loadLimit = (rule: LoadRule): HostLimit => ({
  scope: 'host',
  followsLoad: true,
  holds: (survivors) => loadHolds(rule, survivors),
  share: (survivors) => rule.shareOfPool(balanced(survivors), inputsOn(survivors).limits),
  density: (host, most) => loadDensity(rule, host, most),
});

/** Every limit. The search for hosts, density and the name of what binds read this table and nothing else. */
const TABLE = {
  'vm-width': {
    scope: 'host',
    isPartOfPlacement: true,
    holds: (survivors) => survivors.some(({ host }) => takesEveryWidth(host)),
    share: () => null,
    density: (host) => (takesEveryWidth(host) ? Infinity : 0),
  },
  ...recordOf(RESOURCES, resourceLimit),
  cpu: loadLimit(CPU_RULE),
  ready: loadLimit(READY_RULE),
  // Each resource would do, but whole VMs cannot be packed within all of them at once.
  placement: { scope: 'host', holds: packsAll, share: () => null, density: () => Infinity },
  storage: { scope: 'pool', holds: storageHolds, share: storageShare },
  'min-hosts': {
    scope: 'pool',
    share: () => null,
    holds: (owned, { limits }) => countOf(owned) >= limits.minHosts,
  },
} satisfies Record<string, LimitRule>;

export type Limit = keyof typeof TABLE;
export const LIMITS = keysOf(TABLE);
export const LIMIT_RULES: Record<Limit, LimitRule> = TABLE;

/** Infinity where the limit never binds a single host. */
export function densityUnder(limit: Limit, host: HostModel, most = MOST_VMS_PER_HOST): number {
  const rule = LIMIT_RULES[limit];
  const density = rule.scope === 'host' ? rule.density(host, most) : Infinity;
  return density < MOST_VMS_PER_HOST ? density : Infinity;
}

/** The most VMs of the mix within every limit. A pool without VMs has no mix, and so no density. */
export const densityOf = perHost((host): number => {
  if (host.vmCount === 0) return 0;
  // The search for hosts will ask about one VM more, so counting that far answers both.
  return LIMITS.reduce(
    (most, limit) => Math.min(most, densityUnder(limit, host, most + 1)),
    MOST_VMS_PER_HOST,
  );
});
