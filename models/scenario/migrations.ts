export type Migration = (file: Record<string, unknown>) => Record<string, unknown>;

/** The first entry turns a version 1 file into version 2, and so on. Adding one raises the format's version. */
const MIGRATIONS: Migration[] = [];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

/** Takes a file of a known version through every later step. */
export function migrated(
  file: Record<string, unknown>,
  version: number,
  steps = MIGRATIONS,
): Record<string, unknown> {
  return {
    ...steps.slice(version - 1).reduce((current, step) => step(current), file),
    version: steps.length + 1,
  };
}
