// One kind of host under one pool's settings: what mitigations cost, what it can deliver,
// and how long its vCPUs wait for a thread.
export { activeMitigations, chosenMitigations, controlsFor, hasEffect, osOf } from './active-mitigations.ts';
export { capacityOf, capacityTaken } from './capacity.ts';
export {
  calibratedValues,
  importedValues,
  isApplied,
  isFittedToDemand,
  overriddenValues,
  type Corner,
} from './coefficient-set.ts';
export { countedCores } from './counter.ts';
export { atLoad, carrying, guestDemand, hostModelOf, inGroup, perMeanVm, underInputs } from './host-model.ts';
export { contentionOf, deliveredOn, readyPctOf } from './host-state.ts';
export { effectivePolicy, hasSmt, logicalCpus } from './policy.ts';
export {
  coresOf,
  countOf,
  limitsOf,
  standaloneInputs,
  storageInputs,
  uniformInputs,
  usualControllerOf,
  zoneLossOf,
  type Inheritance,
  type PoolInputs,
  type StorageInputs,
} from './pool-inputs.ts';
export { reserveOn, storageReserveOn } from './reserve.ts';
export { busierBy, costOverTime, inSizedHours, inWaitingHours, withOnly } from './sized-hours.ts';
export type { Contention, Guest, GuestShare, HostModel } from './types.ts';
export { withCoefficients, type WatchedInputs } from './with-coefficients.ts';
export { mostWakeWait, wakeWaitOfBusiest, wakeWaitShare } from './wake-wait.ts';
