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
import { times, until, upTo } from '../support/scratch';

const example = useExample();
const NEW_LINK = 'Ask a host for a new link';
const namesOn = (page) => page.locator('.people .name');

async function start(page, name, click = 'click') {
  await field(page, 'Table name').fill(name);
  await field(page, 'Your name').fill('Keeper');
  await button(page, 'Start')[click]({ delay: 80 });
  await see(page, 'Live');
}

async function invite(page, name, click = 'click') {
  await field(page, 'Invite a player').fill(name);
  await button(page, 'Make a link')[click]({ delay: 80 });
  return field(page, `Link for ${name}`).inputValue();
}

test('a host invites two people, each by a link of their own, and they share a log', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const host = await example.visit('', { permissions: ['clipboard-read', 'clipboard-write'] });
  await start(host, 'Crypt');
  const links = [await invite(host, markup), await invite(host, 'Bard')];
  expect(links[0]).not.toBe(links[1]);

  await button(host.locator('.people li', { hasText: markup }), 'Copy').click();
  await see(host, 'Copied');
  expect(await host.evaluate(() => navigator.clipboard.readText())).toBe(links[0]);

  // As pasted at the end of a sentence.
  const guest = await example.visit(`${new URL(links[0]).hash}.`);
  await roll(guest, '2d1', markup);
  await expectTotals(host, '2');
  await roll(host, '1d1');
  await expectTotals(guest, '1', '2');
  await expectTexts(entry(host, 1).locator('.name, .note'), [markup, markup]);
  expect(await host.locator('img').count()).toBe(0);
  expect(guest.url()).toBe(example.address);
});

test('a seat outlives its tab, and an invitation opened over it', async () => {
  const first = await example.visit();
  await start(first, 'Crypt');
  const link = await invite(first, 'Rogue');
  const page = await first.context().newPage();
  await first.close();

  await page.goto(example.address);
  await see(page, 'Keeper, host');
  await page.goto(link);
  await see(page, 'Rogue, player');

  await button(page, 'Tables').click();
  await start(page, 'Tower');
  await button(page, 'Tables').click();
  await expectTexts(button(page, / as /), ['Tower as Keeper', 'Crypt as Rogue', 'Crypt as Keeper']);
  await button(page, 'Forget').first().click();
  await expectTexts(button(page, / as /), ['Crypt as Rogue', 'Crypt as Keeper']);
  await button(page, 'Crypt as Keeper').click();
  await see(page, 'Keeper, host');
  await expectTexts(namesOn(page), ['Keeper', 'Rogue']);
});

test('a double click starts one table, makes one link and rolls once, as does a held Enter', async () => {
  const page = await example.visit();
  const mutations = [];
  page.on('request', (request) => {
    const name = /mutation (\w+)/.exec(request.postData())?.[1];
    if (name) mutations.push(name);
  });
  await start(page, 'Crypt', 'dblclick');
  await invite(page, 'Rogue', 'dblclick');

  // The worst case: the first roll is over before the second click.
  await field(page, 'Notation').fill('1d1');
  await button(page, 'Roll').click();
  await expectTotals(page, '1');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await field(page, 'Notation').fill('2d1');
  await page.keyboard.down('Enter');
  await expectTotals(page, '2', '1');
  for (const control of [field(page, 'Notation'), button(page, 'Roll')]) {
    await control.focus();
    await page.keyboard.down('Enter');
  }
  await page.keyboard.up('Enter');

  await roll(page, '3d1');
  await expectTotals(page, '3', '2', '1');
  expect(mutations).toEqual(['StartTable', 'Invite', 'Roll', 'Roll', 'Roll']);
});

test('someone who joins after 130 rolls can go back to the first', async () => {
  const host = await example.startTable();
  await times(130, () => rollAs(host, '1d6'));
  const page = await example.sit(await host.invite());
  const expectFrom = (first, last) =>
    expectTexts(
      page.locator('.sequence'),
      upTo(last, first)
        .map((at) => `#${at}`)
        .reverse(),
    );

  await expectFrom(81, 130);
  await button(page, 'Show earlier rolls (80)').click();
  await expectFrom(1, 130);
  await rollAs(host, '1d6');
  await button(page, /1 new roll/).click();
  await expectFrom(1, 131);
  expect(await button(page, /earlier/).count()).toBe(0);
});

