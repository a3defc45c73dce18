import { writeFileSync } from 'node:fs';
import { expect, test } from './support/app.ts';
import { sizeOf } from './support/cli.ts';
import { example } from './support/planning.ts';

const scopeOf = (app) => app.page.getByRole('combobox', { name: 'What if' }).locator('option:checked');

function withPools(launch, path, names) {
  const scenario = example('desktop-cluster');
  scenario.pools = names.map((name) => ({ ...scenario.pools[0], id: undefined, name }));
  writeFileSync(path, JSON.stringify(scenario));
  return launch({ args: [path] });
}

test('ticked pools are the ones that are edited and deleted', async ({ launch, file }) => {
  const app = await withPools(launch, file('a.json'), ['First', 'North', 'South', 'West']);
  const tick = (name) => app.page.getByRole('checkbox', { name: `Tick ${name}` }).check();
  await app.button('Table').click();
  await tick('North');
  await tick('South');
  await app.unfold(/^Edit/);
  await expect(app.field('Pool name')).toHaveValue('North');
  await app.select('Pool to edit', 'South');
  await expect(app.field('Pool name')).toHaveValue('South');
  await expect(scopeOf(app)).toHaveText('2 ticked pools');

  await app.page.getByRole('searchbox').fill('north');
  await app.button('Delete the 1 ticked and shown').click();
  await expect(scopeOf(app)).toHaveText('1 ticked pool');
  await app.page.getByRole('searchbox').fill('');
  await app.button('Delete ticked').click();
  await expect(scopeOf(app)).toHaveText('All pools');
  await expect(app.page.getByText(/ticked/)).toHaveCount(0);
  expect((await app.saveAs(file('b.json'))).pools.map(({ name }) => name)).toEqual(['First', 'West']);
});

test('the sketch changes the scope only when asked, and the charts follow it', async ({ launch, file }) => {
  const app = await withPools(launch, file('a.json'), 'ABCDEFGHIJKLMNOP'.split(''));

  await test.step('the first click on a half-visible card counts', async () => {
    const scroller = app.page.locator('.sketch-scroller');
    await app.settled();
    await app.button('E').evaluate((button) => button.scrollIntoView({ block: 'start' }));
    await scroller.evaluate((element) => (element.scrollTop += 15));
    const [{ x, width }, { y }] = [await app.button('E').boundingBox(), await scroller.boundingBox()];
    await app.page.mouse.click(x + width / 2, y + 4, { delay: 200 });
    await expect(app.field('Pool name')).toHaveValue('E');
  });
  await test.step('a card’s menu selects its pool', async () => {
    await app.select('What if', 'E');
    await app.button('Actions for F').click();
    await app.page.keyboard.press('Escape');
    await expect(scopeOf(app)).toHaveText('F');
  });
  await test.step('all pools stay in scope when a group is opened, and are charted together', async () => {
    await app.select('What if', 'All pools');
    await app.pool('E').getByRole('button', { name: '630 VMs today' }).click();
    await app
      .pool('E')
      .getByRole('button', { name: /^Desktops/ })
      .click();
    await expect(app.field('Count')).toBeVisible();
    await expect(scopeOf(app)).toHaveText('All pools');
    await expect(app.page.getByRole('heading', { name: /against load: E$/ })).toBeVisible();
    await app.button('All 16 pools').click();
    await app.button('Table of Hosts needed per policy: all pools').click();
    const [{ plan }] = sizeOf(file('a.json')).pools;
    await expect(
      app.page
        .getByRole('row', { name: /^SCAv2/ })
        .getByRole('cell')
        .last(),
    ).toHaveText(String(16 * plan.hostsNeeded));
  });
  await test.step('a double click saves one alternative', async () => {
    await app.view('Options');
    await app.button('Save this plan').dblclick();
    expect((await app.saveAs(file('b.json'))).planning.alternatives).toHaveLength(1);
  });
});
