// The package's library. What is exported here stays compatible from release to release.
export { sizePool, sizeScenario } from './engine/size.ts';
export { loadScenario, readScenario, writeScenario } from './scenario/file.ts';
export { scenarioJsonSchema } from './scenario/json-schema.ts';
export { MODEL_VERSION } from './scenario/saved-results.ts';
export { scenarioSchema } from './scenario/schema.ts';
export type { PoolSizing, Side, Sizing } from './engine/types.ts';
export type { HostGroup, Pool, Scenario, ScenarioFile, VmGroup } from './scenario/types.ts';
export type { ReadResult } from './scenario/validate.ts';
