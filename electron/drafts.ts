import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app } from 'electron';
import * as z from 'zod';
import type { Draft } from '../src/host/types.ts';
import { handleFor, knownFile } from './known-files.ts';

const stored = z.object({
  text: z.string(),
  file: z.object({ path: z.string(), digest: z.string() }).optional(),
});
const path = () => join(app.getPath('userData'), 'draft.json');

/** Synchronous, so that a slow write cannot land after the save that makes it obsolete. */
export function keepDraft(draft: Draft | null): null {
  if (draft)
    writeFileSync(path(), JSON.stringify({ text: draft.text, file: knownFile(draft.file?.handle) }), {
      mode: 0o600,
    });
  else rmSync(path(), { force: true });
  return null;
}

export function recoverDraft(): Draft | null {
  try {
    const { text, file } = stored.parse(JSON.parse(readFileSync(path(), 'utf8')));
    return { text, file: file ? handleFor(file) : null };
  } catch {
    return null;
  }
}
