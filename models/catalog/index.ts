// CPUs, platforms, workloads, mitigations, vulnerabilities and coefficients.
// Typed data, each fact with its source or labelled as an assumption.
export type { Topic } from './coefficient-table.ts';
export {
  COEFFICIENTS,
  TRAIT_IDS,
  coefficient,
  findCoefficient,
  type Coefficient,
  type CoefficientId,
} from './coefficients.ts';
export type { Controls, SettingEntry, WantedFixes } from './controls/controls.ts';
export { PLACES } from './controls/places.ts';
export { isSoldGeneration } from './cpu-offering.ts';
export {
  CPU_CATALOG,
  coreRatio,
  findCpu,
  hasSameCore,
  resolveCpu,
  type CatalogCpu,
  type Cpu,
  type CpuShape,
} from './cpus.ts';
export {
  GENERATIONS,
  GENERATION_IDS,
  affectedStatus,
  hasVulnerabilityData,
  siblingLeakOf,
  takesLegacyIbrs,
  vendorOf,
  type GenerationId,
} from './generations.ts';
export { GUEST_CONTROLS, GUEST_PRESETS, getsNoPatches } from './guests.ts';
export { LICENCES, LICENCE_TERMS, PRODUCTS, type Product } from './licences.ts';
export {
  ALTERNATIVES,
  GUEST_MITIGATION_IDS,
  MITIGATIONS,
  MITIGATION_IDS,
  mitigationsKey,
  actsOn,
  lacksMicrocode,
  type Fix,
  type Layer,
  type MitigationId,
  type MitigationPrice,
} from './mitigations.ts';
export {
  PLATFORMS,
  PLATFORM_IDS,
  POLICY_MEANINGS,
  defaultSettings,
  isSameProduct,
  releaseOf,
  type PlatformId,
} from './platforms.ts';
export { UNDER_WINDOWS } from './platforms/bare-metal.ts';
export {
  HT_POLICIES,
  type HtPolicy,
  type Platform,
  type SchedulerChoice,
  type SchedulerSettings,
} from './platforms/platform.ts';
export { isAtLeast } from './platforms/release.ts';
export { SCHEDULERS } from './schedulers.ts';
export { SOURCES, type Source, type SourceId } from './sources.ts';
export {
  PROTECTIONS,
  STORAGE_KINDS,
  STORAGE_SCHEMES,
  ownStorageOf,
  type Protection,
  type StorageKind,
  type StorageLayout,
  type StorageScheme,
  type StorageSchemeId,
} from './storage.ts';
export { PROFILE_CPU, USER_DEMANDS, USER_PROFILES, type UserProfile } from './user-profiles.ts';
export {
  BOUNDARIES,
  VULNERABILITIES,
  VULNERABILITY_IDS,
  type Boundary,
  type LeakCondition,
  type SiblingLeak,
  type VulnerabilityId,
} from './vulnerabilities.ts';
export { GUEST_SYSTEMS, WORKLOADS, WORKLOAD_IDS, type GuestOs, type WorkloadId } from './workloads.ts';
