import { memoize } from '../collections.ts';
import type { PoolInputs } from '../host/index.ts';
import { survivorsOf } from './failures.ts';
import { resized, type Fleet } from './fleet.ts';
import { LIMITS, LIMIT_RULES, type Limit } from './table.ts';

/** Whether a limit holds on so many hosts, spares included. */
export type Checks = (limit: Limit, hosts: number) => boolean;

/** What is known of one number of hosts. Each limit has a bit in `asked` and `held`. */
interface Checked {
  survivors: Fleet[] | undefined;
  asked: number;
  held: number;
}

/** `alike` are the checks of the same pool under other coefficients, and answer for what those do not move. */
export function limitChecks(inputs: PoolInputs, entered: Fleet, alike?: Checks): Checks {
  const survivorsOn = survivorsOf(inputs, entered);
  const known = memoize<number, Checked>(() => ({ survivors: undefined, asked: 0, held: 0 }));
  function check(limit: Limit, hosts: number, checked: Checked): boolean {
    const rule = LIMIT_RULES[limit];
    if (rule.scope === 'pool') return rule.holds(resized(entered, hosts), inputs);
    if (alike && !rule.followsLoad) return alike(limit, hosts);
    checked.survivors ??= survivorsOn(hosts);
    return checked.survivors.every((fleet) => fleet.length > 0 && rule.holds(fleet));
  }
  return (limit, hosts) => {
    const checked = known(hosts);
    const bit = 1 << LIMITS.indexOf(limit);
    if (!(checked.asked & bit) && check(limit, hosts, checked)) checked.held |= bit;
    checked.asked |= bit;
    return (checked.held & bit) !== 0;
  };
}
