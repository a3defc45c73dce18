import { wrap, type Remote } from 'comlink';
import type { EngineJobs } from './engine.worker.ts';
import { createScheduler, type Scheduler } from './scheduler.ts';

/** The worker is started for the first task. */
export const workerScheduler = <Jobs>(
  startWorker: () => Worker,
  patienceMs?: number,
): Scheduler<Remote<Jobs>> =>
  createScheduler((onCrash) => {
    const worker = startWorker();
    worker.addEventListener('error', () => onCrash(new Error('The calculation stopped unexpectedly.')));
    return { jobs: wrap<Jobs>(worker), end: () => worker.terminate() };
  }, patienceMs);

/** How long heavy work waits for a drag to pause. With two cores there is none to spare, and it waits for good. */
export const longestWait = (ms: number): number =>
  globalThis.navigator?.hardwareConcurrency <= 2 ? Infinity : ms;

/** Enough for a cold worker on a slow machine, or a drag would restart it again and again. */
const ENGINE_PATIENCE_MS = 2000;

export const engineScheduler = (): Scheduler<Remote<EngineJobs>> =>
  workerScheduler<EngineJobs>(
    () => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
    ENGINE_PATIENCE_MS,
  );
