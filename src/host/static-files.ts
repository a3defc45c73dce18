import { readFile } from 'node:fs/promises';
import { extname, join, resolve, sep } from 'node:path';

/** Nothing may be loaded from, or sent to, anywhere else. Recharts and React Aria set inline styles. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "frame-src 'self'",
  "frame-ancestors 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

export interface StaticFile {
  body: Buffer<ArrayBuffer>;
  headers: Record<string, string>;
}

/** A file of the built UI, or null if the URL path names none inside `root`. */
export async function staticFile(root: string, urlPath: string): Promise<StaticFile | null> {
  try {
    const path = join(resolve(root), decodeURIComponent(urlPath === '/' ? '/index.html' : urlPath));
    const type = CONTENT_TYPES[extname(path)];
    if (!type || !path.startsWith(resolve(root) + sep)) return null;
    const headers = {
      'content-type': type,
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
    };
    return { body: await readFile(path), headers };
  } catch {
    return null;
  }
}
