import { spawnServer } from '../support/command';
import {
  button,
  expectTexts,
  expectTotals,
  field,
  intercept,
  isInView,
  PHONE,
  pressFor,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';
import { times, until } from '../support/scratch';

const example = useExample();
const WAITING = 'Waiting for the server';
const ROLL = /mutation Roll/;

function keysSentBy(page) {
  const keys = [];
  page.on('request', (request) => {
    if (ROLL.test(request.postData())) keys.push(request.postDataJSON().variables.key);
  });
  return keys;
}

test('a roll made while the server is down waits, and is made once when it is back', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  const keys = keysSentBy(page);
  await rollAs(host, '1d1');
  await expectTotals(page, '1');

  await example.server.kill();
  await see(page, 'Reconnecting');
  await roll(page, '2d1');
  await see(page, WAITING);
  await field(page, 'Notation').press('Enter');
  example.server = await spawnServer(example.settings);

  await see(page, 'Live');
  await expectTotals(page, '2', '1');
  expect(keys.length).toBeGreaterThan(1);
  expect(new Set(keys).size).toBe(1);
});

test('a silent connection is noticed, and no roll made meanwhile is missed', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  const keys = keysSentBy(page);
  example.network.hang();
  await rollAs(host, '1d1');
  await roll(page, '2d1');
  await see(page, WAITING);
  await see(page, 'Reconnecting');
  await until(() => keys.length > 1);
  await expectTotals(page);

  example.network.mend();
  await see(page, 'Live');
  await expectTotals(page, '2', '1');
  expect(new Set(keys).size).toBe(1);
});

test('UNAVAILABLE is tried again under the same key', async () => {
  const page = await example.sit(await example.startTable());
  const keys = keysSentBy(page);
  const json = { errors: [{ message: 'no database', extensions: { code: 'UNAVAILABLE' } }] };
  await intercept(page, ROLL, (route) =>
    keys.length < 3 ? route.fulfill({ json }) : route.fallback(),
  );
  await roll(page, '1d1');
  await see(page, WAITING);
  await expectTotals(page, '1');
  expect(keys).toEqual([keys[0], keys[0], keys[0]]);
});

test('a roll that counted is shown as done, though its response is lost', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  await intercept(page, ROLL, (route) => route.fetch().then(() => route.abort()));
  await roll(page, '1d1', 'Attack');
  await expectTotals(page, '1');
  await until(async () => (await field(page, 'Note').inputValue()) === '');
  await roll(page, '1d1', 'Attack');
  await expectTotals(page, '1', '1');
  expect(await page.getByText(/Waiting|no answer|fetch/).count()).toBe(0);
});

test('in the end it says that there was no answer, and trying again keeps the key', async () => {
  const host = await example.startTable();
  const page = await example.sit(host, { time: Date.now() });
  const keys = keysSentBy(page);

  example.network.cut();
  await roll(page, '1d1', 'Attack');
  await see(page, WAITING);
  await page.clock.fastForward(20_000);
  await see(page, 'no answer');
  expect(await host.wholeLog()).toEqual([]);

  example.network.mend();
  await button(page, 'Roll').click();
  await expectTotals(page, '1');
  await expectTexts(page.getByRole('alert'), []);
  expect(new Set(keys).size).toBe(1);
});

test('odds need no server, and a page reloaded in an outage recovers by itself', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  example.network.cut();
  await field(page, 'Notation').fill('2d6');
  await see(page, 'From 2 to 12');

  await Promise.all([page.waitForEvent('requestfailed'), page.reload()]);
  await see(page, 'The server cannot be reached');
  await rollAs(host, '1d1');
  example.network.mend();
  await see(page, 'Live');
  await expectTotals(page, '1');
});

test('a first visitor is told that the server is down, until it is back', async () => {
  example.network.cut();
  const page = await example.visit();
  await see(page, 'The server cannot be reached');
  example.network.mend();
  await expectTexts(page.locator('.outage'), []);
});

test('rolls asked for during a wait are all made, in order, each as it was asked', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  example.network.cut();
  await roll(page, '1d1');
  await roll(page, '2d6r1');
  await roll(page, '2d1');
  await field(page, 'Hidden').check();
  await see(page, 'already sent, and cannot be hidden');
  await roll(page, '2d1');
  await expectTexts(page.locator('.waiting bdi'), [
    'Open roll of 1d1',
    'Open roll of 2d6r1',
    'Open roll of 2d1',
    'Hidden roll of 2d1',
  ]);

  example.network.mend();
  await expectTotals(page, '2', '2', '1');
  expect((await host.entries()).map(({ isHidden }) => isHidden)).toEqual([false, false, true]);
  await see(page.getByRole('alert'), /Open roll of 2d6r1: .*ro1 to reroll once/);
});

