import { resolve } from 'node:path';
import { app } from 'electron';
import { messageOf } from '../src/host/decode.ts';
import { readText, writeWhole } from '../src/host/disk.ts';
import { registerAppScheme, serveApp } from './app-protocol.ts';
import { lockDownSession, lockDownWindows } from './lockdown.ts';
import { openMainWindow } from './main-window.ts';
import { reportPdf } from './report.ts';

async function run(): Promise<void> {
  // The command line passes a switch; a file manager passes the file itself.
  const file = process.argv.slice(1).find((argument) => /^[^-].*\.json$/i.test(argument));
  const openPath = app.commandLine.getSwitchValue('scenario') || (file && resolve(file));
  const pdfPath = app.commandLine.getSwitchValue('report-to');

  await app.whenReady();
  lockDownSession();
  serveApp();
  if (!pdfPath || !openPath) return openMainWindow(openPath);
  await writeWhole(pdfPath, await reportPdf(await readText(openPath)));
  app.exit(0);
}

registerAppScheme();
lockDownWindows();
// By default Electron quits when the hidden report window closes, before the PDF is written.
app.on('window-all-closed', () => {});
run().catch((error: unknown) => {
  console.error(messageOf(error));
  app.exit(1);
});
