// Whether a pool's VMs keep every limit on a given set of hosts,
// and the fewest hosts on which they do.
export {
  answerOf,
  answerWithLimits,
  boundAnswerOf,
  brokenLimit,
  endOfRangeOf,
  fitsAsEntered,
  otherShapeOf,
  requirementOf,
  type Answer,
  type BoundAnswer,
  type Requirement,
} from './answer.ts';
export { limitChecks, type Checks } from './checks.ts';
export { cpuBudget } from './balance.ts';
export { survivorsOf, withShareOfVms, withoutZone } from './failures.ts';
export { fleetOf, hostToAdd, inputsOn, resized, withoutLargest, type Fleet } from './fleet.ts';
export {
  cpuBindsAtLoadPct,
  limitHeadroomOf,
  limitsTaken,
  noHeadroom,
  type LimitHeadroom,
} from './headroom.ts';
export {
  askedCores,
  capacityCores,
  contention,
  counterPct,
  deliveredCores,
  demandCores,
  memoryPct,
  overHosts,
  readyPct,
  reservedCores,
  runningOf,
  usefulCapacity,
  utilizationPct,
  vcpuPerCore,
  type Running,
} from './operating-point.ts';
export { worstOverload, type Overload } from './overloaded.ts';
export { podsOf, type Pods } from './pods.ts';
export { RESOURCE_RULES, isNarrowEnough, schedulableCpus, takesEveryWidth } from './resources.ts';
export { dataTiB, fewestStorageHosts, isStorageKnown, mostHostsOf, storageRoomOf } from './storage.ts';
export { LIMITS, type Limit } from './table.ts';
export { largeGuestsOn, largestSmallOn } from './whole-places.ts';
export { balanced } from './whole-spread.ts';
export { ownLoadOf, unevenLoad } from './whole-vms.ts';
