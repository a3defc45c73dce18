import {
  PLATFORMS,
  STORAGE_SCHEMES,
  resolveCpu,
  type Platform,
  type Protection,
  type StorageScheme,
  type StorageSchemeId,
} from '../catalog/index.ts';
import { poolDemand, type PoolHistory, type SizedVms } from '../demand/index.ts';
import type { Estate, EstatePool } from '../estate/index.ts';
import { sumBy } from '../math.ts';
import {
  DEFAULT_LIMITS,
  type HostGroup,
  type Pool,
  type Settings,
  type StorageChoice,
  type VmGroup,
} from '../scenario/index.ts';
import { coefficientSet, overriddenValues, type CoefficientSet, type Corner } from './coefficient-set.ts';

export type Limits = NonNullable<Pool['limits']> & typeof DEFAULT_LIMITS;

/** What a pool takes over from the pool whose VMs are its nodes. */
export interface Inheritance {
  /** Work that a busy node gets done, against the same node on an unmitigated, shared pool. */
  speed: number;
  hasSiblingThreads: boolean;
  /** The pool at the bottom, whose CPUs and microcode the nodes really run on. */
  hardware: Pick<PoolInputs, 'hosts' | 'platform' | 'hypervisorVersion' | 'oldMicrocode' | 'mitigations'>;
  /** Useful work that the pool below serves at this load, and would serve with every node busy. */
  mostWork: number;
  mostCapacity: number;
}

/** Storage on the hosts' own drives, with every default filled in. */
export interface StorageInputs extends Pick<StorageChoice, 'reservedCores' | 'reservedGiB'> {
  kind: StorageSchemeId;
  scheme: StorageScheme;
  protection: Protection;
  reduction: number;
  fillPct: number;
}

/** Everything that the engine needs to size one pool of an estate. */
export interface PoolInputs extends Required<Settings> {
  hosts: HostGroup[];
  vms: SizedVms[];
  /** Those that every host runs, however many hosts there are; `count` is that of one host. */
  onEachHost: VmGroup[];
  platform: Platform;
  hypervisorVersion: string | undefined;
  limits: Limits;
  spareHosts: number;
  /** The pool is built as this many like clusters, which share its VMs and its spares evenly. */
  clusters: number;
  /** Set if the pool must survive losing one of its zones, with this share of its VMs running. */
  zoneLoss: { zones: number; vmShare: number } | null;
  /** Null for external storage. */
  storage: StorageInputs | null;
  extraHostGroup: string | undefined;
  controllerVm: Platform['controllerVm'];
  /** Scales every group's demand; 1 is as entered. */
  load: number;
  /** The share of the demand whose variation over time a history has measured. */
  measuredShare: number;
  /** Null unless the VMs follow several series. */
  history: PoolHistory | null;
  /** Share of the cores that the hypervisor or node agents keep. */
  overhead: number;
  coefficients: CoefficientSet;
  inherited: Inheritance | null;
}

export function limitsOf(pool: Pick<Pool, 'limits'>, platform: Platform): Limits {
  const own = pool.limits ?? {};
  return {
    utilizationPct: own.utilizationPct ?? DEFAULT_LIMITS.utilizationPct,
    readyPct: own.readyPct ?? DEFAULT_LIMITS.readyPct,
    memoryPct: own.memoryPct ?? DEFAULT_LIMITS.memoryPct,
    minHosts: own.minHosts ?? DEFAULT_LIMITS.minHosts,
    vcpuPerCore: own.vcpuPerCore,
    vcpuPerThread: own.vcpuPerThread ?? platform.vcpuPerThread,
    vmsPerHost: own.vmsPerHost ?? platform.maxVmsPerHost,
  };
}

export function storageInputs({ kind = 'external', ...own }: StorageChoice = {}): StorageInputs | null {
  if (kind === 'external') return null;
  const scheme = STORAGE_SCHEMES[kind];
  const { protection = scheme.usualProtection, reduction = 1, fillPct = scheme.fillPct } = own;
  return { ...own, kind, scheme, protection, reduction, fillPct };
}

