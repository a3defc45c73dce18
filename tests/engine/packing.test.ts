import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sized, vms } from '../support/builders.ts';

/** The fewest bins, by trying every placement. */
function fewestBins(sizes, binSize, used = []) {
  if (sizes.length === 0) return used.length;
  const [size, ...rest] = sizes;
  const choices = [...used, 0].flatMap((filled, index) =>
    filled + size <= binSize ? fewestBins(rest, binSize, used.toSpliced(index, 1, filled + size)) : [],
  );
  return Math.min(...choices);
}

it('never asks for fewer hosts than an exhaustive search, nor more than one over it', () => {
  const memorySizes = fc.array(fc.integer({ min: 50, max: 900 }), {
    minLength: 1,
    maxLength: 7,
    size: 'max',
  });
  const property = fc.property(memorySizes, (sizes) => {
    const { hostsNeeded } = sized({
      vms: sizes.map((memoryGiB) => vms('general', 1, 1, 0, { memoryGiB })),
    }).plan;
    expect([0, 1]).toContain(hostsNeeded - fewestBins(sizes, 900));
  });
  fc.assert(property, { numRuns: 200, seed: 1 });
});
