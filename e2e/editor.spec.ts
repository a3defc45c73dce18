import { expect, test } from './support/app.ts';

test('the first start shows a working example, on which both sliders change the purchase', async ({
  launch,
}) => {
  const app = await launch();
  const answer = app.page.locator('.answer');
  const toBuy = async () => {
    await app.settled();
    return Number(/^Buy (\d+) hosts?/.exec(await answer.textContent())?.[1] ?? 0);
  };
  await expect(app.page).toHaveTitle('Regional estate – Corewise');
  await expect(app.region('Isolation')).toContainText('Open → Closed');
  await expect(app.page.locator('.recharts-line-curve')).toHaveCount(4);
  await app.button('Table of Hosts needed per policy: all pools').click();
  await expect(app.page.getByRole('table').getByRole('rowheader')).toHaveText([
    'Default',
    'SCAv2',
    'SCAv1',
    'HT off',
  ]);

  const atStart = await toBuy();
  expect(atStart).toBeGreaterThan(0);
  await app.drag('HT policy', 3);
  expect(await toBuy()).toBeGreaterThan(atStart);
  await app.button('Undo').click();
  await app.drag('Utilization', 30);
  expect(await toBuy()).toBeLessThan(atStart);
});

test('figures move during a drag, which is one undo step, and return when dragged back', async ({ app }) => {
  const { page } = app;
  const before = await app.region('CPU ready').textContent();
  const start = Number(await app.slider('Utilization').inputValue());
  const { x, y, width, height } = await app.slider('Utilization').boundingBox();
  await page.mouse.move(x + width * 0.3, y + height / 2);
  await page.mouse.down();
  await expect(app.region('Extra hosts')).toContainText('0 to buy');
  await page.mouse.move(x + width * 0.9, y + height / 2, { steps: 12 });
  await expect(app.region('Extra hosts')).toContainText(/\+\d+ to buy.*8 today, \d+ short/);
  await page.mouse.up();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(app.region('CPU ready')).toHaveText(before);
  await expect(app.button('Undo')).toBeDisabled();
  await app.button('Redo').click();
  await expect(app.region('CPU ready')).not.toHaveText(before);
  await app.slider('Utilization').fill(String(start));
  await expect(app.region('CPU ready')).toHaveText(before);
});

test('the sliders act on one pool or on all, in the platform’s own words', async ({ app, file }) => {
  await app.select('What if', 'SQL');
  await expect(app.slider('HT policy')).toHaveAttribute('aria-valuetext', 'Core scheduler');
  await app.drag('HT policy', 0);
  await app.unfold('Mitigations');
  await app.page.getByRole('checkbox', { name: 'Host L1D flush: always, in the plan' }).check();
  await app.select('What if', 'All pools');
  await app.unfold('Limits');
  await app.drag('Spare hosts', 2);
  await app.enter('CPU limit, typed', '70');

  const [vdi, sql] = (await app.saveAs(file('a.json'))).pools;
  expect([vdi, sql].map((pool) => [pool.plan.htPolicy, pool.spareHosts, pool.limits.utilizationPct])).toEqual(
    [
      ['same-vm', 2, 70],
      [undefined, 2, 70],
    ],
  );
  expect(sql.plan).toEqual({
    mitigationsOn: ['host-l1d-flush-always'],
    mitigationsOff: ['host-l1d-flush-cond'],
  });
  expect(sql.baseline.mitigations).toContain('host-l1d-flush-cond');
});

test('bad input is marked at its field, and the last result stays, marked as stale', async ({ app }) => {
  const before = await app.region('Density').textContent();
  await app.page.getByRole('button', { name: /^Desktops/ }).click();
  await app.enter('Busy-hour load per vCPU', '140');
  await expect(app.field('Busy-hour load per vCPU')).toHaveAccessibleDescription(
    'Enter a number from 0 to 100.',
  );
  await expect(app.page.getByText('Stale: a field is not valid')).toBeVisible();
  await expect(app.region('Density')).toHaveText(before);
  await app.page.keyboard.press('Escape');
  await expect(app.field('Busy-hour load per vCPU')).toHaveValue('14');
  await expect(app.page.getByText(/^Stale/)).toHaveCount(0);
});

test('numbers are typed in the user’s locale', async ({ launch, file }, { project }) => {
  const app = await launch(project.name === 'electron' ? { args: ['--lang=de'] } : { locale: 'de-DE' });
  await app.unfold('Limits');
  await app.enter('Ready limit, typed', '2.5');
  await expect(app.field('Ready limit, typed')).toHaveAttribute('aria-invalid', 'true');
  await app.enter('Ready limit, typed', '2,5');
  expect((await app.saveAs(file('a.json'))).pools[0].limits.readyPct).toBe(2.5);
});

