import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app } from 'electron';
import * as z from 'zod';

const schema = z.object({
  recentFiles: z.array(z.string()).default([]),
  lastFolder: z.string().optional(),
  window: z
    .object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), isMaximized: z.boolean() })
    .optional(),
});
type Preferences = z.output<typeof schema>;

const path = () => join(app.getPath('userData'), 'preferences.json');

export function preferences(): Preferences {
  try {
    return schema.parse(JSON.parse(readFileSync(path(), 'utf8')));
  } catch {
    return schema.parse({});
  }
}

/** A preference that cannot be written must not fail the save or the close that changed it. */
export function prefer(changes: Partial<Preferences>): void {
  try {
    writeFileSync(path(), JSON.stringify({ ...preferences(), ...changes }, null, 2));
  } catch (error) {
    console.error(error);
  }
}