export const usualControllerOf = ({ platform, storage }: EstatePool): Platform['controllerVm'] =>
  storageInputs(storage)?.scheme.controllerVm ?? PLATFORMS[platform].controllerVm;

/** What losing a zone would mean, whether or not the pool must survive it. */
export function zoneLossOf({ zones = [], zoneLossLoadPct = 100 }: EstatePool): PoolInputs['zoneLoss'] {
  const count = new Set(zones).size;
  return count > 1 ? { zones: count, vmShare: zoneLossLoadPct / 100 } : null;
}

/** The pool on its own. `poolInputs` adds the pools above and below it. */
export function standaloneInputs(estate: Estate, pool: EstatePool, corner: Corner): PoolInputs {
  const { load, vms, measuredShare, history } = poolDemand(estate, pool);
  const platform = PLATFORMS[pool.platform];
  const coefficients = coefficientSet(pool, corner);
  const hasOverhead = platform.isHypervisor || overriddenValues(pool)['host.overheadPct'] !== undefined;
  const controllerVm = usualControllerOf(pool);
  const onEachHost = vms
    .filter(({ perHost }) => perHost)
    .map((group) => ({ ...group, count: group.perHost ?? 0 }));
  return {
    hosts: pool.hosts,
    vms: onEachHost.length > 0 ? vms.filter(({ perHost }) => !perHost) : vms,
    onEachHost,
    htPolicy: pool.htPolicy,
    mitigations: pool.mitigations,
    forceScheduler: pool.forceScheduler,
    oldMicrocode: pool.oldMicrocode,
    platform,
    hypervisorVersion: pool.hypervisorVersion,
    limits: limitsOf(pool, platform),
    spareHosts: pool.spareHosts,
    clusters: pool.clusters ?? 1,
    zoneLoss: pool.spareZones ? zoneLossOf(pool) : null,
    storage: storageInputs(pool.storage),
    extraHostGroup: pool.extraHostGroup,
    controllerVm: controllerVm && (pool.controllerVm ?? controllerVm),
    load,
    measuredShare,
    history,
    overhead: hasOverhead ? coefficients.value('host.overheadPct') / 100 : 0,
    coefficients,
    inherited: null,
  };
}

/** A copy in one hidden class. Each spread that made the inputs has its own, which slows every read of them. */
export const uniformInputs = (inputs: PoolInputs, load = inputs.load): PoolInputs => ({
  hosts: inputs.hosts,
  vms: inputs.vms,
  onEachHost: inputs.onEachHost,
  htPolicy: inputs.htPolicy,
  mitigations: inputs.mitigations,
  forceScheduler: inputs.forceScheduler,
  oldMicrocode: inputs.oldMicrocode,
  platform: inputs.platform,
  hypervisorVersion: inputs.hypervisorVersion,
  limits: inputs.limits,
  spareHosts: inputs.spareHosts,
  clusters: inputs.clusters,
  zoneLoss: inputs.zoneLoss,
  storage: inputs.storage,
  extraHostGroup: inputs.extraHostGroup,
  controllerVm: inputs.controllerVm,
  load,
  measuredShare: inputs.measuredShare,
  history: inputs.history,
  overhead: inputs.overhead,
  coefficients: inputs.coefficients,
  inherited: inputs.inherited,
});

export const countOf = (groups: readonly { count: number }[]): number =>
  sumBy(groups, (group) => group.count);
export const coresOf = (group: HostGroup): number => group.sockets * resolveCpu(group.cpu).cores;

/** The standard deviation of the load's logarithm, less the part over time that a history has put into the demand. */
export function loadVariationOf({ coefficients: { value }, measuredShare }: PoolInputs): number {
  const measured = measuredShare > 0 ? measuredShare * value('load.overTime') : 0;
  return (value('load.variationPct') / 100) * Math.sqrt(1 - measured);
}
