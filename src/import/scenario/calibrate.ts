import { resolveCpu } from '#models/catalog/cpus.ts';
import { required } from '#models/collections.ts';
import { fleetOf } from '#models/engine/fleet.ts';
import { counterPct, runningOf } from '#models/engine/operating-point.ts';
import { effectivePolicy, logicalCpus } from '#models/engine/policy.ts';
import { standaloneSetup, type Setup } from '#models/engine/setup.ts';
import { findRoot } from '#models/math.ts';
import { BOUNDS } from '#models/scenario/bounds.ts';
import { withDefaults } from '#models/scenario/defaults.ts';
import { FORMAT, FORMAT_VERSION } from '#models/scenario/schema.ts';
import type { PoolFile } from '#models/scenario/types.ts';
import type { Shape } from './host-shapes.ts';

/** The counter stops at 100, where any demand would match. */
const HIGHEST_READING = 99.9;
const MAX_SCALE = 4;

/** The pool as the export saw it: today's settings, no busy hour, and every host running. */
function asMeasured(pool: PoolFile): Setup {
  const { pools } = withDefaults({ format: FORMAT, version: FORMAT_VERSION, name: '', pools: [pool] });
  return { ...standaloneSetup(required(pools[0], 'pool'), 'baseline', 'typical'), spareHosts: 0, load: 1 };
}

/** How many CPUs the platform's counter divides a host's usage by. */
export function countedCpusIn(pool: PoolFile): (shape: Shape) => number {
  const setup = asMeasured(pool);
  return ({ cpu, cores }) =>
    setup.platform.counter.over === 'cores'
      ? cores
      : logicalCpus(setup, effectivePolicy(setup, resolveCpu(cpu)), cores);
}

const readingOf = (setup: Setup) => counterPct(setup, runningOf(setup)) ?? 0;

/** What the platform's CPU counter would have read when the export was taken. */
export const baselineReadingPct = (pool: PoolFile): number => readingOf(asMeasured(pool));

/**
 * Turns the groups' measured usage into demand. Each group's mitigations are divided out first;
 * one common factor then takes out stalls and unlike CPUs, so that the counter reads `targetPct`.
 */
export function demandsFor(pool: PoolFile, targetPct: number): number[] {
  const setup = asMeasured(pool);
  const { guests } = required(fleetOf(setup)[0], 'host group').host;
  const scaled = (scale: number) =>
    guests.map(({ group, inflation }) => ({
      ...group,
      utilizationPct: Math.min(BOUNDS.vcpuUtilizationPct.max, (scale * group.utilizationPct) / inflation),
    }));
  const excess = (scale: number) =>
    readingOf({ ...setup, vms: scaled(scale) }) - Math.min(targetPct, HIGHEST_READING);
  const isBusy = guests.some(({ group }) => group.utilizationPct > 0);
  return scaled(isBusy ? findRoot(excess, 0, MAX_SCALE, 1e-5) : 1).map((group) => group.utilizationPct);
}
