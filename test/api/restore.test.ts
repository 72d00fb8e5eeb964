import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { ROOT, run, spawnServer } from '../support/command';
import { contentsOf, copy, query } from '../support/copy';
import { fixtureOf } from '../support/release';
import { documented, expectNewDice, play, scratchShell, secretsOf } from '../support/restore';
import { scratchSqlite, times, until } from '../support/scratch';
import { serve } from '../support/server';
import { logOf } from '../support/table-log';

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

const inOwnProcess = (DICE_DATABASE) => spawnServer({ DICE_DATABASE });

const BACK_UP = `const [from, to] = process.argv.slice(1);
  const file = require('./dist/storage/engines/sqlite-library').openSqliteFile(from);
  (file.backup?.(to) ?? require('node:sqlite').backup(file, to)).then(() => file.close());`;

/** As `.backup` and `.restore` do in SQLite's shell. */
const copyPages = (from, to) =>
  execFileSync(process.execPath, ['--eval', BACK_UP, from, to], { cwd: ROOT, stdio: 'pipe' });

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
  ['copied over it, with nothing left beside it', 'rm data/*-witness; cp backup data/dice.sqlite'],
])("so does SQLite's own backup, %s", async (_, restore) => {
  const { shell, database, backup, api, host, restart } = await startGame();
  copyPages(database, backup);
  const lost = await play(host);
  await api.close();
  await shell(restore);
  await expectNewDice(await restart(), lost);
});