test('a VM group moves by mouse and by keyboard, today or in the plan', async ({ app }) => {
  const chip = (pool, side) => app.side(pool, side).getByRole('button', { name: /^Developers/ });
  await chip('VDI', 'Today').dragTo(app.side('SQL', 'Today'));
  await expect(chip('SQL', 'Today')).toBeVisible();
  await expect(chip('VDI', 'Today')).toHaveCount(0);

  await app.button('Actions for Developers').focus();
  for (const [key, item] of [
    ['Enter', 'Rename'],
    ['c', 'Correct today: it runs in…'],
    ['ArrowRight', 'VDI'],
  ]) {
    await app.page.keyboard.press(key);
    await expect(app.page.getByRole('menuitem', { name: item })).toBeFocused();
  }
  await app.page.keyboard.press('Enter');
  await expect(chip('VDI', 'Today')).toBeVisible();
  await expect(app.pool('SQL').getByRole('button', { name: 'Add VMs' })).toBeFocused();

  await chip('VDI', 'Today').dragTo(app.side('SQL', 'Plan'));
  await expect(chip('SQL', 'Plan')).toBeVisible();
  await expect(chip('VDI', 'Today')).toBeVisible();
  await expect(chip('VDI', 'Plan')).toHaveCount(0);
});

test('pools and groups are duplicated, renamed and deleted in place', async ({ app, file }) => {
  async function rename(actions, field, name) {
    await app.choose(actions, 'Rename');
    const input = app.page.getByRole('article').getByRole('textbox', { name: field });
    await expect(input).toBeFocused();
    await app.page.keyboard.type(`${name}\n`);
  }
  await app.choose('Actions for OLTP', 'Duplicate');
  await rename('Actions for OLTP 2', 'Group name', 'Reports');
  await app.choose('Actions for OLTP', 'Delete');
  await app.choose('Actions for VDI', 'Delete');
  await app.choose('Actions for SQL', 'Duplicate');
  await rename('Actions for SQL 2', 'Pool name', 'Standby');
  const { pools } = await app.saveAs(file('a.json'));
  expect(pools.map((pool) => [pool.name, ...pool.vms.map((group) => group.name)])).toEqual([
    ['SQL', 'Reports'],
    ['Standby', 'Reports'],
  ]);
});

test('a pool mixes host groups, with CPUs from the catalog or custom ones, and collapses when large', async ({
  app,
  file,
}) => {
  const cpu = app.page.getByRole('combobox', { name: 'CPU', exact: true });
  await app.choose('Actions for VDI', 'Add a host group');
  await cpu.fill('zen 3 7543');
  await app.page.getByRole('option', { name: 'EPYC 7543', exact: true }).click();
  await app.enter('Hosts', '40');
  await expect(app.side('VDI', 'Today')).toContainText('48 hosts of 2 kinds');
  await expect(app.side('VDI', 'Today').getByRole('img')).toHaveAccessibleName(
    '47 running, 1 spare, 0 to buy',
  );
  // Each tile's outline is one closed path: 47 and 1, at a scale of 32 in 48, rounded up.
  const outlines = await app.side('VDI', 'Today').locator('.tiles-outlined').getAttribute('d');
  expect(outlines.match(/z/g)).toHaveLength(33);
  await expect(app.pool('VDI')).toContainText('SCAv2 stays dormant on EPYC 7543');

  await app.button('Duplicate group').click();
  await cpu.fill('custom');
  await app.page.getByRole('option', { name: 'Custom CPU' }).click();
  await app.enter('Cores per socket', '24');
  const { hosts } = (await app.saveAs(file('a.json'))).pools[0];
  expect(hosts.map((group) => group.cpu)).toEqual([
    'Xeon Gold 6130',
    'EPYC 7543',
    { generation: 'zen3', cores: 24, threadsPerCore: 2, ghz: 2.8 },
  ]);
});

test('reshaping the plan leaves today as it is, and a correction to today reaches the plan', async ({
  app,
  file,
}) => {
  await app.choose('Actions for SQL', 'Reshape the VMs in the plan only');
  await app.enter('Count', '6');
  await app.button('Correct today').click();
  await expect(app.field('Count')).toHaveValue('12');
  await app.enter('Count', '20');
  await app.button('Change the plan').click();
  await expect(app.field('Count')).toHaveValue('14');
  const { vms, plan } = (await app.saveAs(file('a.json'))).pools[1];
  expect([vms[0].count, plan.vmChanges]).toEqual([20, [{ group: vms[0].id, add: -6 }]]);
});

test('changing the hosts in the plan opens the plan’s fields', async ({ app, file }) => {
  await app.choose('Actions for SQL', 'Change the hosts in the plan only');
  await app.enter('Hosts', '7');
  await expect(app.side('SQL', 'Today')).toContainText('4 hosts');
  await expect(app.side('SQL', 'Plan')).toContainText('7 hosts');
  await app.choose('Actions for SQL', 'Keep today’s hosts in the plan');
  const { hosts, plan } = (await app.saveAs(file('a.json'))).pools[1];
  expect([hosts[0].count, plan]).toEqual([4, { htPolicy: 'same-vm' }]);
});
