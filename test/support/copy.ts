import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { sqlitePool } from '../../src/storage/engines/sqlite-pool';
import * as op from '../generated/graphql';
import { ROOT, run } from './command';
import { onPostgres, scratchDirectory, times, until } from './scratch';
import { serve } from './server';

export const copy = (from, to, env) => run(['copy', '--to', to], { DICE_DATABASE: from, ...env });

export const COPIED = { status: 0, stdout: expect.stringContaining('Copied to'), stderr: '' };

export const refusal = (text) => ({ status: 1, stdout: '', stderr: expect.stringContaining(text) });

/** A copy that the test can interrupt. `ended` gives its status and signal. */
export function startCopy(from, to) {
  const args = [join(ROOT, 'dist/cli.js'), 'copy', '--database', from, '--to', to];
  const child = spawn(process.execPath, args, { stdio: 'ignore' });
  return Object.assign(child, { ended: once(child, 'close') });
}

/** Runs a statement without the server, which would upgrade the database. */
export async function query(location, text) {
  if (location.startsWith('postgres')) return onPostgres(location, text);
  const pool = sqlitePool(location);
  const connection = await pool.take();
  try {
    return connection.query(text, []).rows;
  } finally {
    connection.release();
    await pool.close();
  }
}

export async function tableNamesOf(location) {
  const text = location.startsWith('postgres')
    ? 'select tablename as name from pg_tables where schemaname = current_schema()'
    : "select name from sqlite_master where type = 'table'";
  const names = (await query(location, text)).map(({ name }) => name);
  // A release that needs the table for a lock makes it by itself.
  return names.filter((name) => !name.endsWith('_migration_lock')).sort();
}

/** Every row, in a form that is the same on both databases. The database itself names its tables. */
export async function contentsOf(location) {
  const textOf = (row) =>
    JSON.stringify(Object.entries(row).map(([name, value]) => [name, value?.toString()]));
  const contents = {};
  for (const name of await tableNamesOf(location)) {
    if (/^heartbeat$|^graphql_dice_|_migration$/.test(name)) continue;
    contents[name] = (await query(location, `select * from ${name}`)).map(textOf).sort();
  }
  return contents;
}

