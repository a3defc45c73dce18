import { join } from 'node:path';
import { protocol } from 'electron';
import { staticFile } from '../src/host/static-files.ts';

const SCHEME = 'corewise';
const HOST = 'app';

export const appUrl = (path: string): string => `${SCHEME}://${HOST}${path}`;

export function isAppUrl(url: string): boolean {
  try {
    const { protocol: scheme, host } = new URL(url);
    return scheme === `${SCHEME}:` && host === HOST;
  } catch {
    return false;
  }
}

/** Must run before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function serveApp(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = isAppUrl(url) ? await staticFile(join(__dirname, '../ui'), new URL(url).pathname) : null;
    return file
      ? new Response(file.body, { headers: file.headers })
      : new Response('Not found', { status: 404 });
  });
}
