// The file resolved into two estates, today and the plan.
// Every edit to either is here, for the sketch, the ways out and the rollout alike.
export { openAlternative, plansOf, type Alternative } from './alternatives.ts';
export { followingDefaults, withAssumedSettings } from './assumed-settings.ts';
export { reshapeVms } from './change-groups.ts';
export {
  addHosts,
  addVms,
  asWritten,
  editHosts,
  editVms,
  moveHosts,
  moveVms,
  planRef,
  removeGroup,
  withHostsReplaced,
} from './edit-groups.ts';
export { copiesOf, deletePools, freeName, insertPools, mergePools, splitPool } from './edit-pools.ts';
export {
  setPlanMitigations,
  setPlanSettings,
  setTodaysMitigations,
  toggled,
  withGuestPreset,
} from './edit-settings.ts';
export { mapPools, patched, poolById, poolsById, withPool } from './file-pools.ts';
export { flowsOf } from './flows.ts';
export { followToday } from './follow-today.ts';
export { couldBeNode, unmarkedNodesOf, withNodesMarked } from './listed-nodes.ts';
export {
  counterpartOf,
  detachedLists,
  estateOf,
  findHosts,
  findVms,
  groupToAdd,
  isHardware,
  isNested,
  loadOwners,
  pairOf,
  planDiffersIn,
  plannedPool,
  plansIn,
  poolBelow,
  poolIn,
  poolsInside,
  sideIn,
} from './lookup.ts';
export { PLAN_RULES } from './plan-issues.ts';
export { withHostCpu } from './reference-cpu.ts';
export { familyOf, including, narrowedTo } from './relatives.ts';
export { reshaped, tidy } from './reshape.ts';
export { loadPctOf, mergeTargetOf, resolve } from './resolve.ts';
export { isPlanOnly, plannedSettings } from './settings.ts';
export { withPlansSpelledOut } from './spelled-out.ts';
export type {
  Estate,
  EstatePool,
  Estates,
  GroupList,
  GroupRef,
  Origin,
  PlacedHosts,
  PlacedVms,
  PoolPair,
} from './types.ts';
export { withoutPlans } from './without-plans.ts';
