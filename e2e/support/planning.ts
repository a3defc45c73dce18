import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { examplePath } from './cli.ts';

// For the end-to-end tests of the Compare and Plan views.

export const example = (name) => JSON.parse(readFileSync(examplePath(name), 'utf8'));

export async function topic(app, view, name) {
  await app.view(view);
  await app.page.getByRole('tab', { name, exact: true }).click();
  await app.page.getByRole('tabpanel', { name, exact: true }).waitFor();
  await app.settled();
}

export const inPdf = (card) => card.getByRole('checkbox', { name: /^In PDF/ }).check();

/** The cells after the first, of the row that starts with `label`. */
export async function cellsOf(card, label) {
  const row = card.getByRole('row').filter({ has: card.page().getByText(label, { exact: true }) });
  return (await row.locator('th, td').allTextContents()).slice(1);
}

export const csvRows = (path) => Papa.parse(readFileSync(path, 'utf8'), { header: true }).data;
