import { copyFileSync } from 'node:fs';
import { run } from '../support/command';
import { expectWhole } from '../support/expect-whole';
import { fixtureOf, RELEASES } from '../support/release';
import { scratchSqlite } from '../support/scratch';

const COUNTS = {
  '0.1.0': '5 rolls verified, 1 awaiting their secret, 0 still hidden',
  '0.2.0': '9 rolls verified, 2 awaiting their secret, 3 still hidden',
  '0.3.0': '13 rolls verified, 3 awaiting their secret, 4 still hidden',
  '0.4.0': '13 rolls verified, 5 awaiting their secret, 5 still hidden',
};

describe.each(RELEASES)('what release %s stored', (release) => {
  test('its SQLite database opens whole', async () => {
    const database = scratchSqlite();
    copyFileSync(fixtureOf(release, 'dice.sqlite'), database);
    await expectWhole(database, fixtureOf(release, 'sqlite-answers.json'));
  });

  test('its export verifies', async () => {
    expect(await run(['verify', fixtureOf(release, 'log.json')])).toMatchObject({
      status: 2,
      stdout: expect.stringContaining(COUNTS[release]),
    });
  });
});

test('a journal of release 0.4.0 pins its export', async () => {
  const [log, journal] = ['log.json', 'journal.json'].map((name) => fixtureOf('0.4.0', name));
  expect(await run(['verify', log, '--journal', journal])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('pins the log up to roll 23'),
  });
});
