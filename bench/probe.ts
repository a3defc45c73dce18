/**
 * Runs in the page. For every pointer move that changes a slider, it times the move to the end of the first frame in
 * which `figures` is not marked as stale, and to the end of the last frame in which a chart changed.
 */
export function installProbe(figures) {
  const probe = { figures: [], charts: [], longTasks: [], releasedAt: 0, settledAt: 0 };
  Object.assign(window, { probe });
  let movedAt = 0;
  let changedAt = 0;
  const afterPaint = (callback) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.addEventListener('message', callback);
      port1.start();
      port2.postMessage(null);
    });
  const isBusy = (selector) => document.querySelector(selector)?.getAttribute('aria-busy') === 'true';
  const whenCurrent = (selector, callback) =>
    afterPaint(() => (isBusy(selector) ? whenCurrent(selector, callback) : callback()));

  addEventListener('pointermove', (event) => (movedAt = event.timeStamp), true);
  addEventListener(
    'input',
    () => {
      const start = (changedAt = movedAt);
      probe.charts.push(0);
      whenCurrent(figures, () => probe.figures.push(performance.now() - start));
    },
    true,
  );
  addEventListener('pointerup', (event) => {
    probe.releasedAt = event.timeStamp;
    whenCurrent('.summary', () => (probe.settledAt = performance.now()));
  });

  const charts = document.querySelector('.sketch-charts');
  function onChartChange() {
    const [index, start] = [probe.charts.length - 1, changedAt];
    if (index >= 0) afterPaint(() => (probe.charts[index] = performance.now() - start));
  }
  if (charts)
    new MutationObserver(onChartChange).observe(charts, { subtree: true, childList: true, attributes: true });
  new PerformanceObserver((list) =>
    probe.longTasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ type: 'longtask' });
}
