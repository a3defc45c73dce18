import { PLATFORMS } from '../catalog/index.ts';
import { unique } from '../collections.ts';
import type { EstatePool } from '../estate/index.ts';
import type { SideName } from '../scenario/index.ts';
import type { Arrival } from './arrivals.ts';
import { BOUNDARY_STATUSES, boundariesOn, boundaryStatus } from './boundaries.ts';
import type { Exposure } from './exposure-types.ts';
import { vulnerabilitiesIn } from './exposure.ts';
import { generationsIn, securitySettingsOf, staysInstalled } from './pool-facts.ts';
import type { SettingStep } from './step-types.ts';

export type ExposuresOf = (side: SideName, poolId: string) => Exposure[];

const staysPut = (home: EstatePool, pool: EstatePool) =>
  home.id === pool.id &&
  staysInstalled(home, pool) &&
  generationsIn(pool).every((each) => generationsIn(home).includes(each));

/** What today's hosts keep closed and the plan's do not, and whatever else makes a boundary worse. */
function lostBy(home: EstatePool, before: Exposure[], after: Exposure[]): Exposure[] {
  const known = vulnerabilitiesIn(home);
  return after.filter((exposure) => {
    const { vulnerability, boundary, cause } = exposure;
    // Inside a VM, the patches are the guest's own, and move with it.
    if (boundary === 'inside-vm' && cause.code !== 'cores-shared') return false;
    if (!boundariesOn(PLATFORMS[home.platform]).includes(boundary)) return false;
    const wasLeft = before.some((each) => each.vulnerability === vulnerability && each.boundary === boundary);
    const rankIn = (exposures: Exposure[]) => BOUNDARY_STATUSES.indexOf(boundaryStatus(exposures, boundary));
    return (known.includes(vulnerability) && !wasLeft) || rankIn([exposure]) < rankIn(before);
  });
}

/** VMs can lose protection without any setting being changed: in another pool, on other CPUs or on another platform. */
export function moveSteps(pool: EstatePool, arrivals: Arrival[], exposuresOf: ExposuresOf): SettingStep[] {
  const homes = unique(arrivals.map(({ home }) => home))
    .filter((home) => home !== undefined)
    .filter((home) => !staysPut(home, pool));
  const planned = homes.length > 0 ? exposuresOf('plan', pool.id) : [];
  const { controls, scheduler } = securitySettingsOf(pool).platform;
  return homes.flatMap((home): SettingStep[] => {
    const reopens = lostBy(home, exposuresOf('baseline', home.id), planned);
    if (reopens.length === 0) return [];
    const verify = [...(scheduler?.verify ?? []), ...controls.verify];
    return [
      {
        code: 'move-vms',
        pool: home.name,
        reopens,
        apply: null,
        rollback: null,
        verify,
        weakens: true,
        sources: [],
      },
    ];
  });
}
