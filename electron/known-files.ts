import { createHash, randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { FileRef } from '../src/host/types.ts';

/** A path that the user chose, and a digest of what the file held when it was last read or written here. */
export interface KnownFile {
  path: string;
  digest: string;
}

const byHandle = new Map<string, KnownFile>();

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export const knownFile = (handle: string | undefined): KnownFile | undefined => byHandle.get(handle ?? '');

/** The page gets a handle, and never the path. */
export function handleFor(file: KnownFile): FileRef {
  const handle = randomUUID();
  byHandle.set(handle, file);
  return { handle, name: basename(file.path) };
}
