import {
  button,
  entry,
  expectTexts,
  expectTotals,
  field,
  middleOf,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';
import { times, until } from '../support/scratch';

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

test("Hidden is ticked wherever the seat's last roll was hidden", async () => {
  const host = await example.startTable();
  const rogue = await host.invite();
  const expectTicked = (page) => until(() => field(page, 'Hidden').isChecked());
  const [page, other] = [await example.sit(host), await example.sit(host)];
  await field(page, 'Hidden').check();
  await field(page, 'Hidden').uncheck();
  await page.goto('about:blank');

  await field(other, 'Hidden').check();
  const openAlready = await example.sit(host);
  await roll(other, '1d1');
  await expectTicked(openAlready);
  await page.goBack();
  await expectTicked(page);

  await field(other, 'Hidden').uncheck();
  await button(other, 'Tables').click();
  await button(other, 'Crypt as Keeper').click();
  expect(await field(other, 'Hidden').isChecked()).toBe(true);

  // Its roll is no longer among those that a page loads.
  await times(50, () => rollAs(rogue, '1d1'));
  const late = await example.sit(host);
  expect(await field(late, 'Hidden').isChecked()).toBe(true);

  await field(late, 'Hidden').uncheck();
  await roll(late, '2d1');
  await entry(late, 52).waitFor();
  await late.reload();
  expect(await field(late, 'Hidden').isChecked()).toBe(false);
  expect((await host.entries()).at(-1).isHidden).toBe(false);
});

test('with Hidden ticked, a reroll that others will see is made only after a warning', async () => {
  const host = await example.startTable();
  const rogue = await host.invite('PLAYER', 'Rogue');
  await host.ok('mutation { setTableRules(playersMayHide: true) { id } }');
  await rollAs(host, '1d1');
  await rollAs(rogue, '1d1', { hidden: true });
  await rollAs(host, '1d1', { hidden: true });
  const page = await example.sit(host, { agrees: false });
  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.message()));

  for (const sequence of [1, 2, 3]) {
    await button(entry(page, sequence), 'd1: 1').click();
    await button(page, 'Reroll 1 die').click();
  }
  await see(entry(page, 4), 'Reroll of #3');
  expect(questions).toEqual([
    expect.stringContaining('Hidden is ticked, but everyone can see #1'),
    expect.stringContaining('Hidden is ticked, but Rogue can see #2'),
  ]);
  expect(await host.entries()).toHaveLength(4);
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
  const page = await example.sit(rogue, { hasTouch: true });
  await rollAs(rogue, '40d4');
  await rollAs(host, '9d4', { hidden: true });
  await rollAs(host, '1d20');
  const captions = page.locator('.faces figcaption');
  await see(captions, 'Rogue 40 dice');
  expect(await captions.count()).toBe(1);

  const { dice } = (await host.wholeLog())[0];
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

  const [x] = await middleOf(page.locator('.bars div').nth(2));
  await page.touchscreen.tap(x, (await middleOf(page.locator('.bars')))[1]);
  await see(captions, `3 came up ${counts[2]} time`);

  await field(page, 'Die').selectOption('d20');
  await see(captions, 'Keeper 1 die');
  await see(page, 'an average of 10.5');
});

test('the chart of faces stays on its die, outlives a seat, and says what it leaves out', async () => {
  const host = await example.startTable();
  const rogue = await host.invite('PLAYER', 'Rogue');
  await rollAs(host, '4dF');
  const page = await example.sit(host);
  await see(page.locator('.faces'), /Not counted:.*Fate dice/);
  const names = page.locator('.faces .name');
  await rollAs(host, '1d20');
  await expectTexts(names, ['Keeper']);
  await rollAs(rogue, '40d4');
  await expectTexts(page.locator('.faces option'), ['d4', 'd20']);
  await expectTexts(names, ['Keeper']);
  await page.reload();
  await expectTexts(names, ['Keeper']);

  await field(page, 'Die').selectOption('d4');
  await expectTexts(names, ['Rogue']);
  await host.ok(`mutation { removeSeat(id: "${rogue.seat.id}") }`);
  await expectTexts(names, ['Keeper']);
  expect(await field(page, 'Die').inputValue()).toBe('20');
});

test('each result and each named pool has its own dice', async () => {
  const page = await example.sit(await example.startTable());
  async function expectRows(sequence, rows) {
    const parts = entry(page, sequence).locator('.part');
    await parts.first().waitFor();
    const textsOf = (part) => part.locator('.pool, .die, .result').allTextContents();
    expect(await Promise.all((await parts.all()).map(textsOf))).toEqual(rows);
  }
  await roll(page, '1d{14}+5[attack]; 2d{4}+3[damage]');
  await expectRows(1, [
    ['14', '19'],
    ['4', '4', '11'],
  ]);
  expect(await entry(page, 1).locator('.subtotals').count()).toBe(0);

  await roll(page, 'let @p = 2d{6}; @{p}kh1; 1d1[a; b]+@p+2[luck] # x; y');
  await expectRows(2, [['@p', '6', '6'], ['6'], ['1', '15']]);
  await expectTexts(entry(page, 2).locator('.subtotals .tag'), ['a; b 1', 'luck +2']);
  await see(entry(page, 2), '# x; y');

  await button(entry(page, 2), 'd1: 1').click();
  await button(page, 'Reroll 1 die').click();
  await expectTexts(entry(page, 3).locator('.die.held'), ['6', '6']);
});

test('labels have subtotals, and each of several results is shown', async () => {
  const page = await example.sit(await example.startTable());
  await roll(page, '2d1[fire] + 3d1[cold] + 4');
  await expectTexts(entry(page, 1).locator('.subtotals .tag'), ['fire 2', 'cold 3', 'other +4']);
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
