import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium, expect } from '@playwright/test';
import { findChromium } from '../../src/cli/runtimes.ts';
import { PDF_OPTIONS } from '../../src/host/pdf-layout.ts';
import { CLI } from './cli.ts';

/** The print dialog cannot be driven, so a frame notes what it was asked to print. */
function replacePrinting() {
  let render;
  Object.defineProperty(window, 'renderReport', {
    set(value) {
      render = value;
    },
    get: () => render && ((text, options) => render((window.laidOut = text), options)),
  });
  window.print = () => (window.top.printed = window.laidOut);
}

export async function launchBrowser(_folder, { args = [], locale = 'en-US' } = {}) {
  const server = spawn(process.execPath, [CLI, '--browser', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
  const browser = await chromium.launch({ executablePath: findChromium() });
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  // The benchmark's loader names functions through this helper, which the page lacks.
  await context.addInitScript('globalThis.__name = (value) => value');
  await context.addInitScript(replacePrinting);
  const page = await context.newPage();
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(url);

  return {
    page,
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    async choosing(path, action) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
      await chooser.setFiles(path);
    },
    async saving(path, action) {
      const [download] = await Promise.all([page.waitForEvent('download'), action()]);
      await download.saveAs(path);
    },
    async exportPdf(path) {
      await page.evaluate(() => (window.printed = undefined));
      await page.getByRole('button', { name: 'Export PDF' }).click();
      await expect.poll(() => page.evaluate(() => window.printed), { timeout: 120_000 }).toBeTruthy();
      const report = await context.newPage();
      await report.goto(new URL('/report.html', url).href);
      const { paper } = await report.evaluate(
        (text) => window.renderReport(text),
        await page.evaluate(() => window.printed),
      );
      await report.pdf({ ...PDF_OPTIONS, format: paper, path });
      await report.close();
    },
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}
