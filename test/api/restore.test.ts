import { copyFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { openSqliteFile } from '../../src/storage/engines/sqlite-library';
import * as op from '../generated/graphql';
import { run, spawnServer } from '../support/command';
import { query } from '../support/copy';
import { fixtureOf } from '../support/release';
import { documented, expectNewDice, play, scratchShell, secretsOf } from '../support/restore';
import { scratchSqlite } from '../support/scratch';
import { serve } from '../support/server';

/** A server with a table that has played once, and a shell beside its folder `data`. */
async function startGame(start = (database) => serve({ database })) {
  const shell = scratchShell();
  const database = join(shell.cwd, 'data/dice.sqlite');
  const api = await start(database);
  const host = await api.startTable();
  await play(host);
  const restart = async (at = database) => host.at((await serve({ database: at })).url);
  return { shell, database, api, host, restart, backup: join(shell.cwd, 'backup') };
}

/** As `.backup` and `.restore` do in SQLite's shell. */
async function copyPages(from, to) {
  const file = openSqliteFile(from);
  await file.backup(to).finally(() => file.close());
}

test('the documented restore gives new dice, and a log that verifies', async () => {
  const { shell, api, host, restart } = await startGame();
  const [backUp, restore] = documented('monday.sqlite');
  await shell(backUp);
  const lost = await play(host);
  await host.ok(op.RevealAllDocument);
  await api.close();
  await shell(restore);

  const restored = await restart();
  // Players can note the new commitments before anyone rolls.
  expect((await secretsOf(restored)).inUse).not.toContain(lost[0].commitment);
  await expectNewDice(restored, lost);
});

test.each([
  ['moved into place', 'mv backup data/dice.sqlite'],
  ['copied over the old file', 'cp backup data/dice.sqlite'],
  ['copied over it, with nothing left beside it', 'rm data/*-*; cp backup data/dice.sqlite'],
])("so does SQLite's own backup, %s", async (_, restore) => {
  const { shell, database, backup, api, host, restart } = await startGame();
  await copyPages(database, backup);
  const lost = await play(host);
  await api.close();
  await shell(restore);
  await expectNewDice(await restart(), lost);
});

test('so does a file that is copied over the old one after a crash', async () => {
  const game = await startGame((DICE_DATABASE) => spawnServer({ DICE_DATABASE }));
  await copyPages(game.database, game.backup);
  const lost = await play(game.host);
  await game.api.kill();
  await game.shell('rm data/*-wal data/*-shm; cp backup data/dice.sqlite');
  await expectNewDice(await game.restart(), lost);
});

test.each([
  ['over the old one', 'cp -a backup/. data/'],
  ["in the old one's place", 'rm -r data; cp -a backup data'],
])('so does the whole folder, copied %s', async (_, restore) => {
  const { shell, database, api, host, restart } = await startGame();
  await api.close();
  await shell('cp -a data backup');
  const second = await serve({ database });
  const lost = await play(host.at(second.url));
  await second.close();
  await shell(restore);
  await expectNewDice(await restart(), lost);
});

test('so does the whole folder, copied while the server ran', async () => {
  const { shell, api, host, restart } = await startGame();
  await shell('mkdir backup; cp data/* backup');
  const lost = await play(host);
  await api.close();
  await shell('cp backup/* data');
  await expectNewDice(await restart(), lost);
});

test('so does that folder after a crash, if a minute of play lies between', async () => {
  const { shell, api, host, restart } = await startGame();
  await shell('mkdir backup; cp data/* backup');
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
  const lost = await play(host).finally(() => clock.mockRestore());
  // The witness is kept as a crash would leave it.
  await shell('ln data/*-witness witness');
  await api.close();
  await shell('mv witness data/dice.sqlite-witness; cp backup/* data');
  await expectNewDice(await restart(), lost);
});

test('so does a restore beneath a running server', async () => {
  const { database, backup, host } = await startGame();
  await copyPages(database, backup);
  const lost = await play(host);
  await copyPages(backup, database);
  await expectNewDice(host, lost);
});

test('a copy that is served beside its original gives none of its secrets away', async () => {
  const { database, backup, host, restart } = await startGame();
  const before = await secretsOf(host);
  await copyPages(database, backup);
  const { inUse, published } = await secretsOf(await restart(backup));
  expect([new Set([...inUse, ...before.inUse]).size, published]).toEqual([4, []]);
  expect(await secretsOf(host)).toEqual(before);
});

test('one reveal publishes the open secrets of several restores, at each of many tables', async () => {
  const { database, api, host } = await startGame();
  await api.query(`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 1001)
    insert into tables (id, name, commitment, roll_count, used_at) select '!' || n, '', 'old', 0, 0 from numbers`);
  const open = [];
  let [from, seat] = [database, host];
  for (const to of [scratchSqlite(), scratchSqlite()]) {
    open.push((await secretsOf(seat)).inUse[0]);
    await copyPages(from, to);
    [from, seat] = [to, host.at((await serve({ database: to })).url)];
  }
  open.push((await secretsOf(seat)).inUse[0]);
  await seat.ok(op.RevealSecretDocument);
  expect((await secretsOf(seat)).published).toEqual([...new Set(open)].sort());
  expect(await query(from, 'select count(distinct commitment) as n from tables')).toEqual([
    { n: 1002 },
  ]);
});

test('a crash, a restart, another process and a moved folder change nothing', async () => {
  const game = await startGame((DICE_DATABASE) => spawnServer({ DICE_DATABASE }));
  const before = await secretsOf(game.host);
  await game.api.kill();
  const [first, second] = [
    await serve({ database: game.database }),
    await serve({ database: game.database }),
  ];
  for (const { url } of [first, second, first]) await play(game.host.at(url));
  await run(['prune', '--idle-days', '9', '--yes'], { DICE_DATABASE: game.database });
  await play(game.host.at(second.url));
  await Promise.all([first.close(), second.close()]);

  renameSync(join(game.shell.cwd, 'data'), join(game.shell.cwd, 'moved'));
  const moved = await game.restart(join(game.shell.cwd, 'moved/dice.sqlite'));
  expect(await secretsOf(moved)).toEqual(before);
});

test('an upgrade in place changes nothing', async () => {
  const database = scratchSqlite();
  copyFileSync(fixtureOf('0.2.0', 'dice.sqlite'), database);
  const before = await query(database, 'select commitment, hidden_commitment from tables');
  const api = await serve({ database });
  expect(await api.query('select commitment, hidden_commitment from tables')).toEqual(before);
});
