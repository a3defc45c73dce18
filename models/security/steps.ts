import { memoizeWeakly } from '../collections.ts';
import { isHardware, type Estate, type EstatePool, type Estates } from '../estate/index.ts';
import { ranked } from '../rank.ts';
import { arrivalsIn } from './arrivals.ts';
import { guestSteps } from './guest-steps.ts';
import { hostSteps } from './host-steps.ts';
import { moveSteps, type ExposuresOf } from './move-steps.ts';
import { onItsHardware } from './pool-facts.ts';
import type { SettingStep } from './step-types.ts';

/** The hosts come first, because a guest can use only what its host offers. */
const ORDER: Record<SettingStep['code'], number> = {
  'install-platform': 0,
  'change-version': 0,
  'cannot-apply': 1,
  'enable-smt': 1,
  'disable-smt': 1,
  'set-scheduler': 2,
  'update-microcode': 3,
  'old-microcode': 3,
  'host-mitigations': 4,
  'move-vms': 5,
  'set-guest-smt': 6,
  'guest-mitigations': 7,
};

const hostedEstate = memoizeWeakly((estate: Estate): Estate =>
  estate.pools.every(isHardware)
    ? estate
    : { ...estate, pools: estate.pools.map((pool) => onItsHardware(estate, pool)) },
);

/** What takes a pool of the plan from today to the plan, in order. Its hosts and VMs may come from any pool of today. */
export function settingSteps(
  { today, plan }: Estates,
  pool: EstatePool,
  exposuresOf: ExposuresOf,
): SettingStep[] {
  const hosted = onItsHardware(plan, pool);
  const arrivals = arrivalsIn(hostedEstate(today), hosted);
  const steps = [
    ...hostSteps(today, pool),
    ...moveSteps(hosted, arrivals, exposuresOf),
    ...guestSteps(hosted, arrivals),
  ];
  return ranked(steps, ({ code }) => [ORDER[code]]);
}
