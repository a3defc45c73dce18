import type { BrowserWindow } from 'electron';
import type { OpenedFile } from '../src/host/types.ts';
import { openPath } from './files.ts';
import { sendCommand } from './gateway.ts';

let waiting: string | undefined;

/** The page takes the file when it is ready: at its start, or when told that one is waiting. */
export function offerFile(path: string | undefined, window?: BrowserWindow): void {
  waiting = path ?? waiting;
  if (!window) return;
  if (window.isMinimized()) window.restore();
  window.focus();
  if (path) sendCommand(window, 'open-waiting');
}

export async function takeWaitingFile(): Promise<OpenedFile | null> {
  const path = waiting;
  waiting = undefined;
  return path ? openPath(path) : null;
}
