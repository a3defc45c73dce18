import { setTimeout as delay } from 'node:timers/promises';
import { quantile } from '#models/math.ts';
import { installProbe } from './probe.ts';

const WARM_UP_MOVES = 20;
const MOVES = 120;
const SINGLE_MOVES = 15;
/** After the charts are current, so that each move's charts are timed on their own. */
const REST_MS = 100;

const p95 = (values) => (values.length > 0 ? quantile(values, 0.95) : NaN);
export const untilSettled = (page) =>
  page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'), null, { timeout: 120_000 });

/** Holds the thumb and sweeps it back and forth over the middle of the track, as fast as the page takes moves. */
async function sweep(page, name, moves, afterMove = async () => {}) {
  const { x, y, width, height } = await page.getByRole('slider', { name, exact: true }).boundingBox();
  const shareAt = (move) =>
    name === 'HT policy'
      ? [0.03, 0.35, 0.65, 0.97, 0.65, 0.35][move % 6]
      : 0.3 + Math.abs((move % 80) - 40) / 80;
  await page.mouse.move(x + width * shareAt(0), y + height / 2);
  await page.mouse.down();
  await afterMove();
  for (let move = 1; move <= moves; move++) {
    await page.mouse.move(x + width * shareAt(move), y + height / 2);
    await afterMove();
  }
  await page.mouse.up();
}

async function probed(page, action) {
  await untilSettled(page);
  await delay(REST_MS);
  await page.evaluate(() =>
    Object.assign(window.probe, { figures: [], firstVisits: [], charts: [], longTasks: [], settledAt: 0 }),
  );
  await action();
  await page.waitForFunction(() => window.probe.settledAt > 0, null, { timeout: 120_000 });
  return page.evaluate(() => JSON.parse(JSON.stringify(window.probe)));
}

async function untilChartsRest(page) {
  await page.waitForFunction(() => window.probe.areChartsCurrent(), null, { polling: 20 });
  await delay(REST_MS);
}

/** In ms, for the slowest of the sliders. `figures` selects what must be painted and current. */
export async function timeDrags(page, figures, sliders, { timesCharts = true } = {}) {
  // The loader names functions through this helper, which the page lacks.
  await page.evaluate('globalThis.__name = (value) => value');
  await page.evaluate(installProbe, figures);
  const [continuous, single] = [[], []];
  for (const name of sliders) {
    await sweep(page, name, WARM_UP_MOVES);
    continuous.push(await probed(page, () => sweep(page, name, MOVES)));
    await untilSettled(page);
    if (timesCharts && (await page.evaluate(() => window.probe.findCharts())) > 0)
      single.push(await probed(page, () => sweep(page, name, SINGLE_MOVES, () => untilChartsRest(page))));
  }
  return {
    figures: Math.max(...continuous.map((run) => p95(run.figures))),
    /** The first slider's median over the positions that it had not passed, and so could not remember. */
    firstVisits: quantile(continuous[0].firstVisits, 0.5),
    /** Null without a chart in view. */
    charts:
      single.length > 0
        ? Math.max(...single.map((run) => p95(run.charts.filter((time) => time !== null))))
        : null,
    longestTask: Math.max(0, ...[...continuous, ...single].flatMap((run) => run.longTasks)),
    settle: Math.max(...continuous.map((run) => run.settledAt - run.releasedAt)),
  };
}

/** The page's heap in MiB after 100 and after 1,000 separate drags. */
export async function heapAfterDrags(page) {
  const session = await page.context().newCDPSession(page);
  const { x, y, width, height } = await page
    .getByRole('slider', { name: 'Utilization', exact: true })
    .boundingBox();
  const heaps = [];
  for (let drag = 1; drag <= 1000; drag++) {
    const at = (step) => [x + width * (0.3 + ((drag * 7 + step * 3) % 50) / 100), y + height / 2];
    await page.mouse.move(...at(0));
    await page.mouse.down();
    await page.mouse.move(...at(1));
    await page.mouse.up();
    if (drag !== 100 && drag !== 1000) continue;
    await untilSettled(page);
    await delay(1500);
    await session.send('HeapProfiler.collectGarbage');
    heaps.push((await session.send('Runtime.getHeapUsage')).usedSize / 2 ** 20);
  }
  return heaps;
}
