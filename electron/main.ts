import { resolve } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import * as z from 'zod';
import { messageOf } from '../src/host/decode.ts';
import { readText, writeWhole } from '../src/host/disk.ts';
import { registerAppScheme, serveApp } from './app-protocol.ts';
import { lockDownSession, lockDownWindows } from './lockdown.ts';
import { openMainWindow } from './main-window.ts';
import { reportPdf } from './report.ts';
import { offerFile } from './waiting-file.ts';

const handover = z.object({ path: z.string() });

async function startShell(): Promise<void> {
  await app.whenReady();
  lockDownSession();
  serveApp();
}

async function writeReport(scenarioPath: string, pdfPath: string): Promise<void> {
  await startShell();
  await writeWhole(pdfPath, await reportPdf(await readText(scenarioPath)));
  app.exit(0);
}

async function runApp(path: string): Promise<void> {
  if (!app.requestSingleInstanceLock({ path })) return app.quit();
  let window: BrowserWindow | undefined;
  offerFile(path);
  app.on('second-instance', (_event, _arguments, _folder, data) =>
    offerFile(handover.safeParse(data).data?.path, window),
  );
  app.on('open-file', (event, opened) => {
    event.preventDefault();
    offerFile(opened, window);
  });
  await startShell();
  window = openMainWindow();
}

// The command line passes a switch; a file manager passes the file itself.
const file = process.argv.slice(1).find((argument) => /^[^-].*\.(json|corewise)$/i.test(argument));
const scenarioPath = app.commandLine.getSwitchValue('scenario') || (file ? resolve(file) : '');
const pdfPath = app.commandLine.getSwitchValue('report-to');

// With V8's usual budget of 920, compiling the engine takes more CPU than running it during the first drags.
app.commandLine.appendSwitch('js-flags', '--max-inlined-bytecode-size-cumulative=150');
registerAppScheme();
lockDownWindows();
// By default Electron quits when the hidden report window closes, before the PDF is written.
app.on('window-all-closed', () => {});
(pdfPath ? writeReport(scenarioPath, pdfPath) : runApp(scenarioPath)).catch((error: unknown) => {
  console.error(messageOf(error));
  app.exit(1);
});
