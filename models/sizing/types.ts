import type { HtPolicy, PlatformId } from '../catalog/index.ts';
import type { DemandBasis } from '../demand/index.ts';
import type { EstatePool } from '../estate/index.ts';
import type { PoolInputs } from '../host/index.ts';
import type { Fleet, Limit, LimitHeadroom, Pods } from '../limits/index.ts';
import type { Exposure } from '../security/index.ts';
import type { PlanFinding } from './finding-types.ts';
import type { Margins } from './margins.ts';
import type { Sessions } from './sessions.ts';
import type { Warning } from './warning-types.ts';

/** A null high end of a host count means that, at that end, no number of hosts would do. */
export interface Range {
  low: number | null;
  high: number | null;
}

export const RANGED_FIGURES = [
  'hostsNeeded',
  'vmsPerHost',
  'utilizationPct',
  'readyPct',
  'deliveredCores',
] as const;
export type RangedFigure = (typeof RANGED_FIGURES)[number];

/** The figures of one side at one choice of coefficients. docs/scenario-file.md defines each. */
export interface SideFigures {
  fits: boolean;
  hostsNeeded: number | null;
  limitedBy: Limit;
  bindsWithZoneOut: boolean;
  vmsPerHost: number;
  utilizationPct: number | null;
  readyPct: number | null;
  deliveredCores: number;
  schedulableCpus: number | null;
  hosts: number;
  hostsByLimit: Record<Limit, number | null>;
  actualVmsPerHost: number | null;
  readyMs: number | null;
  counterPct: number | null;
  memoryPct: number | null;
  askedCores: number;
  usefulCapacityCores: number;
  cpuBindsAtLoadPct: number | null;
  headroom: LimitHeadroom;
  vcpuPerCore: number | null;
  storage: { neededTiB: number; usableTiB: number | null };
  ghz: { total: number; usable: number } | null;
  sessions: Sessions | null;
  pods: Pods | null;
  hostGroups: { id: string; running: number; spare: number; utilizationPct: number | null }[];
}

export interface Side extends SideFigures {
  /** The pool is new, or merged away, and so not on this side. */
  isAbsent: boolean;
  platform: PlatformId;
  htPolicy: HtPolicy;
  likely: LikelyFigures;
  /** The error in CPU that lies behind `likely`. Today has none. */
  margins: Margins;
  demand: DemandBasis;
  openExposures: Exposure[];
  warnings: Warning[];
}

export const ENTERED_FIGURES = ['hosts', 'cores', 'vms', 'vcpus', 'memoryGiB'] as const;
export type Entered = Record<(typeof ENTERED_FIGURES)[number], number>;

/** The plan at the end of the years planned for. */
export interface Horizon {
  years: number;
  growthPct: number;
  /** VMs from other pools, and pools inside it, may grow where the pool itself does not. */
  grows: boolean;
  hostsNeeded: number | null;
  extraHosts: number | null;
  extraHostsLikely: Likely | null;
  limitedBy: Limit;
  bindsWithZoneOut: boolean;
  /** The first month in which the plan's hosts do not fit: 0 is now, and null is not within the months searched. */
  runsOutMonth: number | null;
  dataTiB: number;
}

/** The plan at the horizon with the purchase made, and with the spares out. */
export interface Bought extends Pick<SideFigures, 'hosts' | 'readyPct' | 'vcpuPerCore'> {
  vcpus: number;
  /** As the limits count them: in the worst failure, and for ready time without the idle vCPUs. */
  atWorst: Pick<SideFigures, 'readyPct' | 'vcpuPerCore'>;
  takenPct: LimitHeadroom['takenPct'];
}

/** What a pool's own console shows today. Unlike the sizing, it has every host in. */
export interface CounterReading {
  platform: PlatformId;
  pct: number;
  /** The cores or threads that the counter divides by. */
  weight: number;
}

export interface PoolFigures {
  id: string;
  name: string;
  baseline: Side;
  plan: Side;
  extraHosts: number | null;
  shortfallToday: number | null;
  change: LikelyChange;
  extraHostsLikely: Likely | null;
  horizon: Horizon;
  /** Its hosts are VMs of another pool, so they are not in the totals. */
  isVirtual: boolean;
  /** What it adds to the totals. */
  entered: Entered;
}

export interface PoolSizing extends PoolFigures {
  /** Null for a pool that the plan merges away. */
  bought: Bought | null;
  /** Null for a pool without hardware today. */
  reading: CounterReading | null;
  findings: PlanFinding[];
}

export interface Totals extends Entered {
  extraHosts: number | null;
  shortfallToday: number | null;
  /** Pools share the model's errors, so their ends add up. */
  extraHostsLikely: Likely | null;
}

export interface Sizing {
  totals: Totals;
  pools: PoolSizing[];
}

/** `low` to `high` holds four times in five. */
export interface Likely {
  typical: number;
  low: number;
  high: number;
}

/** From today to the plan, in percent. Null where a side has no hosts, or today does no work. */
export interface LikelyChange {
  deliveredPct: Likely | null;
  capacityPct: Likely | null;
}

export type LikelyFigures = Record<'hostsNeeded' | 'vmsPerHost' | 'readyPct', Likely | null>;

/** A side's figures, with what they were worked out from. */
export interface SizedSide {
  pool: EstatePool;
  inputs: PoolInputs;
  fleet: Fleet;
  side: Side;
}
