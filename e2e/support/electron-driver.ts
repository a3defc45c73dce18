import { join } from 'node:path';
import { _electron, expect } from '@playwright/test';
import { findElectron, sandboxFlags } from '../../src/cli/runtimes.ts';
import { ROOT } from './cli.ts';

/** `COREWISE_PACKAGED` names a packaged app to test in place of the checkout. */
export function electronCommand(folder, args = []) {
  const { COREWISE_PACKAGED } = process.env;
  const runtime = COREWISE_PACKAGED ? { path: COREWISE_PACKAGED } : findElectron(ROOT);
  if ('missing' in runtime) throw new Error(runtime.missing);
  const entry = COREWISE_PACKAGED ? [] : [ROOT];
  return {
    executablePath: runtime.path,
    args: [...sandboxFlags(), ...entry, `--user-data-dir=${join(folder, 'profile')}`, ...args],
  };
}

/** Native dialogs cannot be driven, so each answers from a queue that the test fills, and records what it asked. */
function replaceDialogs({ dialog }) {
  const queues = { open: [], save: [], buttons: [], asked: [] };
  Object.assign(globalThis, { dialogs: queues });
  dialog.showOpenDialog = async (_window, { defaultPath }) => {
    Object.assign(queues, { startedIn: defaultPath });
    return { canceled: queues.open.length === 0, filePaths: queues.open.splice(0, 1) };
  };
  dialog.showSaveDialog = async () => ({ canceled: queues.save.length === 0, filePath: queues.save.shift() });
  dialog.showMessageBox = async (_window, { message, buttons }) => {
    queues.asked.push(message);
    return { response: buttons.indexOf(queues.buttons.shift() ?? 'Don’t Save') };
  };
}

export async function launchElectron(folder, { args = [] } = {}) {
  const electron = await _electron.launch(electronCommand(folder, args));
  const page = await electron.firstWindow();
  // Playwright's own way to the module needs a newer Node than an old packaged runtime has.
  const main = process.env.COREWISE_PACKAGED
    ? await electron.evaluateHandle(() => process.mainModule.require('electron'))
    : electron;
  await main.evaluate(replaceDialogs);
  const queue = (kind, answer) =>
    main.evaluate((_, [name, value]) => globalThis.dialogs[name].push(value), [kind, answer]);
  const menu = (id) =>
    main.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);
  const child = electron.process();
  const exited = new Promise((resolve) => child.once('exit', resolve));

  return {
    page,
    electron,
    menu,
    queue,
    exited,
    asked: () => main.evaluate(() => globalThis.dialogs.asked),
    clipboard: () => main.evaluate(({ clipboard }) => clipboard.readText()),
    async choosing(path, action) {
      await queue('open', path);
      await action();
    },
    /** The caller waits for the file, which is written after `action` returns. */
    async saving(path, action) {
      await queue('save', path);
      await action();
    },
    async exportPdf(path) {
      await queue('save', path);
      await page.getByRole('button', { name: 'Export PDF' }).click();
      await expect(page.getByText(/^Exported /)).toBeVisible({ timeout: 120_000 });
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
    async stop() {
      if (child.exitCode === null && child.signalCode === null)
        await main.evaluate(({ app }) => app.exit(0)).catch(() => {});
      await exited;
    },
  };
}
