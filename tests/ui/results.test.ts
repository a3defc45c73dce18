import { beforeEach, describe, expect, it, vi } from 'vitest';
import { readScenario } from '#models';
import { example } from '../../e2e/support/planning.ts';
import { utilizationTrack } from '../../src/ui/edits/utilization.ts';
import { edit, load } from '../../src/ui/store/history.ts';
import { followAtPauses, usePaced } from '../../src/ui/store/paced.ts';
import { keepResultsCurrent, settledSizing, useResults } from '../../src/ui/store/results.ts';
import { fitsInAFrame, noteDuration } from '../../src/ui/store/sizing-cost.ts';
import { useStore } from '../../src/ui/store/store.ts';

const worker = vi.hoisted(() => ({ jobs: null, calls: [] }));

// The worker's own jobs, each run when the test says so.
vi.mock('comlink', () => ({
  expose: (jobs) => (worker.jobs = jobs),
  wrap: () => ({
    measureLoad: async (...input) => worker.jobs.measureLoad(...input),
    sizePools: (input) =>
      new Promise((resolve, reject) =>
        worker.calls.push({ finish: () => resolve(worker.jobs.sizePools(input)), reject }),
      ),
  }),
}));
vi.stubGlobal(
  'Worker',
  class extends EventTarget {
    terminate() {}
  },
);
await import('../../src/ui/store/engine.worker.ts');
keepResultsCurrent();
followAtPauses();

const file = example('desktop-cluster');
file.pools[0].vms = Array.from({ length: 120 }, () => ({ ...file.pools[0].vms[0], id: undefined, count: 5 }));
let large, small;

beforeEach(() => {
  load(readScenario(JSON.stringify({ ...file, pools: [] })).scenario, { isSaved: true });
  worker.calls.length = 0;
  const { scenario } = readScenario(JSON.stringify(file));
  [large, small] = scenario.pools;
  load(scenario, { isSaved: true });
});

describe('a pool too large for a frame', () => {
  it('is sized by the worker though it is selected, and the views catch up', async () => {
    expect([...useResults.getState().staleIds]).toEqual([large.id]);
    expect(usePaced.getState()).toMatchObject({ selected: null, isBehind: true });
    worker.calls[0].finish();
    expect((await settledSizing()).totals.vms).toBe(600 + small.vms[0].count);
    expect(usePaced.getState()).toMatchObject({ selected: { pool: { id: large.id } }, isBehind: false });
  });

  it('is not started again for an edit to another pool', async () => {
    edit(({ pools }) => (pools[1].spareHosts = 2));
    worker.calls[0].finish();
    await settledSizing();
    expect(worker.calls).toHaveLength(1);
  });

  it('has its utilization measured by the worker too, once it is very large', async () => {
    const track = () => utilizationTrack(useStore.getState());
    const { shownPct } = track();
    // The same 600 VMs, in 1,600 groups.
    edit(({ pools: [{ vms }] }) =>
      vms.push(...Array.from({ length: 1480 }, (_, index) => ({ ...vms[0], id: `none-${index}`, count: 0 }))),
    );
    expect(track()).toMatchObject({ isMeasuring: true, scale: null });
    await vi.waitFor(() => expect(track().isMeasuring).toBe(false));
    expect(Math.round(track().scale.currentPct)).toBe(shownPct);
  });

  it('has its failure as a result', async () => {
    worker.calls[0].reject(new Error('Out of memory'));
    expect([await settledSizing(), useResults.getState().failure]).toEqual([null, 'Out of memory']);
  });

  it('is also one that keeps taking longer, until it is quick again', () => {
    const fitsAfter = (ms) => (noteDuration(small.id, ms), fitsInAFrame(useStore.getState().scenario, small));
    expect([2, 60, 60, 60, 2].map(fitsAfter)).toEqual([true, true, true, false, true]);
    expect([45, 45, 45].map(fitsAfter)).toEqual([true, true, true]);
  });
});
