import { join } from 'node:path';
import { run, spawnServer } from '../support/command';
import {
  button,
  entry,
  expectTexts,
  expectTotals,
  field,
  intercept,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';
import { scratchDirectory, times } from '../support/scratch';

const example = useExample();
const report = (page) => page.getByRole('region', { name: 'Fair play' });
const findings = (page) => report(page).getByRole('listitem').allTextContents();
const expectGreen = (page) => expectTexts(page.locator('.proved'), ['Every roll is proved.']);

async function expectAmber(page, counts) {
  await expectTexts(page.locator('.unproved'), [`${counts} proved. No fault found so far.`]);
  expect(await page.locator('.proved').count()).toBe(0);
}

test('it is green only once every roll is recomputed, and is told of each secret', async () => {
  const keeper = await example.startTable();
  const [host, player] = [await example.sit(keeper), await example.sit(await keeper.invite())];
  await roll(host, '4d6kh3');
  await entry(host, 1).waitFor();
  await field(host, 'Hidden').check();
  await roll(host, '2d1');
  await entry(host, 2).waitFor();
  await roll(player, '3d6!');
  await entry(player, 3).waitFor();

  await button(player, 'Verify').click();
  await expectAmber(player, '0 of 3 rolls');
  expect(await findings(player)).toEqual([
    expect.stringMatching(/^2 rolls awaiting a secret/),
    expect.stringMatching(/^1 roll hidden/),
    expect.stringMatching(/^From #1 to #3, no roll was changed/),
  ]);

  await button(host, 'Publish the secret').click();
  await see(player, 'A host has published a secret');
  await expectAmber(player, '2 of 3 rolls');
  await expectAmber(host, '2 of 3 rolls');

  // From here on, nobody presses Verify.
  await button(entry(host, 2), 'Reveal to the table').click();
  await see(player, '1 roll awaiting a secret');
  await button(host, /Publish both/).click();
  await expectGreen(player);
  await expectGreen(host);
  await rollAs(keeper, '1d6');
  await expectAmber(player, '3 of 4 rolls');
  await see(player, 'From #1 to #4');
});

test('the journal outlives a reload, has the rolls of two tabs, and is saved for verify', async () => {
  const host = await example.startTable();
  await host.ok('mutation { setTableRules(playersMayReroll: true) { id } }');
  const page = await example.sit(await host.invite());
  const tab = await page.context().newPage();
  await tab.goto(example.address);
  await roll(page, '1d{6,6}', ' Loaded ');
  await button(entry(tab, 1), /^d2: 6/).click();
  await button(tab, 'Reroll 1 die').click();
  await entry(page, 2).waitFor();
  await host.ok('mutation { revealSecret { id } }');
  await page.reload();
  await button(page, 'Verify').click();
  await expectGreen(page);
  await see(report(page), /^#1, #2: .*faces/);

  // Play goes on between the two downloads.
  await button(page, 'Save the log and your journal').click();
  const directory = scratchDirectory();
  for (const [at, name] of ['log-2.json', 'journal-2.json'].entries()) {
    const link = page.getByRole('link', { name });
    const [file] = await Promise.all([page.waitForEvent('download'), link.click()]);
    await file.saveAs(join(directory, file.suggestedFilename()));
    await rollAs(host, '1d6');
    await expectAmber(page, `2 of ${3 + at} rolls`);
  }
  const [, ...words] = (await page.getByText(/^graphql-dice verify/).textContent()).split(' ');
  const args = words.map((word) => (word.endsWith('.json') ? join(directory, word) : word));
  expect(await run(args)).toMatchObject({ status: 0, stdout: expect.stringMatching(/Every roll/) });
});

test('rolls from before the page was opened are not called proved', async () => {
  const host = await example.startTable();
  await rollAs(host, '1d6');
  const page = await example.sit(await host.invite());
  await rollAs(host, '1d6');
  await host.ok('mutation { revealSecret { id } }');
  await expectAmber(page, '1 of 2 rolls');
  await see(report(page), /^#1: .*commitment/);
});

test('the journal does not grow with the rolls of others', async () => {
  const host = await example.startTable();
  const page = await example.sit(await host.invite());
  await times(60, () => rollAs(host, '1d6'));
  await entry(page, 60).waitFor();
  const [, saved] = (await page.evaluate('Object.entries(localStorage)')).find(([key]) =>
    key.startsWith('dice-journal'),
  );
  expect(JSON.parse(saved).events.map(({ saw }) => saw.rollCount)).toEqual([0, 60]);
});

test("neither a crash nor an open draw from a covered bag is taken for the server's cheating", async () => {
  const host = await example.startTable();
  const page = await example.sit(await host.invite());
  const { id } = await host.ok('mutation { createBag(items: [{ name: "a", count: 3 }]) { id } }');
  for (const hidden of [true, false]) {
    await host.ok(`mutation { drawFromBag(id: "${id}", hidden: ${hidden}) { id } }`);
  }
  await roll(page, '1d6');
  await entry(page, 3).waitFor();

  await example.server.kill();
  await see(page, 'Reconnecting');
  example.server = await spawnServer(example.settings);
  const { table } = await host.ok('{ viewer { table { commitment } } }');
  await page.getByText(table.commitment).waitFor({ state: 'attached' });
  await roll(page, '1d6');
  await button(page, 'Verify').click();
  await expectAmber(page, '0 of 4 rolls');
  await host.ok('mutation { revealSecret(includingHidden: true) { id } }');
  await expectGreen(page);
});

/** The page's requests that match get the server's response, as `change` leaves its table. */
const tamper = (page, pattern, change) =>
  intercept(page, pattern, async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    change(json.data.viewer.table);
    await route.fulfill({ response, json });
  });

test.each([
  ['a changed total', /nonceKind/, ({ rolls }) => rolls.entries[0].total++, 'Roll #1: '],
  [
    'a log cut short',
    /first: 1\)/,
    ({ rolls }) => rolls.totalCount--,
    'Roll #2: the log ends before it',
  ],
])('catches %s', async (_, pattern, change, problem) => {
  const host = await example.startTable();
  const page = await example.sit(host);
  await rollAs(host, '1d1');
  await rollAs(host, '2d1');
  await expectTotals(page, '2', '1');
  await tamper(page, pattern, change);
  await button(page, 'Verify').click();
  await see(page, 'This log cannot be trusted');
  await see(page, problem);
});

/** A page that is shown the table as `change` leaves it. */
async function misledPage(change) {
  const host = await example.startTable();
  await rollAs(host, '1d1');
  const page = await example.visit();
  await tamper(page, /query Seated/, change);
  await page.goto(`${example.address}#${host.token}`);
  await see(page, /Live|Reload/);
  await page.unrouteAll();
  return page;
}

test('catches a sound log, if the page was shown another result', async () => {
  const page = await misledPage(({ log }) => (log.entries[0].breakdown = '9'));
  await button(page, 'Verify').click();
  await see(page, 'Roll #1: it is not the roll');
});

test('catches a sound log, if the page was shown another hash before a reload', async () => {
  const page = await misledPage((table) => (table.logHash = 'a'.repeat(64)));
  await page.reload();
  await button(page, 'Verify').click();
  await see(page, 'Roll #1: its logHash is not the one that you saw');
});

test('says so when the log has gone back behind what the page saw', async () => {
  const page = await misledPage(({ log }) => (log.entries[0].sequence = 2));
  await see(page, 'The server has lost rolls that this page saw');
});

test('catches a roll that is not the one that the page asked for', async () => {
  const page = await example.sit(await example.startTable());
  await intercept(page, /mutation Roll/, (route) =>
    route.continue({ postData: route.request().postData().replace('Attack', 'Attack!') }),
  );
  await roll(page, '1d20', 'Attack');
  await entry(page, 1).waitFor();
  await button(page, 'Verify').click();
  await see(page, /Roll #1: .*note/);
});
