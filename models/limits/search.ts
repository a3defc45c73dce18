/** The fewest hosts that pass a test, among the numbers that a pool could have. */
import { countOf, type PoolInputs } from '../host/index.ts';
import { firstPassing } from '../math.ts';
import type { Fleet } from './fleet.ts';

type Test = (hosts: number) => boolean;

/**
 * Only numbers that are even over the zones are tried. One more of unlike hosts changes which fall in the zone that is
 * lost, and can fail where fewer passed; one more for each zone cannot.
 */
function firstEven({ zoneLoss }: PoolInputs, passes: Test, min: number, max: number, guess: number) {
  const step = zoneLoss?.zones ?? 1;
  const [first, last, near] = [Math.ceil(min / step), Math.floor(max / step), Math.ceil(guess / step)];
  const rounds = firstPassing((each) => passes(each * step), first, last, near);
  return rounds === null ? null : rounds * step;
}

/** `passing` is known to pass, and is the answer if no even number below it does. */
export const fewestUpTo = (inputs: PoolInputs, passes: Test, passing: number, guess: number): number =>
  firstEven(inputs, passes, inputs.spareHosts + 1, passing - 1, guess) ?? passing;

/** On the side of `pivot` that its own result points to, and up to `most` made even. */
export function fewestEven(
  inputs: PoolInputs,
  passes: Test,
  pivot: number,
  most: number,
  guess: number,
): number | null {
  const fewest = inputs.spareHosts + 1;
  const step = inputs.zoneLoss?.zones ?? 1;
  return pivot >= fewest && passes(pivot)
    ? fewestUpTo(inputs, passes, pivot, guess)
    : firstEven(inputs, passes, Math.max(fewest, pivot + 1), most + step - 1, guess);
}

/** Hosts are bought evenly over the zones. Those that a pool has are enough if they fit, even or not. */
export function evenOverZones({ zoneLoss }: PoolInputs, entered: Fleet, fewest: number): number {
  if (!zoneLoss) return fewest;
  const even = zoneLoss.zones * Math.ceil(fewest / zoneLoss.zones);
  return fewest <= countOf(entered) ? Math.min(even, countOf(entered)) : even;
}

/** The nearest number below one that passes which fails, or leaves no host running. It need not be even. */
export function lastFailingBelow(
  { spareHosts, zoneLoss }: PoolInputs,
  passes: Test,
  passing: number,
): number {
  const lowest = Math.max(spareHosts, passing - (zoneLoss?.zones ?? 1));
  let hosts = passing - 1;
  while (hosts > lowest && passes(hosts)) hosts--;
  return hosts;
}
