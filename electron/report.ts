import { setTimeout as delay } from 'node:timers/promises';
import { BrowserWindow, type WebContents } from 'electron';
import * as z from 'zod';
import { PDF_OPTIONS, REPORT_PAGE, REPORT_TIMEOUT_MS } from '../src/host/pdf-layout.ts';
import type { Paper } from '../src/host/types.ts';
import { appUrl } from './app-protocol.ts';
import { LOCKED_DOWN } from './lockdown.ts';

const rendered = z.object({ paper: z.enum(['A4', 'Letter']) });

/** Lays the report out in a hidden window that has no preload, and so no way into this process. */
async function withReport<T>(
  scenarioText: string,
  output: (contents: WebContents, paper: Paper) => Promise<T>,
): Promise<T> {
  const window = new BrowserWindow({
    show: false,
    width: 900,
    webPreferences: { ...LOCKED_DOWN, backgroundThrottling: false },
  });
  try {
    await window.loadURL(appUrl(REPORT_PAGE));
    const outcome: unknown = await Promise.race([
      window.webContents.executeJavaScript(`window.renderReport(${JSON.stringify(scenarioText)})`),
      delay(REPORT_TIMEOUT_MS, undefined, { ref: false }),
    ]);
    if (outcome === undefined) throw new Error('The report took too long to lay out.');
    return await output(window.webContents, rendered.parse(outcome).paper);
  } finally {
    window.destroy();
  }
}

export const reportPdf = (scenarioText: string): Promise<Uint8Array> =>
  withReport(scenarioText, (contents, pageSize) => contents.printToPDF({ ...PDF_OPTIONS, pageSize }));

export const printReport = (scenarioText: string): Promise<null> =>
  withReport(
    scenarioText,
    (contents, pageSize) =>
      new Promise((resolve, reject) => {
        contents.print({ printBackground: true, pageSize }, (isDone, reason) =>
          isDone || /cancel/i.test(reason) ? resolve(null) : reject(new Error(`Printing failed: ${reason}`)),
        );
      }),
  );
