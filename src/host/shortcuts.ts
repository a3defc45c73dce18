import type { Command } from './types.ts';

/** Each goes with Ctrl, or Cmd on macOS. */
export const SHORTCUTS: { command: Command; key: string; hasShift?: true }[] = [
  { command: 'new', key: 'n' },
  { command: 'open', key: 'o' },
  { command: 'save', key: 's' },
  { command: 'save-as', key: 's', hasShift: true },
  { command: 'export-pdf', key: 'e' },
  { command: 'print', key: 'p' },
  { command: 'undo', key: 'z' },
  { command: 'redo', key: 'z', hasShift: true },
  { command: 'redo', key: 'y' },
];
