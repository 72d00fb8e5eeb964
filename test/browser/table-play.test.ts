import {
  button,
  entry,
  expectTexts,
  expectTotals,
  field,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';

const example = useExample();

test('the list of people follows the table', async () => {
  const host = await example.startTable();
  const page = await example.sit(await host.invite('SPECTATOR', 'Owl'));
  const names = page.locator('.people .name');
  const { seat } = await host.invite('PLAYER', 'Rogue');
  await expectTexts(names, ['Keeper', 'Owl', 'Rogue']);
  await host.ok(`mutation { removeSeat(id: "${seat.id}") }`);
  await expectTexts(names, ['Keeper', 'Owl']);
  expect(await button(page, /Roll|a link|New link|Publish/).count()).toBe(0);
});

test('a hidden roll shows only that it was made, until it is revealed', async () => {
  const keeper = await example.startTable();
  const rogue = await keeper.invite('PLAYER', 'Rogue');
  const [host, player] = [await example.sit(keeper), await example.sit(rogue)];
  expect(await field(player, 'Hidden').count()).toBe(0);

  await field(host, 'Hidden').check();
  await roll(host, '7d1', 'Ambush');
  await expectTotals(host, '7');
  await field(host, 'Players may hide rolls').click();
  await field(player, 'Hidden').check();
  await roll(player, '3d1');
  await expectTotals(player, '3', '?');
  expect(await player.content()).not.toContain('Ambush');

  // The same tab, as another seat, must not be shown what the host's cache held.
  await host.goto(`${example.address}#${rogue.token}`);
  await expectTotals(host, '3', '?');
  await host.goto(`${example.address}#${keeper.token}`);

  await button(entry(host, 1), 'Reveal to the table').click();
  await expectTotals(player, '3', '7');
  await see(player, 'Ambush');
  await button(entry(player, 2), 'Reveal to the table').click();
  await see(entry(host, 2), 'Revealed');
});

test('Hidden stays ticked through a reload, another table and a new tab', async () => {
  const [host, elsewhere] = [await example.startTable(), await example.startTable()];
  const page = await example.sit(host);
  await field(page, 'Hidden').check();
  await page.reload();
  await roll(page, '1d1');
  await expectTotals(page, '1');

  await page.goto(`${example.address}#${elsewhere.token}`);
  await see(page, 'No rolls yet');
  expect(await field(page, 'Hidden').isChecked()).toBe(false);
  const tab = await page.context().newPage();
  await tab.goto(`${example.address}#${host.token}`);
  await roll(tab, '2d1');
  await expectTotals(tab, '2', '1');

  // To untick it in one tab leaves the other as it was.
  await field(tab, 'Hidden').uncheck();
  await page.goto(`${example.address}#${host.token}`);
  await roll(page, '3d1');
  await expectTotals(page, '3', '2', '1');
  expect((await host.entries()).map(({ isHidden }) => isHidden)).toEqual([true, true, true]);
});

test('a roll says who made it for whom, and marks dice that are not ordinary', async () => {
  const host = await example.startTable();
  const rogue = await host.invite('PLAYER', 'Rogue');
  const page = await example.sit(rogue);
  await host.ok(`mutation { rollNotation(notation: "1d6", forSeatId: "${rogue.seat.id}") { id } }`);
  await rollAs(rogue, '1d{6,6,6,6,6,6} + 1d1');
  await expectTexts(entry(page, 1).locator('.tag'), ['Rolled by Keeper for Rogue']);
  await expectTexts(entry(page, 2).locator('.tag'), ['Not ordinary dice']);
  await expectTexts(entry(page, 2).locator('.die.unusual'), ['6']);
});

test("each player's faces are drawn beside what is expected", async () => {
  const host = await example.startTable();
  const rogue = await host.invite('PLAYER', 'Rogue');
  const page = await example.sit(rogue);
  await rollAs(host, '1d20');
  await rollAs(host, '9d4', { hidden: true });
  await rollAs(rogue, '40d4');
  const captions = page.locator('.faces figcaption');
  await see(captions, 'Rogue 40 dice');
  expect(await captions.count()).toBe(1);

  const { dice } = (await host.wholeLog())[2];
  const counts = [1, 2, 3, 4].map((face) => dice.filter((die) => die.face === face).length);
  // All are measured at one moment, since a roll that arrives in the log moves the chart.
  const [line, ...boxes] = await page
    .locator('.bars')
    .evaluate((chart) =>
      [chart.querySelector('hr'), ...chart.querySelectorAll('div')].map((part) =>
        part.getBoundingClientRect().toJSON(),
      ),
    );
  const pixelsPerDie = (boxes[0].y + boxes[0].height - line.y - line.height) / 10;
  expect(boxes.map(({ height }) => Math.round(height / pixelsPerDie))).toEqual(counts);

  await field(page, 'Die').selectOption('d20');
  await see(captions, /Keeper 1 die, average \d+/);
  await see(page, 'an average of 10.5');
});

test('labels have subtotals, and each of several results is shown', async () => {
  const page = await example.sit(await example.startTable());
  await roll(page, '2d1[fire] + 3d1[cold] + 4');
  await expectTexts(entry(page, 1).locator('.subtotals .tag'), ['fire 2', 'cold 3', 'other 4']);
  await roll(page, '3#2d1');
  await roll(page, '4d1+1; 1d1');
  await expectTotals(page, '5; 1', '2; 2; 2', '9');
});

test('the successes and failures of a pool are marked', async () => {
  const page = await example.sit(await example.startTable());
  await roll(page, '(1d{8}>=8f1)+(1d{1}>=8f1)');
  for (const mark of ['8, success', '1, failure']) await button(page, new RegExp(mark)).waitFor();
  await expectTotals(page, '0');
});

test('once the host allows it, a player clicks dice to reroll just those, once', async () => {
  const keeper = await example.startTable();
  const [host, player] = [await example.sit(keeper), await example.sit(await keeper.invite())];
  // The dropped die is drawn first and shown last, and the 1 is replaced by the draw after it.
  await roll(player, '{1d1, 1d1000+1}kh1 + 1d1ro1');
  await entry(player, 1).waitFor();
  expect(await entry(player, 1).getByRole('button').count()).toBe(0);

  await field(host, 'Players may reroll').click();
  await button(entry(player, 1), /^d1000:/).click();
  await button(entry(player, 1), 'd1: 1').click();
  await button(player, 'Reroll 2 dice').click();
  await see(entry(host, 2), 'Reroll of #1');
  await see(entry(player, 1), 'Rerolled as #2');
  expect(await entry(player, 1).getByRole('button').count()).toBe(0);

  const { table } = await keeper.ok('{ viewer { table { rolls { nodes { dice { isHeld } } } } } }');
  expect(table.rolls.nodes[1].dice.map(({ isHeld }) => isHeld)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
