import { recordOf } from '../collections.ts';
import { NO_DEMAND } from '../demand/index.ts';
import type { EstatePool } from '../estate/index.ts';
import { LIMITS, noHeadroom } from '../limits/index.ts';
import { NO_MARGINS } from './margins.ts';
import type { Likely, Side } from './types.ts';

const nothing = (): Likely => ({ typical: 0, low: 0, high: 0 });

/** Today of a new pool, or the plan of one that is merged away. It needs nothing, so it fits. */
export const absentSide = ({ platform, htPolicy }: EstatePool): Side => ({
  isAbsent: true,
  platform,
  htPolicy,
  fits: true,
  hostsNeeded: 0,
  limitedBy: 'min-hosts',
  bindsWithZoneOut: false,
  vmsPerHost: 0,
  utilizationPct: null,
  readyPct: null,
  deliveredCores: 0,
  schedulableCpus: null,
  hosts: 0,
  hostsByLimit: recordOf(LIMITS, () => 0),
  actualVmsPerHost: null,
  readyMs: null,
  counterPct: null,
  memoryPct: null,
  askedCores: 0,
  usefulCapacityCores: 0,
  cpuBindsAtLoadPct: null,
  headroom: noHeadroom(),
  vcpuPerCore: null,
  storage: { neededTiB: 0, usableTiB: null },
  ghz: null,
  sessions: null,
  pods: null,
  hostGroups: [],
  likely: { hostsNeeded: nothing(), vmsPerHost: nothing(), readyPct: null },
  margins: NO_MARGINS,
  demand: NO_DEMAND,
  openExposures: [],
  warnings: [],
});
