import { setTimeout as delay } from 'node:timers/promises';
import { quantile } from '#models/math.ts';
import { installProbe } from './probe.ts';

const MOVES = 200;
const PAUSED_MOVES = 40;
/** Longer than a chart takes, so that each move's chart is timed on its own. */
const PAUSE_MS = 250;

const p95 = (values) => (values.length > 0 ? quantile(values, 0.95) : NaN);
const untilSettled = (page) => page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));

/** Holds the thumb and sweeps it back and forth over the middle of the track, as fast as the page takes moves. */
async function sweep(page, name, moves, pauseMs = 0) {
  const { x, y, width, height } = await page.getByRole('slider', { name, exact: true }).boundingBox();
  const shareAt = (move) =>
    name === 'HT policy'
      ? [0.03, 0.35, 0.65, 0.97, 0.65, 0.35][move % 6]
      : 0.3 + Math.abs((move % 80) - 40) / 80;
  await page.mouse.move(x + width * shareAt(0), y + height / 2);
  await page.mouse.down();
  for (let move = 1; move <= moves; move++) {
    await page.mouse.move(x + width * shareAt(move), y + height / 2);
    if (pauseMs > 0) await delay(pauseMs);
  }
  await page.mouse.up();
}

async function probed(page, action) {
  await untilSettled(page);
  await delay(300);
  await page.evaluate(() =>
    Object.assign(window.probe, { figures: [], charts: [], longTasks: [], settledAt: 0 }),
  );
  await action();
  await page.waitForFunction(() => window.probe.settledAt > 0);
  return page.evaluate(() => window.probe);
}

/** In ms. `figures` selects what must be painted and current. */
export async function timeDrags(page, figures, sliders, { timesCharts = true } = {}) {
  // The loader names functions through this helper, which the page lacks.
  await page.evaluate('globalThis.__name = (value) => value');
  await page.evaluate(installProbe, figures);
  const [continuous, paused] = [[], []];
  for (const name of sliders) {
    await sweep(page, name, 20);
    continuous.push(await probed(page, () => sweep(page, name, MOVES)));
    if (timesCharts) paused.push(await probed(page, () => sweep(page, name, PAUSED_MOVES, PAUSE_MS)));
  }
  return {
    // The slower of the sliders counts.
    figures: Math.max(...continuous.map((run) => p95(run.figures))),
    charts: Math.max(...paused.map((run) => p95(run.charts))),
    longestTask: Math.max(0, ...[...continuous, ...paused].flatMap((run) => run.longTasks)),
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
