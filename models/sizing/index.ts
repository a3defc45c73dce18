// The answer for each pool and for the estate: hosts needed, density, ranges and warnings.
// Also calibration, which fits the model to what a user measured.
export {
  calibrateReady,
  calibrateTest,
  measuredChangePct,
  measuredReadyPct,
  modelledChangePct,
  modelledReadyPct,
  type ReadyMeasurement,
  type TestMeasurement,
} from './calibration.ts';
export { cornerRanges } from './corners.ts';
export { counterOf, loadsForCounter } from './counter-reading.ts';
export type { PlanFinding, Severity } from './finding-types.ts';
export { calibrateFromHistory, type HistoryFit } from './history-calibration.ts';
export { MONTHS_SEARCHED, horizonInputs, runsOutMonthOf } from './horizon.ts';
export { likelyCapacityChange, likelyDeliveredChange } from './likely-change.ts';
export {
  coresIfApart,
  planCeilings,
  readyOverTime,
  sidesOverTime,
  type Ceiling,
  type DemandCurve,
  type ReadyOverTime,
  type SideOverTime,
} from './load-over-time.ts';
export { marginsOf, readyMargin, withOddsShifted } from './margins.ts';
export { inputsOf, poolInputs } from './nesting.ts';
export { loadScenario, readScenario, scenarioFrom } from './open-scenario.ts';
export {
  comparePolicies,
  needUnderPolicy,
  readyCurves,
  underEachPolicy,
  type ReadyCurves,
} from './policies.ts';
export { setupFindings } from './findings.ts';
export { purchaseFindings } from './purchase-findings.ts';
export { MODEL_VERSION, isFromOtherModel, savedFiguresOf, withSavedResults } from './saved-results.ts';
export { sessionsOf } from './sessions.ts';
export { REALTIME_INTERVAL_SECONDS, sideFigures } from './side-figures.ts';
export { missingHosts, poolFigures, sizePool, sizeScenario, totalsOf } from './size.ts';
export type { Entered, Likely, LikelyFigures, PoolFigures, PoolSizing, Side, Sizing } from './types.ts';
export { uncertainChanges } from './uncertain-changes.ts';
export {
  loadScale,
  scalePoints,
  scaleThrough,
  utilizationAt,
  withLoads,
  type LoadScale,
  type Loads,
} from './utilization-scale.ts';
export { verdictOf, type PlacedFinding, type Verdict } from './verdict.ts';
export type { Warning, WarningCode } from './warning-types.ts';