test('Publish both, held up or sent again, opens no roll made after it was pressed', async () => {
  const host = await example.startTable();
  await rollAs(host, '1d1', { hidden: true });
  const page = await example.sit(host, { time: Date.now() });
  const hiddenness = async () => (await host.entries()).map(({ isHidden }) => isHidden);

  await intercept(page, /mutation RevealSecret/, (route) => route.abort());
  await button(page, /Publish both/).click();
  await see(page, WAITING);
  await rollAs(host, '2d1', { hidden: true });
  await expectTotals(page, '2', '1');
  await page.clock.fastForward(20_000);
  await see(page, 'no answer');
  await page.unrouteAll({ behavior: 'wait' });
  await button(page, 'Send again').click();
  await see(page.getByRole('alert'), 'Nothing was opened');
  expect(await hiddenness()).toEqual([true, true]);

  await button(page, /Publish both/).click();
  await see(page, 'A host has published');
  expect(await hiddenness()).toEqual([false, false]);
});

describe('when the server does what was asked, but its answer is lost', () => {
  /** The first two answers to each request that matches are lost. */
  function loseAnswers(page, pattern) {
    let sent = 0;
    return intercept(page, pattern, (route) =>
      ++sent % 3 ? route.fetch().then(() => route.abort()) : route.fallback(),
    );
  }
  const viewerOf = async (page, name) =>
    example.server
      .as(new URL(await field(page, `Link for ${name}`).inputValue()).hash.slice(1))
      .ok('{ viewer { name table { seats { name } } } }');

  test('one table starts, one player is invited, and each link works', async () => {
    const page = await example.visit();
    await loseAnswers(page, /mutation/);
    const tables = new Set();
    page.on('request', (request) => {
      if (/mutation StartTable/.test(request.postData())) tables.add(request.postData());
    });
    await field(page, 'Your name').fill('Keeper');
    await button(page, 'Start').click();
    await field(page, 'Invite a player').fill('Rogue');
    await button(page, 'Make a link').click();
    const expected = { name: 'Rogue', table: { seats: [{ name: 'Keeper' }, { name: 'Rogue' }] } };
    expect(await viewerOf(page, 'Rogue')).toEqual(expected);

    const link = field(page, 'Link for Rogue');
    const first = await link.inputValue();
    await pressFor(page, 'Rogue', 'New link');
    await until(async () => (await link.inputValue()) !== first);
    expect(await viewerOf(page, 'Rogue')).toEqual(expected);
    expect([tables.size, await page.getByRole('alert').count()]).toEqual([1, 0]);
  });

  test('publishing does not open a roll that was made between two tries', async () => {
    const host = await example.startTable();
    const page = await example.sit(host);
    await rollAs(host, '1d1', { hidden: true });
    await loseAnswers(page, /mutation RevealSecret/);
    const answered = page.waitForResponse((it) => /RevealSecret/.test(it.request().postData()));
    await button(page, /Publish both/).click();
    await see(page, 'A host has published a secret');
    await rollAs(host, '2d1', { hidden: true });
    await answered;
    expect((await host.entries()).map(({ isHidden }) => isHidden)).toEqual([false, true]);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('a host who replaces their own link is not locked out', async () => {
    const host = await example.startTable();
    const page = await example.sit(host);
    await loseAnswers(page, /mutation/);
    await pressFor(page, 'Keeper', 'New link');
    await see(page, 'Replacing your link');
    const expected = { name: 'Keeper', table: { seats: [{ name: 'Keeper' }] } };
    expect(await viewerOf(page, 'Keeper')).toEqual(expected);
    expect((await host.refused('{ viewer { id } }')).code).toBe('UNAUTHENTICATED');
  });

  test('after the page has given up, Send again gets the link of the same seat', async () => {
    const page = await example.sit(await example.startTable(), { time: Date.now() });
    await intercept(page, /mutation Invite/, (route) => route.fetch().then(() => route.abort()));
    await field(page, 'Invite a player').fill('Rogue');
    await button(page, 'Make a link').click();
    await expectTexts(page.locator('.people .name'), ['Keeper', 'Rogue']);
    await page.clock.fastForward(20_000);
    await see(page, 'It may have counted');
    await page.unrouteAll({ behavior: 'wait' });
    await button(page, 'Send again').click();
    expect((await viewerOf(page, 'Rogue')).table.seats).toHaveLength(2);
  });
});

test('on a phone an outage is in view, however far the page is scrolled', async () => {
  const host = await example.startTable();
  await times(6, () => rollAs(host, '1d6'));
  const page = await example.sit(host, PHONE);
  await button(page, 'Verify').scrollIntoViewIfNeeded();
  example.network.cut();
  await see(page, 'Reconnecting');
  expect(await isInView(page.getByText('Reconnecting'))).toBe(true);
});