test('so does a file that is copied over the old one after a crash', async () => {
  const game = await startGame(inOwnProcess);
  copyPages(game.database, game.backup);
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

test('so does that folder after a crash, though its secrets have been published since', async () => {
  const { shell, api, host, restart } = await startGame(inOwnProcess);
  await shell('cp -a data backup');
  const lost = await play(host);
  await host.ok(op.RevealAllDocument);
  await api.kill();
  await shell('cp -a backup/. data/');
  await expectNewDice(await restart(), lost);
});

test('so does a restore that passes over the file, since only the -wal has changed', async () => {
  const { shell, database, api, host, restart } = await startGame();
  await api.close();
  await shell('cp -a data backup');
  const second = await inOwnProcess(database);
  const lost = await play(host.at(second.url));
  await second.kill();
  await shell('cmp backup/dice.sqlite data/dice.sqlite; rm data/*-*; cp -a backup/*-witness data');
  await expectNewDice(await restart(), lost);
});

test('so does a folder that is put back before the server is stopped', async () => {
  const { shell, api, host, restart } = await startGame(inOwnProcess);
  await shell('cp -a data backup');
  const lost = await play(host);
  // Truncating the -shm, as cp does, could end a server that has it mapped.
  await shell('cd backup; for each in *; do dd if=$each of=../data/$each conv=notrunc; done');
  await api.kill('SIGTERM');
  await expectNewDice(await restart(), lost);
});

test('so does a restore that a command opens before any server', async () => {
  const { shell, database, backup, api, host, restart } = await startGame();
  await api.close();
  copyFileSync(database, backup);
  const second = await serve({ database });
  const lost = await play(host.at(second.url));
  await second.close();
  await shell('cp backup data/dice.sqlite; node dist/cli.js prune --idle-days 9 --yes');
  await expectNewDice(await restart(), lost);
});

test('so does a reboot, during which the disk may have been rolled back', async () => {
  const { database, api, host, restart } = await startGame();
  const [commitment, hiddenCommitment] = (await secretsOf(host)).inUse;
  await api.close();
  const note = JSON.parse(readFileSync(`${database}-witness`, 'utf8'));
  writeFileSync(`${database}-witness`, JSON.stringify({ ...note, bootedAt: note.bootedAt - 6e4 }));
  await expectNewDice(await restart(), [{ commitment }, { commitment: hiddenCommitment }]);
});

test('so does a restore beneath a running server', async () => {
  const { database, backup, host } = await startGame();
  copyPages(database, backup);
  const lost = await play(host);
  const live = host.subscribe({ after: 3 });
  await until(() => live.rolls.length === 1);
  copyPages(backup, database);
  await expectNewDice(host, lost);
  expect(await live.ended).toMatchObject({ message: expect.stringContaining('has lost roll 4') });
});

test('a copy that is served beside its original gives none of its secrets away', async () => {
  const { database, backup, host, restart } = await startGame();
  const before = await secretsOf(host);
  copyPages(database, backup);
  const { inUse, published } = await secretsOf(await restart(backup));
  expect([new Set([...inUse, ...before.inUse]).size, published]).toEqual([4, []]);
  expect(await secretsOf(host)).toEqual(before);
});

test('one reveal publishes the open secrets that several eras used, and no hidden one', async () => {
  const { api, host } = await startGame();
  const used = [(await secretsOf(host)).inUse[0]];
  for (const isUsed of [true, false, true, false]) {
    await api.runtime.database.beginEra();
    if (isUsed) used.push((await play(host))[0].commitment);
  }
  const [open, hidden] = (await secretsOf(host)).inUse;
  await host.ok(op.RevealSecretDocument);
  expect((await secretsOf(host)).published).toEqual([...used, open].sort());
  expect((await play(host))[1].commitment).toBe(hidden);

  await api.runtime.database.beginEra();
  await host.ok(op.RevealAllDocument);
  expect(verifyLog(await logOf(host))).toMatchObject({ problems: [], verified: 8 });
});

test('a new era gives each table secrets of its own, and writes nothing for an idle one', async () => {
  const { database, api, host, restart } = await startGame(inOwnProcess);
  const hosts = [host, ...(await times(2, () => api.startTable()))];
  const inUseAt = async (url) =>
    (await times(3, (at) => secretsOf(hosts[at].at(url)))).flatMap(({ inUse }) => inUse);
  const [before, stored] = [await inUseAt(api.url), await contentsOf(database)];
  await api.kill();
  const after = await inUseAt((await restart()).url);
  expect([new Set([...before, ...after]).size, await contentsOf(database)]).toEqual([12, stored]);
});

test('a restart, a moved folder, and commands beside a server or alone change nothing', async () => {
  const { shell, database, api, host, restart } = await startGame();
  const before = await secretsOf(host);
  async function runCommands() {
    const prune = await run(['prune', '--idle-days', '9', '--yes'], { DICE_DATABASE: database });
    expect([prune.status, (await copy(database, scratchSqlite())).status]).toEqual([0, 0]);
  }
  await runCommands();
  await play(host);
  await api.close();
  await runCommands();

  renameSync(join(shell.cwd, 'data'), join(shell.cwd, 'moved'));
  expect(await secretsOf(await restart(join(shell.cwd, 'moved/dice.sqlite')))).toEqual(before);
});

test('a second start that finds its port taken changes nothing', async () => {
  const { database, api, host } = await startGame();
  const before = await secretsOf(host);
  const { stderr } = await run(['serve'], { DICE_DATABASE: database, PORT: new URL(api.url).port });
  expect([stderr, await secretsOf(host)]).toEqual([expect.stringContaining('in use'), before]);
});

test('a second server on the file starts new secrets, which both then use', async () => {
  const { database, host } = await startGame();
  const before = await secretsOf(host);
  const other = host.at((await inOwnProcess(database)).url);
  const { inUse } = await secretsOf(host);
  expect(inUse).not.toEqual(before.inUse);
  for (const seat of [other, host, other]) {
    expect((await play(seat)).map(({ commitment }) => commitment)).toEqual(inUse);
  }
});

test('the upgrade from 0.3.0 starts new secrets', async () => {
  const database = scratchSqlite();
  copyFileSync(fixtureOf('0.3.0', 'dice.sqlite'), database);
  const stored = await query(database, 'select commitment from secrets');
  const { hostToken } = JSON.parse(readFileSync(fixtureOf('0.3.0', 'sqlite-answers.json'), 'utf8'));
  const { inUse } = await secretsOf((await serve({ database })).as(hostToken));
  expect(stored.filter(({ commitment }) => inUse.includes(commitment))).toEqual([]);
});
