import { assertOpenable, decodeText } from './decode.ts';
import { REPORT_PAGE } from './pdf-layout.ts';
import type { Host, OpenedFile, ReportRequest } from './types.ts';

/** Without a footer template, only the stylesheet can number the pages. */
const PAGE_NUMBERS = `@page { @bottom-right { content: 'Page ' counter(page) ' of ' counter(pages); font: 8px sans-serif; color: #5b6572; } }`;

function chooseFile(): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json' });
  return new Promise((resolve) => {
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve(input.files?.[0]));
    input.click();
  });
}

async function open(): Promise<OpenedFile | null> {
  const file = await chooseFile();
  if (!file) return null;
  assertOpenable(file.name, file.size);
  return { handle: file.name, name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function print({ scenarioText }: ReportRequest): Promise<null> {
  document.querySelector('.print-frame')?.remove();
  const frame = Object.assign(document.createElement('iframe'), {
    src: REPORT_PAGE,
    className: 'print-frame',
    inert: true,
  });
  await new Promise((resolve) => {
    frame.addEventListener('load', resolve);
    document.body.append(frame);
  });
  const report = frame.contentWindow;
  if (!report?.renderReport) throw new Error('The report page did not load. Is Corewise still running?');
  await report.renderReport(scenarioText);
  report.document.head.append(
    Object.assign(report.document.createElement('style'), { textContent: PAGE_NUMBERS }),
  );
  report.print();
  return null;
}

/** The server puts a file from the command line into the page, which may not fetch anything. */
function launchFile(): OpenedFile | null {
  const { name, text } = document.querySelector<HTMLMetaElement>('meta[name="launch-file"]')?.dataset ?? {};
  if (name === undefined || text === undefined) return null;
  return { handle: decodeURIComponent(name), name: decodeURIComponent(name), text: decodeURIComponent(text) };
}

/** For machines without Electron: files are opened and downloaded, and the PDF goes through the print dialog. */
export function browserHost(): Host {
  let hasUnsavedWork = false;
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });
  return {
    launchFile: async () => launchFile(),
    open,
    async save({ text, suggestedName, handle: name = suggestedName }) {
      download(name, text);
      return { handle: name, name };
    },
    exportPdf: print,
    print,
    askToSave: async (name) =>
      window.confirm(`Discard the unsaved changes to ${name}?`) ? 'discard' : 'cancel',
    async setUnsaved(isUnsaved) {
      hasUnsavedWork = isUnsaved;
      return null;
    },
    copyText: (text) => navigator.clipboard.writeText(text).then(() => null),
    close: async () => null,
    onCommand: () => () => {},
  };
}
