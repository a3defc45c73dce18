import type { MenuCommand } from './command-labels.ts';

/** Each goes with Ctrl, or Cmd on macOS. */
export const SHORTCUTS: { command: MenuCommand; key: string; hasShift?: true }[] = [
  { command: 'new', key: 'n' },
  { command: 'open', key: 'o' },
  { command: 'import', key: 'i' },
  { command: 'save', key: 's' },
  { command: 'save-as', key: 's', hasShift: true },
  { command: 'export-pdf', key: 'e' },
  { command: 'print', key: 'p' },
  { command: 'undo', key: 'z' },
  { command: 'redo', key: 'z', hasShift: true },
  { command: 'redo', key: 'y' },
];
