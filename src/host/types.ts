import type { Scenario } from '#models';

export const COMMANDS = [
  'new',
  'open',
  'save',
  'save-as',
  'export-pdf',
  'print',
  'undo',
  'redo',
  'close',
] as const;
export type Command = (typeof COMMANDS)[number];

/** `handle` stands for a path that only the host knows. */
export interface FileRef {
  handle: string;
  name: string;
}

export interface OpenedFile extends FileRef {
  text: string;
}

export interface SaveRequest {
  text: string;
  suggestedName: string;
  /** Without one, the user is asked where. */
  handle?: string;
}

export interface ReportRequest {
  scenarioText: string;
  suggestedName: string;
}

export type SaveChoice = 'save' | 'discard' | 'cancel';

/** Everything that the UI needs from outside the page. Null means that the user cancelled; failures reject. */
export interface Host {
  launchFile: () => Promise<OpenedFile | null>;
  open: () => Promise<OpenedFile | null>;
  save: (request: SaveRequest) => Promise<FileRef | null>;
  /** Resolves to the name of the file written, if the host knows it. */
  exportPdf: (request: ReportRequest) => Promise<string | null>;
  print: (request: ReportRequest) => Promise<null>;
  askToSave: (name: string) => Promise<SaveChoice>;
  setUnsaved: (isUnsaved: boolean) => Promise<null>;
  copyText: (text: string) => Promise<null>;
  close: () => Promise<null>;
  onCommand: (listener: (command: Command) => void) => () => void;
}

export type Paper = NonNullable<Scenario['paper']>;

declare global {
  interface Window {
    /** On the report page: lays the report out, and resolves once it can be printed. */
    renderReport?: (scenarioText: string) => Promise<{ paper: Paper }>;
  }
}
