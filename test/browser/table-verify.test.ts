import {
  button,
  entry,
  expectTexts,
  expectTotals,
  intercept,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';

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
  await rollAs(keeper, '4d6kh3');
  const [host, player] = [await example.sit(keeper), await example.sit(await keeper.invite())];
  await rollAs(keeper, '2d1', { hidden: true });
  await roll(player, '3d6!');
  await entry(player, 3).waitFor();

  await button(player, 'Verify').click();
  await expectAmber(player, '0 of 3 rolls');
  expect(await findings(player)).toEqual([
    expect.stringMatching(/^2 rolls awaiting a secret/),
    expect.stringMatching(/^1 roll hidden from you/),
    expect.stringMatching(/^From #1 to #3, no roll was changed/),
    expect.stringMatching(/^2 rolls made after this page saw the commitment/),
    expect.stringMatching(/^1 roll made before this page saw the commitment/),
  ]);

  await button(host, 'Publish the secret').click();
  await see(player, 'A host has published the secret');
  await expectAmber(player, '2 of 3 rolls');
  await see(host, '1 roll awaiting a secret');

  await button(host, /Publish both/).click();
  await see(entry(player, 2), 'Revealed');
  await expectGreen(player);
  await rollAs(keeper, '1d6');
  await expectAmber(player, '3 of 4 rolls');
});

test('a reload forgets no commitment, and loaded dice are named', async () => {
  const host = await example.startTable();
  const page = await example.sit(await host.invite());
  await rollAs(host, '1d{6,6}');
  await host.ok('mutation { revealSecret { id } }');
  await expectGreen(page);
  await page.reload();
  await button(page, 'Verify').click();
  await expectGreen(page);
  await see(page, '1 roll made after this page saw the commitment');
  await see(report(page), /faces.*: #1\./);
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
  ['a log cut short', /first: 1\)/, ({ rolls }) => rolls.totalCount--, 'lacks the expected hash'],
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

/** A page that was shown the table as `change` leaves it, and then reloaded to show the truth. */
async function misledPage(host, change) {
  const page = await example.visit();
  await tamper(page, /query Seated/, change);
  await page.goto(`${example.address}#${host.token}`);
  await see(page, 'Live');
  await page.unrouteAll();
  await page.reload();
  await button(page, 'Verify').click();
  return page;
}

test.each([
  ['result', ({ log }) => (log.entries[0].breakdown = '9'), 'Roll #1: it is not the roll'],
  ['hash', (table) => (table.logHash = 'a'.repeat(64)), 'lacks the expected hash'],
])(
  'catches a sound log, if the page was shown another %s before a reload',
  async (_, change, problem) => {
    const host = await example.startTable();
    await rollAs(host, '1d1');
    await see(await misledPage(host, change), problem);
  },
);

test('is not green while a secret that it saw committed is neither in use nor published', async () => {
  const host = await example.startTable();
  await rollAs(host, '1d1');
  await host.ok('mutation { revealSecret { id } }');
  const page = await misledPage(host, (table) => (table.commitment = 'a'.repeat(64)));
  await expectAmber(page, '1 of 1 roll');
  await see(page, 'replaced a secret without publishing it');
});
