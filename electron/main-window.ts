import { basename, join } from 'node:path';
import { BrowserWindow, app, clipboard, dialog, nativeTheme } from 'electron';
import { writeWhole } from '../src/host/disk.ts';
import type { SaveChoice } from '../src/host/types.ts';
import { appUrl } from './app-protocol.ts';
import { askWhereToSave, openPath, openWithDialog, save } from './files.ts';
import { openGateway, sendCommand } from './gateway.ts';
import { LOCKED_DOWN } from './lockdown.ts';
import { installMenu } from './menu.ts';
import { printReport, reportPdf } from './report.ts';

const SAVE_CHOICES: SaveChoice[] = ['save', 'discard', 'cancel'];

async function askToSave(window: BrowserWindow, name: string): Promise<SaveChoice> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: `Save the changes to ${name}?`,
    detail: 'They are lost if you do not.',
    buttons: ['Save', 'Don’t Save', 'Cancel'],
    defaultId: 0,
    cancelId: 2,
  });
  return SAVE_CHOICES[response] ?? 'cancel';
}

export async function openMainWindow(launchPath: string | undefined): Promise<void> {
  const window = new BrowserWindow({
    width: 1280,
    height: 800,
    useContentSize: true,
    minWidth: 720,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#f4f5f7',
    webPreferences: { ...LOCKED_DOWN, preload: join(__dirname, 'preload.cjs') },
  });

  let hasUnsavedWork = false;
  window.on('close', (event) => {
    if (!hasUnsavedWork) return;
    event.preventDefault();
    sendCommand(window, 'close');
  });
  // A dead page cannot answer, and must not keep the window open.
  window.webContents.on('render-process-gone', () => (hasUnsavedWork = false));
  window.on('closed', () => app.quit());

  openGateway(window, {
    launchFile: () => (launchPath === undefined ? null : openPath(launchPath)),
    open: () => openWithDialog(window),
    save: (request) => save(window, request),
    async exportPdf({ scenarioText, suggestedName }) {
      const path = await askWhereToSave(window, suggestedName, [{ name: 'PDF', extensions: ['pdf'] }]);
      if (path === null) return null;
      await writeWhole(path, await reportPdf(scenarioText));
      return basename(path);
    },
    print: ({ scenarioText }) => printReport(scenarioText),
    askToSave: (name) => askToSave(window, name),
    setUnsaved(isUnsaved) {
      hasUnsavedWork = isUnsaved;
      window.setDocumentEdited(isUnsaved);
      return null;
    },
    async copyText(text) {
      await clipboard.writeText(text);
      return null;
    },
    close() {
      hasUnsavedWork = false;
      window.close();
      return null;
    },
  });
  installMenu(window);
  await window.loadURL(appUrl('/'));
}
