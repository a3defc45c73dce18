import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { estateOf } from '../bench/estates.ts';
import { expect, test } from './support/app.ts';
import { ROOT, corewise, examplePath, pdfPages, sizeOf } from './support/cli.ts';

const MARKUP = '<b>Zürich</b> & <img src=x> $(id)';
const PAGE_BOX = /\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/;
/** In millimetres, since each Chromium rounds a sheet to its own pixels. */
const paperOf = (path) =>
  PAGE_BOX.exec(readFileSync(path, 'latin1'))
    .slice(1)
    .map((points) => Math.round((Number(points) * 25.4) / 72));

/** The browser project stands for a machine on which Electron cannot run. */
function report(project, scenario, pdf) {
  const env =
    project.name === 'electron'
      ? process.env
      : { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: join(ROOT, 'none') };
  expect(corewise(['report', scenario, '-o', pdf], { env })).toMatchObject({ status: 0, stderr: '' });
  return pdfPages(pdf);
}

test('the report takes a customer, author, notes, logo, sections and paper, and previews them', async ({
  app,
  file,
}) => {
  await app.view('Report');
  await app.field('Title').fill(MARKUP);
  await app.field('Customer').fill('Société Exemple');
  await app.field('Author').fill('Platform team');
  await app.field('Notes').fill('Figures for the budget round.');
  await app.select('Paper', 'Letter');
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.button('Choose an image…').click(),
  ]);
  await chooser.setFiles(join(ROOT, 'public/icon.png'));
  await app.page.getByRole('checkbox', { name: 'Each pool' }).uncheck();
  await app.page.getByRole('checkbox', { name: 'Working' }).check();

  const preview = app.page.frameLocator('iframe[title]');
  await expect(preview.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(preview.getByRole('img', { name: 'Logo' })).toBeVisible();
  await app.exportPdf(file('a.pdf'));
  const [first, ...rest] = await pdfPages(file('a.pdf'));
  for (const text of [MARKUP, 'For Société Exemple · By Platform team', 'Figures for the budget round.'])
    expect(first).toContain(text);
  expect(rest.join(' ')).toMatch(/1\. Demand.*Sign-off.*Signature/);
  expect(rest.join(' ')).not.toContain('Set-up Today Plan');
  expect(paperOf(file('a.pdf'))).toEqual([216, 279]);
});

test('corewise report writes the same PDF as the app, with real text and no picture', async ({ app, file }, {
  project,
}) => {
  await app.exportPdf(file('app.pdf'));
  const pages = await report(project, examplePath('desktop-cluster'), file('cli.pdf'));
  expect(pages).toEqual(await pdfPages(file('app.pdf')));
  for (const text of [
    'The plan needs',
    'Today against the plan',
    '8 in place',
    'Exposures that the plan leaves open',
  ])
    expect(pages[0]).toContain(text);
  expect(paperOf(file('cli.pdf'))).toEqual([210, 297]);
  expect(readFileSync(file('cli.pdf'), 'latin1')).not.toContain('/Subtype /Image');
});

test('no table that fits on a page is split', async ({ file }, { project }) => {
  writeFileSync(file('estate.json'), JSON.stringify(estateOf(20, 10_000)));
  const text = (await report(project, file('estate.json'), file('estate.pdf'))).join(' ');
  // A table that is split prints its head again.
  const heads = [/Set-up Today Plan/g, /Workload Count vCPUs/g, /With the spares out Today Plan/g];
  expect(heads.map((head) => text.match(head).length)).toEqual([20, 20, 20]);
});

test('a report of many pools with long names leads with those that need action, and page one still stands alone', async ({
  file,
}, { project }) => {
  const estate = estateOf(12, 6000);
  for (const [index, pool] of estate.pools.entries())
    pool.name = `Site ${index}: ${'very long name '.repeat(12)}`;
  writeFileSync(file('estate.json'), JSON.stringify({ ...estate, report: { paper: 'Letter' } }));
  const pages = await report(project, file('estate.json'), file('estate.pdf'));

  const byName = new Map(
    sizeOf(file('estate.json')).pools.map((pool) => [pool.name.split(':')[0], pool.extraHosts]),
  );
  const listed = [
    ...new Set(
      pages
        .slice(1)
        .join(' ')
        .match(/Site \d+/g),
    ),
  ].map((name) => byName.get(name));
  expect(listed).toEqual([...byName.values()].toSorted((a, b) => b - a));
  expect(pages[0]).toMatch(/Exposures that the plan leaves open.*Inside a VM/);
  expect(pages[1].replace(/Estate of 12 pools Page 2 of \d+ ?/, '')).toMatch(/^All pools/);
});
