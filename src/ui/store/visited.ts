/** A drag goes back and forth, and a position that it has passed needs no second sizing. */
import { keeper } from '#models/collections.ts';
import { familyOf } from '#models/estate';
import type { Pool, Scenario } from '#models/scenario';
import type { PoolSizing } from '#models/sizing';
import { choicesBehindFigures } from './families.ts';
import { apartFromPosition, areAlike, positionOf } from './same-pools.ts';

/** Every position of a slider, for the pools of one screen. */
const MOST_KEPT = 1000;
const kept = keeper<PoolSizing>(MOST_KEPT);

/** By pool id. Any edit that is no slider's starts another. */
const drags = new Map<string, { number: number; family: Pool[] }>();
let dragCount = 0;

export function sizedOnce(scenario: Scenario, pool: Pool, size: () => PoolSizing): PoolSizing {
  const family = familyOf(scenario, pool);
  const known = drags.get(pool.id);
  const number = known && areAlike(known.family, family, apartFromPosition) ? known.number : dragCount++;
  drags.set(pool.id, { number, family });
  return kept(JSON.stringify([number, choicesBehindFigures(scenario), family.map(positionOf)]), size);
}
