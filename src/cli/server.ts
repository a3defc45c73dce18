import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { staticFile } from '../host/static-files.ts';
import { UI_ROOT } from './paths.ts';

export interface LaunchFile {
  name: string;
  text: string;
}

const LOOPBACK = '127.0.0.1';

const withLaunchFile = (html: string, { name, text }: LaunchFile) =>
  html.replace(
    '</head>',
    `<meta name="launch-file" data-name="${encodeURIComponent(name)}" data-text="${encodeURIComponent(text)}"></head>`,
  );

/** Serves the UI to this machine alone. */
export async function serveUi(launchFile?: LaunchFile): Promise<{ url: string; close: () => void }> {
  // Other users of the machine can reach the port too, so a scenario goes only to whoever was shown this.
  const launchQuery = launchFile ? `?open=${crypto.randomUUID()}` : '';

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = '/', query] = (request.url ?? '/').split('?');
    // Another site could point its own name at this address.
    const isOwnName = /^(127\.0\.0\.1|localhost):\d+$/.test(request.headers.host ?? '');
    const file = isOwnName ? await staticFile(UI_ROOT, path) : null;
    if (!file) return void response.writeHead(404).end('Not found');
    const body =
      launchFile && path === '/' && `?${query}` === launchQuery
        ? withLaunchFile(file.body.toString(), launchFile)
        : file.body;
    response.writeHead(200, file.headers).end(body);
  }

  const server = createServer((request, response) => void respond(request, response)).listen(0, LOOPBACK);
  await once(server, 'listening');
  const address = server.address();
  const port = typeof address === 'object' ? address?.port : address;
  return {
    url: `http://${LOOPBACK}:${port}/${launchQuery}`,
    close: () => server.close().closeAllConnections(),
  };
}
