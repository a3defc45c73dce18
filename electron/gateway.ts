import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { keysOf } from '#models/collections.ts';
import { messageOf } from '../src/host/decode.ts';
import {
  REQUESTS,
  type Operation,
  type Reply,
  type RequestOf,
  type ResponseOf,
} from '../src/host/ipc-contract.ts';
import type { Command } from '../src/host/types.ts';
import { isAppUrl } from './app-protocol.ts';
import { COMMAND_CHANNEL, REQUEST_CHANNEL } from './channels.ts';

export type Handlers = {
  [Name in Operation]: (request: RequestOf<Name>) => ResponseOf<Name> | Promise<ResponseOf<Name>>;
};

const isFromApp = ({ sender, senderFrame }: IpcMainInvokeEvent, window: BrowserWindow) =>
  sender === window.webContents && senderFrame?.parent === null && isAppUrl(senderFrame.url);

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- it ties a request's type to its handler's
async function answer<Name extends Operation>(
  handlers: Handlers,
  operation: Name,
  request: unknown,
): Promise<Reply<unknown>> {
  const parsed = REQUESTS[operation].safeParse(request);
  if (!parsed.success) return { error: `Refused a malformed "${operation}" request.` };
  try {
    return { value: await handlers[operation](parsed.data) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** The only way from the page into the main process. */
export function openGateway(window: BrowserWindow, handlers: Handlers): void {
  ipcMain.handle(REQUEST_CHANNEL, (event, name: unknown, request: unknown) => {
    const operation = keysOf(REQUESTS).find((known) => known === name);
    return operation && isFromApp(event, window)
      ? answer(handlers, operation, request)
      : { error: 'Refused an unknown request.' };
  });
}

export const sendCommand = (window: BrowserWindow, command: Command): void =>
  window.webContents.send(COMMAND_CHANNEL, command);
