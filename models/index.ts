export { loadScenario, readScenario, writeScenario } from './scenario/file.ts';
export { sizePool, sizeScenario } from './engine/size.ts';
export type { ReadResult } from './scenario/validate.ts';
export type { HostGroup, Pool, Scenario, VmGroup } from './scenario/types.ts';
export type { PoolSizing, Side, Sizing } from './engine/types.ts';
