import type { HostModel } from '../host/index.ts';

/** Each function gets a slot in the hosts' own lists. Weak maps with such short-lived keys cost a tenth of a sizing. */
function keptIn(slotsOf: (host: HostModel) => unknown[]) {
  let slots = 0;
  return <T>(compute: (host: HostModel) => T): ((host: HostModel) => T) => {
    const slot = slots++;
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only `compute` fills this slot
    return (host) => (slotsOf(host)[slot] ??= compute(host)) as T;
  };
}

/** Keeps what holds for one host group, under one load and one set of limits. */
export const perHost = keptIn((host) => host.kept);
/** The same for every host with the same processors. */
export const perProcessors = keptIn((host) => host.solved.kept);
/** The same for what follows from their guests alone, under any load. */
export const perMix = keptIn((host) => host.mix.kept);
