/** How soon figures and charts follow a drag, on each estate and in each view. */
import { memoize } from '#models/collections.ts';
import { quantile } from '#models/math.ts';
import { floorIn, withApp } from './apps.ts';
import { timeDrags } from './drags.ts';
import { record } from './record.ts';

const FIGURES_MS = 12;
const CHARTS_MS = 100;
const LONG_TASK_MS = 50;
const MAIN_SLIDERS = ['Utilization', 'HT policy'];

const floorOf = memoize(async (runtime: string) => {
  // A floor from a slow spell would ease every target.
  const floor = quantile([await floorIn(runtime), await floorIn(runtime), await floorIn(runtime)], 0.5);
  record(`${runtime}: floor`, floor, 'ms');
  return floor;
});

function recordDrags(label, { figures, firstVisits, charts }, floor) {
  record(`${label}: figures`, figures, 'ms', floor + FIGURES_MS);
  record(`${label}: figures at a new position, median`, firstVisits, 'ms');
  if (charts !== null) record(`${label}: charts`, charts, 'ms', floor + CHARTS_MS);
}

const recordLongestTask = (label, { longestTask }) =>
  record(`${label}: longest task (0 if none over ${LONG_TASK_MS})`, longestTask, 'ms', LONG_TASK_MS);

const selectFirstPool = (page) => page.getByRole('combobox', { name: 'What if' }).selectOption({ index: 1 });

export async function sketchDrags(runtime, estates) {
  const floor = await floorOf(runtime);
  for (const estate of estates)
    await withApp(runtime, estate, async ({ page }) => {
      const label = `${runtime}, ${estate}`;
      // The totals of many pools come from a worker, and the first pool's row does not wait for them.
      const all = await timeDrags(page, estate === 'small' ? '.summary' : '.pool-card', MAIN_SLIDERS);
      recordDrags(`${label}, all pools`, all, floor);
      if (estate !== 'small') record(`${label}, all pools: totals settle`, all.settle, 'ms', 1000);
      if (estate === 'large') recordLongestTask(`${label}, all pools`, all);
      await selectFirstPool(page);
      recordDrags(`${label}, one pool`, await timeDrags(page, '.summary', MAIN_SLIDERS), floor);
    });
}

/** The button that leads to each, from the one before. The Report view has no slider. */
const VIEWS = {
  Table: 'Table',
  Why: 'Why: Density',
  Load: 'Load',
  Options: 'Options',
  'Heat map': 'Heat map and waterfall',
  Security: 'Security',
  Rollout: 'Rollout',
};

export async function viewDrags() {
  const floor = await floorOf('Electron');
  await withApp('Electron', 'full', async ({ page }) => {
    await selectFirstPool(page);
    for (const [view, button] of Object.entries(VIEWS)) {
      await page.getByRole('button', { name: button, exact: true }).click();
      const sliders = view === 'Load' ? [...MAIN_SLIDERS, 'Percentile'] : MAIN_SLIDERS;
      recordDrags(`Electron, full, one pool, ${view}`, await timeDrags(page, '.summary', sliders), floor);
    }
  });
}

/** Its figures take as long as they take; the window must stay free meanwhile. */
export const largestPoolDrags = () =>
  withApp('Electron', 'largest pool', async ({ page }) => {
    const times = await timeDrags(page, '.summary', MAIN_SLIDERS, { timesCharts: false });
    recordLongestTask('One pool at the file’s limits, dragged', times);
  });
