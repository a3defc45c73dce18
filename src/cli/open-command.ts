import { basename, resolve } from 'node:path';
import { readScenarioFile } from './input.ts';
import { runElectron } from './run-electron.ts';
import { serveUi } from './server.ts';

export async function openCommand(
  path: string | undefined,
  { browser }: { browser?: boolean },
): Promise<void> {
  const launchFile =
    path === undefined ? undefined : { name: basename(path), text: (await readScenarioFile(path)).text };
  const obstacle = browser
    ? 'As asked'
    : runElectron(path === undefined ? [] : [`--scenario=${resolve(path)}`]);
  if (obstacle === null) return;
  const { url } = await serveUi(launchFile);
  console.log(`${obstacle}, so Corewise runs in your browser. Open ${url} (Ctrl+C stops it).`);
}
