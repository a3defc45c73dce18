/**
 * Runs in the page. For every pointer move that changes a slider, it times the move to the end of the first frame in
 * which `figures` is not marked as stale, and to the end of the first after which no chart in view is stale or changes.
 */
export function installProbe(figures) {
  const CHARTS = 'figure, .heat-grid';
  if ('probe' in window) return void Object.assign(window.probe, { watched: figures, passed: new Set() });
  const probe = {
    watched: figures,
    passed: new Set(),
    figures: [],
    firstVisits: [],
    charts: [],
    longTasks: [],
    releasedAt: 0,
    settledAt: 0,
  };
  Object.assign(window, { probe });
  let movedAt = 0;
  let changedAt = 0;
  function inNextTask(callback) {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', callback);
    port1.start();
    port2.postMessage(null);
  }
  const afterPaint = (callback) => requestAnimationFrame(() => inNextTask(callback));
  const isBusy = (selector) => document.querySelector(selector).getAttribute('aria-busy') === 'true';
  // All that wait for a frame share one check, since a check for each move would itself make long tasks.
  const waiting = new Map();
  function whenCurrent(selector, ...callbacks) {
    if (waiting.has(selector)) return void waiting.get(selector).push(...callbacks);
    waiting.set(selector, callbacks);
    requestAnimationFrame(() => {
      waiting.delete(selector);
      inNextTask(() =>
        isBusy(selector) ? whenCurrent(selector, ...callbacks) : callbacks.forEach((each) => each()),
      );
    });
  }

  // A move reaches the page under both names, with the same time.
  for (const name of ['pointerrawupdate', 'pointermove'])
    addEventListener(name, (event) => (movedAt = event.timeStamp), true);
  addEventListener(
    'input',
    ({ target }) => {
      const start = (changedAt = movedAt);
      const position = `${target.ariaLabel} ${target.value}`;
      const lists = probe.passed.has(position) ? ['figures'] : ['figures', 'firstVisits'];
      probe.passed.add(position);
      probe.charts.push(0);
      whenCurrent(probe.watched, () => lists.forEach((list) => probe[list].push(performance.now() - start)));
    },
    true,
  );
  // Charts take their new size when the thumb is let go, so that is timed as a move of its own.
  function onRelease({ timeStamp }) {
    changedAt = timeStamp;
    probe.charts.push(null);
  }
  addEventListener('pointerup', onRelease, true);
  addEventListener('pointerup', (event) => {
    probe.releasedAt = event.timeStamp;
    if (document.querySelector('.summary'))
      whenCurrent('.summary', () => (probe.settledAt = performance.now()));
    else probe.settledAt = event.timeStamp;
  });

  let charts = [];
  probe.findCharts = () => {
    charts = [...document.querySelectorAll(CHARTS)].filter((chart) => {
      const { top, bottom } = chart.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    });
    return charts.length;
  };
  probe.areChartsCurrent = () => charts.every((chart) => !chart.closest('[aria-busy="true"]'));
  const touches = (chart, { target, attributeName }) =>
    chart.contains(target) || (attributeName === 'aria-busy' && target.contains(chart));
  new MutationObserver((changes) => {
    const [index, start] = [probe.charts.length - 1, changedAt];
    if (index >= 0 && changes.some((change) => charts.some((chart) => touches(chart, change))))
      afterPaint(() => (probe.charts[index] = performance.now() - start));
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  new PerformanceObserver((list) =>
    probe.longTasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ type: 'longtask' });
}
