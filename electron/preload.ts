import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../src/host/ipc-contract.ts';
import type { Command } from '../src/host/types.ts';
import { COMMAND_CHANNEL, REQUEST_CHANNEL } from './channels.ts';

const bridge: Bridge = {
  request: (operation, request) => ipcRenderer.invoke(REQUEST_CHANNEL, operation, request),
  onCommand(listener) {
    // Electron's event object stays on this side.
    const forward = (_event: unknown, command: Command) => listener(command);
    ipcRenderer.on(COMMAND_CHANNEL, forward);
    return () => void ipcRenderer.removeListener(COMMAND_CHANNEL, forward);
  },
};

contextBridge.exposeInMainWorld('corewise', bridge);
