import { fileURLToPath } from 'node:url';

// Relative to dist/cli, where this runs.
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const UI_ROOT = fileURLToPath(new URL('../ui', import.meta.url));