/** Adds rolls outside any table, each with a note of about that many bytes. */
export const addRolls = (location, count, bytes) =>
  query(
    location,
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count})
    insert into rolls (id, created_at, answer_size, total, notation, note, breakdown, dice)
    select cast(n as text), 0, ${bytes}, 1, '1', '${'x'.repeat(bytes)}', '1', '[]' from numbers`,
  );

const CREATE_SEAT_ONCE =
  'mutation { createSeat(name: "Bo", idempotencyKey: "once") { seat { id } } }';

/** Plays a game that leaves a row in every table of the database. */
async function play(api) {
  const host = await api.startTable({ name: "Ann's \\ “table” 🎲" });
  const [player, removed] = await times(2, () => host.invite());
  await host.ok(op.RemoveSeatDocument, removed.seat);
  await host.ok(op.SetTableRulesDocument, { hide: true, reroll: true });
  const weighted = { sides: 2, probabilities: [1, 3], faceNames: ['Skull', 'עין'] };
  const die = await host.ok(op.CreateDieDocument, weighted);
  const cup = await host.ok(op.CreateCupDocument, { throws: 3 });
  await host.ok(op.CreateFactoryDocument);
  await host.ok(op.SetRulesDocument, { maxRerolls: 1, turnOrder: [player.seat.id, host.seat.id] });
  // The retry leaves a second token.
  await times(2, () => host.ok(CREATE_SEAT_ONCE));
  const bag = await host.ok(op.CreateBagDocument);

  await player.ok(op.ThrowDocument, { notation: '4d6kh3', key: 'first' });
  await host.ok(op.RevealSecretDocument);
  await player.ok(op.RerollDocument);
  await host.ok(op.ThrowDieDocument, { id: die.id, hidden: true });
  await host.ok(op.ThrowRollerDocument, { id: cup.id });
  await player.ok(op.RollBlindDocument);
  await host.ok(op.DrawDocument, { id: bag.id, hidden: true, forSeatId: player.seat.id });
  const looseDie = await api.ok(op.CreateDieDocument);
  await times(3, () => api.ok(op.RollDieDocument, looseDie));
  await api.query("insert into discarded_logs values ('gone', 'table')");
  // More than one batch, with a gap in the positions.
  await addRolls(api.database, 450, 10);
  await api.query("delete from rolls where id = '7'");
  return { host, player, removed, looseDie, bag };
}

export async function expectGameToGoOn(from, to) {
  const source = await serve({ database: from });
  const { host, player, removed, looseDie, bag } = await play(source);
  expect(await copy(from, to)).toEqual(COPIED);

  // A table that a migration adds fails here, until `play` fills it and `copy` copies it.
  const contents = await contentsOf(from);
  expect(Object.keys(contents).filter((name) => contents[name].length === 0)).toEqual([]);
  expect(await contentsOf(to)).toEqual(contents);

  const target = await serve({ database: to });
  const { endCursor } = (await host.ok(op.TableRollsDocument, { first: 2 })).table.rolls.pageInfo;
  for (const [caller, ...call] of [
    [host, '{ viewer { table { name maxRerolls turnOrder { id } seats { id } dice { id } } } }'],
    [host, op.TableRollsDocument, { first: 10, after: endCursor }],
    [player, op.ThrowDocument, { notation: '4d6kh3', key: 'first' }],
    [host, CREATE_SEAT_ONCE],
    [host, op.GetBagDocument, bag],
    [player, op.StatisticsDocument],
    [source, op.DieRollsDocument, looseDie],
  ]) {
    expect(await caller.at(target.url).ok(...call)).toEqual(await caller.ok(...call));
  }
  expect(await player.at(target.url).entries()).toEqual(await player.entries());
  expect((await removed.at(target.url).refused(op.ViewerDocument)).code).toBe('UNAUTHENTICATED');

  const { logHash } = (await host.ok(op.EntriesDocument)).table;
  const movedHost = host.at(target.url);
  const live = movedHost.subscribe({ after: 5 });
  for (const create of [op.CreateDieDocument, op.CreateCupDocument, op.CreateFactoryDocument]) {
    await movedHost.ok(create);
  }
  await movedHost.invite();
  expect((await movedHost.ok(op.DrawDocument, bag)).bag.remaining).toBe(0);
  await until(() => live.rolls.length === 2);
  expect(live.sequences()).toEqual([6, 7]);

  await movedHost.ok(op.RevealAllDocument);
  const log = join(scratchDirectory(), 'log.json');
  await run(['export', '--url', target.url, log], { DICE_TOKEN: player.token });
  expect(await run(['verify', '--expect', logHash, log])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('7 rolls verified'),
  });
  await Promise.all([source.close(), target.close()]);
}

/** A table's count and its log are read at different times, so they agree only in a snapshot. */
export async function expectOneSnapshot(from, to) {
  const source = await serve({ database: from });
  const host = await source.startTable();
  await addRolls(from, 5_000, 10);
  let result;
  const copying = copy(from, to).then((each) => (result = each));
  await times(4, async () => {
    while (!result) await host.ok(op.ThrowDocument);
  });
  expect(await copying).toEqual(COPIED);

  const [table] = await query(to, 'select roll_count, log_hash from tables');
  const log = await query(
    to,
    'select log_hash from rolls where table_id is not null order by sequence',
  );
  expect([log.length, log.at(-1).log_hash]).toEqual([table.roll_count, table.log_hash]);
  expect(await source.countRows('rolls where table_id is not null')).toBeGreaterThan(log.length);
  await source.close();
}

/** Makes the tables, as a server does when it starts. */
export async function withEmptyTables(database) {
  await (await serve({ database })).close();
  return database;
}

/** 80 MB of rolls cannot all be in a heap of this size. */
export const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=64' };
