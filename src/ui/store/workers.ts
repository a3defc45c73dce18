import { wrap, type Remote } from 'comlink';
import { memoize } from '#models/collections.ts';
import type { EngineJobs } from './engine.worker.ts';

/** Started on first use. The charts have their own, so that they never wait behind a whole estate. */
export const engineWorker = memoize<'estate' | 'charts', Remote<EngineJobs>>(() =>
  wrap(new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' })),
);
