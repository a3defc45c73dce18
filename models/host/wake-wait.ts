/** The floor under ready time: a vCPU that wakes waits a moment to be placed, even while a thread is free. */
import { SCHEDULERS } from '../catalog/index.ts';
import type { PoolInputs } from './pool-inputs.ts';
import type { HostModel } from './types.ts';

/** A busier vCPU runs for longer at a time, and wakes no more often. */
const MOST_WAKING_AT = 1 / 3;
/** The highest load, per core, at which the wait was measured. Beyond it the queue accounts for the rise. */
const BUSY_AT = 0.85;

const wakingAt = (demand: number) => Math.sqrt(Math.min(1, demand / MOST_WAKING_AT));

/** The share of its time that a vCPU waits at most. */
export const mostWakeWait = ({ coefficients, platform }: PoolInputs): number =>
  coefficients.value(SCHEDULERS[platform.system].wakeWait) / 100;

/** A vCPU waits when both its last core and the next one tried are taken. */
function bothTaken({ cores, reservedCores }: HostModel, guestCores: number): number {
  const busy = Math.min(1, (guestCores + reservedCores) / cores / BUSY_AT);
  return busy * busy;
}

/** Share of the time that the host's mean vCPU waits after its wake-ups. */
export function wakeWaitShare(host: HostModel, vms: number): number {
  const { inputs, mix } = host;
  if (mix.classes.length === 0) return 0;
  let waking = 0;
  for (const { count, demand } of mix.classes) waking += count * wakingAt(demand * inputs.load);
  return (mostWakeWait(inputs) * bothTaken(host, vms * inputs.load * mix.demand) * waking) / mix.width;
}

/** The most that this share would be without some of the least busy vCPUs. No vCPU that is added lowers it. */
export function wakeWaitOfBusiest(host: HostModel, vms: number): number {
  const { load } = host.inputs;
  let [vcpus, waking, guestCores, most] = [0, 0, 0, 0];
  for (const { count, demand } of host.mix.classes) {
    const untilBusy = (BUSY_AT * host.cores - host.reservedCores - guestCores) / (demand * load);
    const taken = Math.min(vms * count, untilBusy);
    if (!(taken > 0)) break;
    vcpus += taken;
    waking += taken * wakingAt(demand * load);
    guestCores += taken * demand * load;
    most = Math.max(most, (bothTaken(host, guestCores) * waking) / vcpus);
  }
  return mostWakeWait(host.inputs) * most;
}

/** A vCPU that is always runnable never wakes, so the floor fades as the queue reaches its ceiling. */
export const withWakeWait = (queued: number, ceiling: number, floor: number): number =>
  floor > 0 ? queued + floor * Math.max(0, 1 - queued / Math.max(ceiling, floor)) : queued;