test('a cut-off link, a replaced link and a removed seat all say to ask the host', async () => {
  const keeper = await example.startTable();
  const rogue = await keeper.invite('PLAYER', 'Rogue');
  const host = await example.sit(keeper);
  const page = await example.visit(`#${rogue.token.slice(0, 20)}`);
  await see(page, NEW_LINK);

  await page.goto(`${example.address}#${rogue.token}`);
  await see(page, 'Live');
  await pressFor(host, 'Rogue', 'New link');
  await see(page, NEW_LINK);

  await page.goto(await field(host, 'Link for Rogue').inputValue());
  await see(page, 'Live');
  await button(host, 'Remove').click();
  await see(page, NEW_LINK);
  expect(await page.getByText(/Live|Reconnecting/).count()).toBe(0);
});

test('a table that is gone is not blamed on a link that was cut off', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  const { table } = await host.ok('{ viewer { table { id } } }');
  await host.ok(`mutation { deleteTable(id: "${table.id}") }`);
  for (const arrive of [() => {}, () => page.reload()]) {
    await arrive();
    await see(page, 'no longer knows your seat at Crypt');
    await see(page, 'the table was deleted or the server is on another database');
    expect(await page.getByText(/cut off|Keeper, host/).count()).toBe(0);
  }
});

test('an error stands beside its field until that is mended, and a roll clears the note', async () => {
  const page = await example.sit(await example.startTable());
  async function problemOf(label) {
    await page.getByRole('alert').waitFor();
    expect(await field(page, label).getAttribute('aria-invalid')).toBe('true');
    const id = await field(page, label).getAttribute('aria-describedby');
    return page.locator(`[id="${id}"]`).textContent();
  }

  await roll(page, '2d6r1', 'Attack');
  expect(await problemOf('Notation')).toContain('ro1 to reroll once');
  expect(await field(page, 'Note').inputValue()).toBe('Attack');
  await field(page, 'Notation').fill('1d1');
  await expectTexts(page.getByRole('alert'), []);

  await roll(page, '1d1', 'x'.repeat(1001));
  expect(await problemOf('Note')).toMatch(/1,?000/);
  await roll(page, '1d1', 'Attack');
  await expectTexts(page.locator('.note'), ['Attack']);
  await expectTexts(page.getByRole('alert'), []);
  expect(await field(page, 'Note').inputValue()).toBe('');
});

test('a host moves to another device by their own link, and is warned before forgetting', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  await button(page, 'Your link').click();
  const link = await field(page, 'Link for Keeper').inputValue();
  await see(await example.visit(new URL(link).hash), 'Keeper, host');

  await page.goto(`${example.address}#${(await host.invite('PLAYER', 'Rogue')).token}`);
  await see(page, 'Rogue, player');
  await button(page, 'Tables').click();
  const forget = async () =>
    (await Promise.all([page.waitForEvent('dialog'), button(page, 'Forget').first().click()]))[0];
  expect((await forget()).message()).toMatch(/Rogue's seat.*A host can make you a new link/);
  await expectTexts(button(page, / as /), ['Crypt as Keeper']);
  expect((await forget()).message()).toMatch(/Keeper's seat.*nobody can make you a new link/);
  await expectTexts(button(page, / as /), []);
  expect(await page.evaluate('localStorage.length')).toBe(0);
});

test('saved tables of one name are told apart, and dead ones leave the list', async () => {
  const hosts = await times(3, example.startTable);
  await hosts[0].invite('PLAYER', 'Rogue');
  await rollAs(hosts[1], '1d6');
  const page = await example.visit();
  for (const [at, { token }] of hosts.entries()) {
    await page.goto(`${example.address}#${token}`);
    await see(page, 'Live');
    await button(page, 'Tables').click();
    await until(async () => (await button(page, / as /).count()) === at + 1);
  }
  const { table } = await hosts[2].ok('{ viewer { table { id } } }');
  await hosts[2].ok(`mutation { deleteTable(id: "${table.id}") }`);

  await page.reload();
  await expectTexts(button(page, / as /), ['Crypt as Keeper', 'Crypt as Keeper']);
  await see(page.locator('.summary').first(), '1 roll, with Keeper.');
  await see(page.locator('.summary').last(), '0 rolls, with Keeper, Rogue.');
  await see(page, 'no longer knows your seat at Crypt');
  expect(await page.getByText('cut off').count()).toBe(0);
  const tab = await page.context().newPage();
  await tab.goto(example.address);
  await entry(tab, 1).waitFor();
});

test('with storage blocked the page works, says so, and keeps its seat through a reload', async () => {
  const script = `for (const name of ['localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } });
  }`;
  const page = await example.visit('', { script });
  await start(page, 'Crypt');
  await see(page, 'will not save your seat');
  await field(page, 'Hidden').check();
  await page.reload();
  await roll(page, '1d1');
  await see(entry(page, 1), 'Hidden');
  await button(page, 'Tables').click();
  await expectTexts(button(page, / as /), ['Crypt as Keeper']);
});
