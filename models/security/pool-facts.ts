import {
  GENERATIONS,
  PLATFORMS,
  UNDER_WINDOWS,
  isSameProduct,
  mitigationsKey,
  resolveCpu,
  type Cpu,
  type GenerationId,
  type Platform,
} from '../catalog/index.ts';
import { memoize, unique } from '../collections.ts';
import { poolBelow, type Estate, type EstatePool } from '../estate/index.ts';
import { osOf, type PoolInputs } from '../host/index.ts';

/** What decides a pool's protection, apart from its hosts and VMs. */
export type SecuritySettings = Pick<
  PoolInputs,
  'platform' | 'hypervisorVersion' | 'htPolicy' | 'forceScheduler' | 'oldMicrocode' | 'mitigations'
>;

const underWindows = memoize((platform: Platform): Platform => ({ ...platform, ...UNDER_WINDOWS }));

function platformOf({ platform: id, vms }: EstatePool): Platform {
  const platform = PLATFORMS[id];
  const runsWindows =
    !platform.isHypervisor && vms.some((group) => group.count > 0 && osOf(group) === 'windows');
  return runsWindows ? underWindows(platform) : platform;
}

export const securitySettingsOf = (pool: EstatePool, platform = platformOf(pool)): SecuritySettings => ({
  platform,
  hypervisorVersion: pool.hypervisorVersion,
  htPolicy: pool.htPolicy,
  forceScheduler: pool.forceScheduler,
  oldMicrocode: pool.oldMicrocode,
  mitigations: pool.mitigations,
});

let platformsSeen = 0;
/** Names do not tell platforms apart: several are called Windows when they run it. */
export const platformKey: (platform: Platform) => number = memoize(() => platformsSeen++);

/** Differs wherever the settings do. The version is a user's text, and its length says where it ends. */
export function settingsKey(settings: SecuritySettings): string {
  const {
    platform,
    hypervisorVersion: version,
    htPolicy,
    forceScheduler,
    oldMicrocode,
    mitigations,
  } = settings;
  return `${platformKey(platform)} ${version?.length} ${version} ${htPolicy} ${forceScheduler} ${oldMicrocode} ${mitigationsKey(mitigations)}`;
}

export const cpusIn = ({ hosts }: Pick<EstatePool, 'hosts'>): Cpu[] =>
  hosts.map(({ cpu }) => resolveCpu(cpu));

export const generationsIn = (pool: Pick<EstatePool, 'hosts'>): GenerationId[] =>
  unique(cpusIn(pool).map(({ generation }) => generation));

export const isAmd = (generation: GenerationId): boolean => GENERATIONS[generation].family === 'amd';

export const staysInstalled = (today: EstatePool, plan: EstatePool): boolean =>
  isSameProduct(today.platform, plan.platform);

/** A nested pool's nodes get the CPUs and the microcode of the hosts at the bottom, whatever CPU they name. */
export function onItsHardware(estate: Estate, pool: EstatePool): EstatePool {
  const below = poolBelow(estate, pool);
  if (!below) return pool;
  const { hosts, oldMicrocode } = onItsHardware(estate, below);
  return { ...pool, hosts, oldMicrocode: oldMicrocode || pool.oldMicrocode };
}
