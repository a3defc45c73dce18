import { randomUUID } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { app, dialog, type BrowserWindow, type FileFilter } from 'electron';
import { readText, writeWhole } from '../src/host/disk.ts';
import type { FileRef, OpenedFile, SaveRequest } from '../src/host/types.ts';

const SCENARIOS: FileFilter[] = [{ name: 'Corewise scenarios', extensions: ['json'] }];

/** Paths that the user chose. The page gets only a handle for each. */
const paths = new Map<string, string>();
let lastFolder: string | undefined;

function remember(path: string): FileRef {
  const handle = randomUUID();
  paths.set(handle, path);
  lastFolder = dirname(path);
  return { handle, name: basename(path) };
}

export async function openPath(path: string): Promise<OpenedFile> {
  const text = await readText(path);
  return { ...remember(path), text };
}

export async function openWithDialog(window: BrowserWindow): Promise<OpenedFile | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: lastFolder,
    filters: SCENARIOS,
    properties: ['openFile'],
  });
  return canceled || !filePaths[0] ? null : openPath(filePaths[0]);
}

export async function askWhereToSave(
  window: BrowserWindow,
  name: string,
  filters: FileFilter[],
): Promise<string | null> {
  const defaultPath = join(lastFolder ?? app.getPath('documents'), name);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath,
    filters,
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  return canceled || !filePath ? null : filePath;
}

export async function save(
  window: BrowserWindow,
  { text, suggestedName, handle }: SaveRequest,
): Promise<FileRef | null> {
  const path = paths.get(handle ?? '') ?? (await askWhereToSave(window, suggestedName, SCENARIOS));
  if (path === null) return null;
  await writeWhole(path, text);
  return remember(path);
}
