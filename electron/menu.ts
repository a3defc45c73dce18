import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import { SHORTCUTS } from '../src/host/shortcuts.ts';
import type { Command } from '../src/host/types.ts';
import { sendCommand } from './gateway.ts';

const SEPARATOR = { type: 'separator' } as const;

export function installMenu(window: BrowserWindow): void {
  function item(command: Command, label: string): MenuItemConstructorOptions {
    const shortcut = SHORTCUTS.find((each) => each.command === command);
    return {
      id: command,
      label,
      accelerator: shortcut && `CmdOrCtrl+${shortcut.hasShift ? 'Shift+' : ''}${shortcut.key.toUpperCase()}`,
      // The page handles the keys, as it must in a browser; the menu only shows them.
      registerAccelerator: false,
      click: () => sendCommand(window, command),
    };
  }
  const isMac = process.platform === 'darwin';
  const file = [
    item('new', 'New'),
    item('open', 'Open…'),
    SEPARATOR,
    item('save', 'Save'),
    item('save-as', 'Save As…'),
    SEPARATOR,
    item('export-pdf', 'Export PDF…'),
    item('print', 'Print…'),
    SEPARATOR,
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      { label: '&File', submenu: [...file, { role: isMac ? 'close' : 'quit' }] },
      {
        label: '&Edit',
        submenu: [
          item('undo', 'Undo'),
          item('redo', 'Redo'),
          SEPARATOR,
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
        ],
      },
      {
        label: '&View',
        submenu: [
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          SEPARATOR,
          { role: 'togglefullscreen' },
        ],
      },
    ]),
  );
}
