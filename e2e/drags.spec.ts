import { writeFileSync } from 'node:fs';
import { estateOf } from '../bench/estates.ts';
import { expect, test } from './support/app.ts';
import { sizeOf } from './support/cli.ts';
import { optionsFold } from './support/planning.ts';

test('a drag ends on the value that a click there gives, and goes no further once let go', async ({
  app,
}) => {
  const { mouse } = app.page;
  const slider = app.slider('Utilization');
  const { x, y, width, height } = await slider.boundingBox();
  const at = (share) => [x + Math.round(width * share), y + height / 2];
  for (const share of [0.1, 0.37, 0.62, 0.93]) {
    await mouse.click(...at(share));
    const clicked = await slider.inputValue();
    await mouse.move(...at(0.5));
    await mouse.down();
    await mouse.move(...at(share), { steps: 5 });
    await mouse.up();
    await mouse.move(...at(0.75), { steps: 2 });
    await expect(slider).toHaveValue(clicked);
  }

  await mouse.down();
  await mouse.move(...at(0.6), { steps: 2 });
  await mouse.down({ button: 'middle' });
  await mouse.up();
  const letGoAt = await slider.inputValue();
  await mouse.move(...at(0.3), { steps: 3 });
  await mouse.up({ button: 'middle' });
  await expect(slider).toHaveValue(letGoAt);

  await mouse.down();
  await mouse.move(x - 400, y + 300, { steps: 5 });
  await mouse.up();
  await mouse.move(...at(0.5), { steps: 2 });
  await expect(slider).toHaveValue(await slider.getAttribute('min'));
});

test('positions that are passed again, around another edit, give the figures of the command line', async ({
  app,
  file,
}) => {
  await app.drag('Utilization', 80, 60, 75);
  await app.select('Survive', '2 hosts out');
  await app.drag('Utilization', 60, 90, 75);
  await app.drag('HT policy', 3, 0, 3);
  await app.saveAs(file('after.json'));
  const toBuy = sizeOf(file('after.json')).pools.reduce((all, { horizon }) => all + horizon.extraHosts, 0);
  await expect(app.region('Extra hosts')).toContainText(`+${toBuy} to buy`);
});

test('a headline that takes another line keeps it until the drag ends', async ({ app }) => {
  const { page } = app;
  await app.enter('Utilization, typed', '90');
  await app.settled();
  // However slow the machine, no step of this drag counts as a long rest.
  await page.evaluate(() => {
    const wait = window.setTimeout;
    window.setTimeout = (action, ms) => (ms >= 400 ? 0 : wait(action, ms));
  });
  const headlineHeight = () =>
    page.locator('.summary').evaluate(async (summary) => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return summary.offsetHeight;
    });
  const { x, y, width, height } = await app.slider('Utilization').boundingBox();
  await app.drag('HT policy', 3);
  await page.mouse.move(x + 0.8 * width, y + height / 2);
  await page.mouse.down();
  const tall = await headlineHeight();
  await page.mouse.move(x + 0.1 * width, y + height / 2, { steps: 4 });
  expect(await headlineHeight()).toBe(tall);
  await page.mouse.up();
  await expect.poll(headlineHeight).toBeLessThan(tall);
});

test('the heat map keeps its cells through a drag, and its outline follows', async ({ app }) => {
  await optionsFold(app, 'Heat map and waterfall');
  const map = app.page.getByRole('table', { name: 'Extra hosts by utilization and HT policy' });
  await expect(map).toBeVisible();
  await app.settled();
  const cells = await map.getByRole('button').allTextContents();
  await app.drag('Utilization', 81);
  await app.drag('HT policy', 3);
  await expect(map.locator('[aria-current="true"]')).toHaveAccessibleName(/HT off at 80%$/);
  await expect(map).toContainText('Utilization (81%)');
  expect(await map.getByRole('button').allTextContents()).toEqual(cells);
});

test('a cell of the heat map gives the same plan wherever the slider was dragged first', async ({
  app,
  file,
}) => {
  await optionsFold(app, 'Heat map and waterfall');
  const cell = app.page.getByRole('button', { name: /HT off at 80%$/ });
  await cell.click();
  const direct = await app.saveAs(file('direct.json'));
  await app.drag('Utilization', 4);
  await app.settled();
  await cell.click();
  expect((await app.saveAs(file('dragged.json'))).pools).toEqual(direct.pools);
});

test('the hosts chart of many pools names one, and adds them all up on request', async ({ launch, file }) => {
  writeFileSync(file('nine.json'), JSON.stringify(estateOf(9, 4500)));
  const app = await launch({ args: [file('nine.json')] });
  const inPlace = (hosts) => app.page.getByText(`${hosts} in place`, { exact: true });
  const { pools, totals } = sizeOf(file('nine.json'));
  await expect(inPlace(pools[0].entered.hosts)).toBeVisible();
  await app.button('All 9 pools').focus();
  await app.page.keyboard.press('Enter');
  await expect(inPlace(totals.hosts)).toBeVisible();
  await expect(app.button('One pool')).toBeFocused();
  await app.page.keyboard.press('Enter');
  await expect(inPlace(pools[0].entered.hosts)).toBeVisible();
});
