// What a pool's VMs ask for.
// Load belongs to the VMs, so it is added up here, wherever they came from.
export { NO_DEMAND, demandBasis, historyDoubts, type DemandBasis, type HistoryDoubt } from './basis.ts';
export { costlyLevels, levelsOfPart } from './costly-hours.ts';
export { seriesIn, type DerivedSeries, type FollowingVms } from './followed-series.ts';
export { fastestGrowthPct, grownCounts, grownPool, growthPctOf, yearsPlannedFor } from './growth.ts';
export { DEFAULT_PERCENTILE, levelsAt, percentileOf, rankingOf, weightedSum } from './percentile.ts';
export { atLevel, ownPeakOf, poolDemand, type SizedVms } from './pool-demand.ts';
export { enteredCores, historyOf, type PoolHistory } from './pool-history.ts';
export { scaledVms } from './scaled-vms.ts';
export { packSamples, sampleAt, samplesOf } from './series.ts';
export { MS_PER_DAY, MS_PER_HOUR, type Timeline } from './timeline.ts';
export { sizedForUsers, underWorkload, userChoiceOf, withVcpus, type UserChoice } from './users.ts';
