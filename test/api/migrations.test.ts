import { appendFileSync, copyFileSync } from 'node:fs';
import { sqlitePool } from '../../src/storage/engines/sqlite-pool';
import * as op from '../generated/graphql';
import { query } from '../support/copy';
import { expectOldInstanceToFail } from '../support/old-instance';
import { fixtureOf } from '../support/release';
import { atEnd, scratchDatabase, scratchSqlite } from '../support/scratch';
import { serve } from '../support/server';

/** As another Kysely program leaves it, whose first migration has the name of ours. */
async function databaseOfAnother(table) {
  const database = await scratchDatabase();
  if (!database.startsWith('postgres')) appendFileSync(database, '');
  await query(database, `create table ${table} (id text)`);
  await query(database, "create table kysely_migration as select '0001-initial' as name");
  return database;
}

test('another Kysely program shares the database, even with a migration of the same name', async () => {
  const database = await databaseOfAnother('users');
  await (await serve({ database })).startTable();
  const api = await serve({ database });
  expect((await api.ok(op.CreateDieDocument)).sides).toBe(6);
  expect(await api.query('select * from kysely_migration')).toEqual([{ name: '0001-initial' }]);
});

test("the first release's record moves out of kysely_migration, so that release no longer starts", async () => {
  const database = scratchSqlite();
  copyFileSync(fixtureOf('0.1.0', 'dice.sqlite'), database);
  const api = await serve({ database });
  expect(await api.countRows('kysely_migration')).toBe(0);
  expect(await api.countRows("graphql_dice_migration where name = '0001-initial'")).toBe(1);
});

test('a table of ours whose name is taken is named', async () => {
  await expect(serve({ database: await databaseOfAnother('seats') })).rejects.toThrow(
    /a table named seats already exists.*of its own/,
  );
});

test.each(['0.2.0', '0.3.0'])(
  'an instance of %s that is left running can no longer roll, seat anyone or seem ready',
  async (release) => {
    const database = scratchSqlite();
    copyFileSync(fixtureOf(release, 'dice.sqlite'), database);
    const pool = sqlitePool(database);
    const connection = await pool.take();
    atEnd(() => (connection.release(), pool.close()));
    await expectOldInstanceToFail(release, database, connection.query);
  },
);
