import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import { startCluster } from '../support/cluster';
import {
  addRolls,
  contentsOf,
  COPIED,
  copy,
  expectGameToGoOn,
  expectOneSnapshot,
  query,
  refusal,
  SMALL_HEAP,
  startCopy,
  tableNamesOf,
  withEmptyTables,
} from '../support/copy';
import { expectWhole } from '../support/expect-whole';
import { fixtureOf, RELEASES } from '../support/release';
import { scratchDatabase, scratchSqlite, times, until } from '../support/scratch';

let cluster, small;
beforeAll(async () => {
  cluster = await startCluster();
  small = await withEmptyTables(scratchSqlite());
  await addRolls(small, 3, 10);
});

const scratchPostgres = () => scratchDatabase(cluster.url);

/** Stops a copy from this database when it comes to read the rolls, until `release` is called. */
async function holdRolls(from) {
  const client = new Client(from);
  await client.connect();
  // A view stands in for the table. Counting it takes no lock, but reading a note does.
  await client.query(`
    alter table rolls rename to held_rolls;
    alter table held_rolls rename note to held_note;
    create function wait(note text) returns text language plpgsql stable as
      'begin perform pg_advisory_xact_lock_shared(1); return note; end';
    create view rolls as select position, id, created_at, answer_size, total, notation, breakdown, dice,
      wait(held_note) as note from held_rolls;
    select pg_advisory_lock(1)`);
  const waiting = "select pid from pg_locks where locktype = 'advisory' and not granted";
  return {
    reached: () => until(async () => (await client.query(waiting)).rowCount > 0),
    cutOff: () => client.query(`select pg_terminate_backend(pid) from (${waiting}) as waiting`),
    release: () => client.end(),
  };
}

async function postgresWithRolls(count, bytes) {
  const database = await withEmptyTables(await scratchPostgres());
  await addRolls(database, count, bytes);
  return database;
}

test.each([
  ['SQLite to PostgreSQL', scratchSqlite, scratchPostgres],
  ['PostgreSQL to SQLite', scratchPostgres, scratchSqlite],
  [
    'PostgreSQL to the empty tables of another',
    scratchPostgres,
    async () => withEmptyTables(await scratchPostgres()),
  ],
])('a game goes on after a copy from %s', async (_, sourceOf, targetOf) =>
  expectGameToGoOn(await sourceOf(), await targetOf()),
);

test('a copy is of one moment, while the server goes on rolling', async () =>
  expectOneSnapshot(await scratchPostgres(), scratchSqlite()));

test('rows of a megabyte are copied in a small heap', async () => {
  const [from, to] = [await postgresWithRolls(80, 1e6), await scratchPostgres()];
  expect(await copy(from, to, SMALL_HEAP)).toEqual(COPIED);
  expect(await query(to, 'select sum(octet_length(note))::int as bytes from rolls')).toEqual([
    { bytes: 80e6 },
  ]);
});

describe.each(RELEASES)('a database of %s is copied as it is, not upgraded', (release) => {
  async function expectSameRelease(from, to, answers) {
    const names = await tableNamesOf(from);
    expect(await copy(from, to)).toEqual(COPIED);
    expect([await tableNamesOf(from), await tableNamesOf(to)]).toEqual([names, names]);
    expect(await contentsOf(to)).toEqual(await contentsOf(from));
    await expectWhole(to, fixtureOf(release, answers));
  }

  test('to PostgreSQL', async () => {
    const from = scratchSqlite();
    copyFileSync(fixtureOf(release, 'dice.sqlite'), from);
    await expectSameRelease(from, await scratchPostgres(), 'sqlite-answers.json');
  });

  test('from PostgreSQL', async () => {
    await query(cluster.url, `create database "release ${release}"`);
    const from = new URL(`/release ${release}`, cluster.url).href;
    execFileSync('psql', ['--file', fixtureOf(release, 'postgres.sql'), from]);
    await expectSameRelease(from, scratchSqlite(), 'postgres-answers.json');
  });
});

test("neither our timeouts nor a host's end a slow copy", async () => {
  const timeouts = '+-cstatement_timeout=1000+-cidle_in_transaction_session_timeout=1000';
  const [from, to] = [await postgresWithRolls(3, 10), await scratchPostgres()];
  const hold = await holdRolls(from);
  const copying = copy(from + timeouts, to + timeouts);
  await hold.reached();
  // Longer than a request's statement may take.
  await setTimeout(4_000);
  await hold.release();
  expect(await copying).toEqual(COPIED);
});

test('a copy that is killed, or loses its source, leaves not even a table', async () => {
  const [from, to] = [await postgresWithRolls(3, 10), await scratchPostgres()];
  const hold = await holdRolls(from);
  const copying = copy(from, to);
  await hold.reached();
  await hold.cutOff();
  expect(await copying).toEqual(refusal('cannot copy from the PostgreSQL database: terminating'));
  expect(await tableNamesOf(to)).toEqual([]);

  const child = startCopy(from, to);
  await hold.reached();
  child.kill('SIGKILL');
  await child.ended;
  await hold.release();
  expect(await tableNamesOf(to)).toEqual([]);
  expect(await copy(small, to)).toEqual(COPIED);
});

test('of two copies to one target, one is refused, since it holds data', async () => {
  const to = await scratchPostgres();
  const results = await times(2, () => copy(small, to));
  expect(results.sort((a, b) => a.status - b.status)).toEqual([COPIED, refusal('holds data')]);
  expect(await contentsOf(to)).toEqual(await contentsOf(small));
});

test("another program's tables may share the target, unless a name is taken", async () => {
  const [shared, taken] = await times(2, scratchPostgres);
  await query(shared, 'create table recipes as select 1');
  await query(taken, 'create table seats as select 1');
  expect(await copy(small, shared)).toEqual(COPIED);
  expect(await copy(small, taken)).toEqual(refusal('a table named seats already exists'));
  expect(await tableNamesOf(taken)).toEqual(['seats']);
});

test('no message shows a password', async () => {
  const withPassword = (url) => url.replace('dice@', 'dice:hunter2@');
  const to = withPassword(await scratchPostgres());
  const missing = withPassword(new URL('/missing', cluster.url).href);
  const results = [
    await copy(small, to),
    await copy(to, to),
    await copy(missing, to),
    await copy(small, missing),
    await copy(small, 'postgres://dice:hunter2@127.0.0.1:port/dice'),
  ];
  expect(results).toEqual([
    COPIED,
    refusal('to itself'),
    refusal('from the PostgreSQL database: database "missing" does not exist'),
    refusal('to the PostgreSQL database: database "missing" does not exist'),
    refusal('Invalid URL'),
  ]);
  expect(JSON.stringify(results)).not.toContain('hunter2');
});
