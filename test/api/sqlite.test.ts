import {
  chmodSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import * as op from '../generated/graphql';
import { spawnServer } from '../support/command';
import { query, tableNamesOf } from '../support/copy';
import { scratchSqlite, times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';

const serveSqlite = () => serve({ database: scratchSqlite() });

test('a commit waits for the disk', async () => {
  const api = await serveSqlite();
  expect(await api.query('select * from pragma_synchronous, pragma_journal_mode')).toEqual([
    { synchronous: 2, journal_mode: 'wal' },
  ]);
});

test.each(['its name', 'a link'])(
  'a restored file, opened by %s, is for its owner alone',
  async (way) => {
    const first = await serveSqlite();
    const link = scratchSqlite();
    symlinkSync(first.database, link);
    await first.close();
    chmodSync(first.database, 0o644);
    const directory = dirname(first.database);
    const modes = () =>
      readdirSync(directory).map((name) => statSync(join(directory, name)).mode & 0o777);
    const second = await serve({ database: way === 'a link' ? link : first.database });
    await second.startTable();
    expect(modes()).toEqual(Array(3).fill(0o600));
    await second.close();
    expect(modes()).toEqual(Array(2).fill(0o600));
  },
);

test("a forgotten user's external id and name are no longer in the file", async () => {
  const api = await serve({ database: scratchSqlite(), apiKey: 'the-api-key-of-tests' });
  const backEnd = api.as('the-api-key-of-tests');
  const ensure = (user) =>
    backEnd.ok(`mutation {
      ensureSeat(tableExternalId: "guild", externalId: "id of ${user}", name: "name of ${user}") { id }
    }`);
  const seat = await ensure('the leaver');
  await ensure('the stayer');
  await backEnd.ok(op.RemoveSeatDocument, seat);
  await backEnd.ok(op.UpdateSeatDocument, { id: seat.id, name: 'Gone' });
  await api.close();
  const found = readFileSync(api.database, 'latin1').match(/the (leaver|stayer)/g);
  expect(new Set(found)).toEqual(new Set(['the stayer']));
});

test('a rolled die that is found with 0 dots fails, and does not roll', async () => {
  const api = await serveSqlite();
  const { id } = await api.ok(op.CreateDieDocument);
  await api.ok(op.RollDieDocument, { id });
  await api.query('pragma ignore_check_constraints = on');
  await api.query('update dice set dots = 0');
  expect((await api.refused(op.RollDieDocument, { id })).code).toBe('INTERNAL_SERVER_ERROR');
  expect(api.logged.join()).toContain('0 dots');
  expect(await api.countRows('rolls')).toBe(1);
});

test('a migration that fails halfway leaves nothing behind', async () => {
  const database = scratchSqlite();
  writeFileSync(database, '');
  await query(database, 'create table bags (other)');
  await expect(serve({ database })).rejects.toThrow('already exists');
  expect(await tableNamesOf(database)).not.toContain('dice');
});

test('another process may write to the file meanwhile', async () => {
  const api = await serveSqlite();
  const other = await spawnServer({ DICE_DATABASE: api.database });
  const { id } = await api.ok(op.CreateDieDocument);
  await times(100, (at) => (at % 2 ? api : other).ok(op.RollDieDocument, { id }));
  expect(await api.countRows('rolls')).toBe(100);
});

test('while the disk is full, writes and /readyz fail, and afterwards all carries on', async () => {
  const api = await serveSqlite();
  const host = await api.startTable();
  const live = host.subscribe({ after: 0 });
  const roll = () => host.send(op.RollNotationDocument, { notation: '500d6' });
  const readiness = async () => (await fetch(new URL('/readyz', api.url))).status;

  const [{ page_count: pages }] = await api.query('pragma page_count');
  await api.query(`pragma max_page_count = ${pages + 10}`);
  const answers = [];
  while (!answers.some(({ errors }) => errors)) answers.push(...(await times(4, roll)));
  const codes = answers.flatMap(({ errors = [] }) =>
    errors.map(({ extensions }) => extensions.code),
  );
  expect(new Set(codes)).toEqual(new Set(['UNAVAILABLE']));
  expect(await readiness()).toBe(503);
  expect((await fetch(new URL('/healthz', api.url))).status).toBe(200);

  await api.query('pragma max_page_count = 1000000');
  expect(await readiness()).toBe(200);
  const { sequence } = (await roll()).data.rollNotation;
  expect(sequence).toBe(answers.length - codes.length + 1);
  await until(() => live.rolls.length === sequence);
  expect(live.sequences()).toEqual(upTo(sequence));
});

test('on a nearly full disk, a roll that does not fit fails alone', async () => {
  const api = await serveSqlite();
  const [host, other] = await times(2, () => api.startTable());
  const [{ page_count: pages }] = await api.query('pragma page_count');
  await api.query(`pragma max_page_count = ${pages + 30}`);
  const large = `mutation { rollNotation(notation: "100#1[${'🎲'.repeat(900)}]") { sequence } }`;

  // While the database is busy the rolls gather, and then they share a batch.
  const answers = await api.runtime.database.db.connection().execute(async () => ({
    all: times(13, (at) =>
      at === 6 ? host.send(large) : (at % 2 ? host : other).send(op.RollNotationDocument),
    ),
    gathered: await fetch(new URL('/healthz', api.url)),
  }));
  const codes = (await answers.all).map(({ errors }) => errors?.[0].extensions.code);
  expect(codes).toEqual(upTo(13).map((at) => (at === 7 ? 'UNAVAILABLE' : undefined)));
  expect((await host.wholeLog()).map(({ sequence }) => sequence)).toEqual(upTo(6));
});

test('a writable file that belongs to another user is served, and keeps its mode', async () => {
  const first = await serveSqlite();
  await first.close();
  chmodSync(first.database, 0o660);
  // Only root could make such a file, so the server is told that it is someone else.
  const user = jest.spyOn(process, 'geteuid').mockReturnValue(process.geteuid() + 1);
  await (await serve({ database: first.database })).startTable();
  user.mockRestore();
  expect(statSync(first.database).mode & 0o777).toBe(0o660);
});
