import {
  button,
  entry,
  expectTexts,
  expectTotals,
  field,
  pressFor,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';

const example = useExample();

async function setRole(page, name, role) {
  await button(page, `Edit ${name}`).click();
  await field(page, 'Role').selectOption(role);
  await button(page, 'Save').click();
}

test('a player renames their own seat, and every page and earlier roll follows', async () => {
  const keeper = await example.startTable();
  const rogue = await keeper.invite('PLAYER', 'Rogue');
  await rollAs(rogue, '1d6');
  const [host, page] = [await example.sit(keeper), await example.sit(rogue)];
  await expectTexts(button(page, /^Edit/), ['Edit']);
  await button(page, 'Edit Rogue').click();
  expect(
    await page
      .getByLabel('Role')
      .or(button(page, /New link|Remove/))
      .count(),
  ).toBe(0);

  await field(page, 'Name').fill(' ');
  await button(page, 'Save').click();
  await see(page.locator('.people .field').getByRole('alert'), /blank|empty/);
  await field(page, 'Name').fill('Mira');
  await button(page, 'Save').click();
  await see(page, 'Mira, player');
  await expectTexts(host.locator('.name'), ['Mira', 'Mira', 'Keeper', 'Mira']);
  await button(page, 'Tables').click();
  await expectTexts(button(page, / as /), ['Crypt as Mira']);
});

test("a page follows its seat's role, and a former host sees no more secrets", async () => {
  const keeper = await example.startTable();
  const rogue = await keeper.invite('PLAYER', 'Rogue');
  await rollAs(keeper, '7d1', { hidden: true, note: 'Ambush' });
  const [host, page] = [await example.sit(keeper), await example.sit(rogue)];
  await field(page, 'Notation').fill('3d1');
  await expectTotals(page, '?');

  await setRole(host, 'Keeper', 'player');
  await see(host.getByRole('alert'), /host/);
  await setRole(host, 'Rogue', 'host');
  await see(page, 'Rogue, host');
  await expectTotals(page, '7');
  await field(page, 'Invite a player').fill('Bard');
  await button(page, 'Make a link').click();
  await field(page, 'Link for Bard').waitFor();

  await setRole(host, 'Rogue', 'player');
  await see(page, 'Rogue, player');
  await rollAs(keeper, '2d1', { hidden: true });
  await button(page, 'Roll').click();
  await entry(page, 3).waitFor();
  expect(await page.locator('.log .total').allTextContents()).toEqual(['3', '?', '?']);
  expect(await page.content()).not.toMatch(/Ambush|Link for|Publish/);
  await button(page, 'Verify').click();
  await see(page, 'No fault found');

  await setRole(host, 'Rogue', 'spectator');
  await see(page, 'Rogue, spectator');
  expect(await button(page, 'Roll').count()).toBe(0);
});

test('a host replaces their own link, and keeps their seat and journal', async () => {
  const keeper = await example.startTable();
  const [page, thief] = [await example.sit(keeper), await example.sit(keeper)];
  await roll(page, '1d1');
  await expectTotals(page, '1');
  await pressFor(page, 'Keeper', 'New link');
  expect(await field(page, 'Link for Keeper').inputValue()).not.toContain(keeper.token);
  await see(thief, 'no longer knows your seat');

  await page.reload();
  await expectTexts(page.locator('.people .name'), ['Keeper']);
  await button(page, 'Publish the secret').click();
  await see(page, 'Every roll is proved');
  await button(page, 'Tables').click();
  await expectTexts(button(page, / as /), ['Crypt as Keeper']);
  expect(await page.getByText('no longer knows').count()).toBe(0);
});

test('seats whose names look alike are told apart, even by one who copies the mark', async () => {
  const keeper = await example.startTable();
  const names = ['Ann', 'ann\u200b'];
  const seats = [await keeper.invite('PLAYER', names[0]), await keeper.invite('PLAYER', names[1])];
  const markedAs = (name, { seat }) => `${name} (${seat.id.slice(0, 4)})`;
  const marked = seats.map((seat, at) => markedAs(names[at], seat));
  for (const seat of seats) await rollAs(seat, '1d6');
  const copier = await keeper.invite('PLAYER', marked[0]);

  const page = await example.sit(keeper);
  const people = page.locator('.people .name');
  await expectTexts(people, ['Keeper', ...marked, markedAs(marked[0], copier)]);
  await expectTexts(page.locator('.faces .name'), marked);
  await pressFor(page, marked[0], 'Remove');
  await expectTexts(people, ['Keeper', marked[1], markedAs(marked[0], copier)]);
  await expectTexts(page.locator('.log .name'), marked.toReversed());
});
