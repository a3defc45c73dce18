/** A pool's mean can keep a limit that the hosts with its large VMs break. */
import { flatMap } from '../collections.ts';
import { countOf, type PoolInputs } from '../host/index.ts';
import { SLACK } from '../math.ts';
import { ranked } from '../rank.ts';
import type { HostGroup } from '../scenario/index.ts';
import { survivorsOf } from './failures.ts';
import type { Fleet } from './fleet.ts';
import { readyPct, utilizationPct } from './operating-point.ts';
import { balanced } from './whole-spread.ts';

export interface Overload {
  hosts: HostGroup;
  limit: 'cpu' | 'ready';
  figurePct: number;
  limitPct: number;
}

/** The placement is a rule of thumb, and a scheduler would even out less than this. */
const NOTABLE_EXCESS = 1.1;

/** The host group that is furthest over a limit on the load, in any failure that the pool must survive. */
export function worstOverload(inputs: PoolInputs, fleet: Fleet): Overload | undefined {
  if (fleet.length < 2) return undefined;
  const placed = flatMap(survivorsOf(inputs, fleet)(countOf(fleet)), balanced).filter(
    ({ vms, byGuest }) => byGuest && vms > SLACK,
  );
  const { limits } = inputs;
  const figures = flatMap(placed, (batch): Overload[] => {
    const hosts = batch.host.group;
    return [
      { hosts, limit: 'cpu', figurePct: utilizationPct([batch]) ?? 0, limitPct: limits.utilizationPct },
      { hosts, limit: 'ready', figurePct: readyPct([batch]) ?? 0, limitPct: limits.readyPct },
    ];
  });
  return ranked(
    figures.filter(({ figurePct, limitPct }) => figurePct > NOTABLE_EXCESS * limitPct),
    ({ figurePct, limitPct }) => [-figurePct / limitPct],
  )[0];
}
