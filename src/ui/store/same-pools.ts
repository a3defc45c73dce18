import type { Pool } from '#models/scenario';

type Fields = Record<string, unknown>;

function agreesApartFrom(ignored: string[], before: Fields, after: Fields): boolean {
  if (before === after) return true;
  for (const key in after) if (after[key] !== before[key] && !ignored.includes(key)) return false;
  for (const key in before)
    if (!(key in after) && before[key] !== undefined && !ignored.includes(key)) return false;
  return true;
}

/** Edits keep the identity of what they leave alone, so these comparisons stay shallow. */
export type Likeness = (before: Pool, after: Pool) => boolean;

function agreeBesidePolicy(fields: (keyof Pool)[]): Likeness {
  const ignored = [...fields.map(String), 'plan'];
  return (before, after) =>
    agreesApartFrom(ignored, before, after) && agreesApartFrom(['htPolicy'], before.plan, after.plan);
}

export const apartFromLoad: Likeness = (before, after) => agreesApartFrom(['loadPct'], before, after);
export const apartFromPlan: Likeness = (before, after) => agreesApartFrom(['plan'], before, after);
export const apartFromPolicy = agreeBesidePolicy([]);
export const apartFromLoadAndPolicy = agreeBesidePolicy(['loadPct']);

export const apartFromPosition = agreeBesidePolicy(['loadPct', 'percentile']);

/** What `apartFromPosition` leaves out. */
export const positionOf = ({ loadPct, percentile, plan }: Pool): unknown[] => [
  loadPct,
  percentile,
  plan.htPolicy,
];

export const apartFromSliders = agreeBesidePolicy(['loadPct', 'percentile', 'limits', 'spareHosts']);

export const areAlike = (before: Pool[], after: Pool[], isAlike: Likeness): boolean =>
  before.length === after.length &&
  before.every((pool, index) => {
    const other = after[index];
    return pool === other || (other !== undefined && isAlike(pool, other));
  });
