import { appendFileSync, copyFileSync } from 'node:fs';
import { Migrator } from 'kysely';
import { kyselyOver } from '../../src/storage/engines/pool';
import { poolForLongWork } from '../../src/storage/engines/postgres-pool';
import { sqlitePool } from '../../src/storage/engines/sqlite-pool';
import { initial } from '../../src/storage/migrations/0001-initial';
import * as op from '../generated/graphql';
import { expectOldInstanceToFail } from '../support/old-instance';
import { fixtureOf } from '../support/release';
import { atEnd, scratchDatabase, scratchSqlite } from '../support/scratch';
import { serve } from '../support/server';

/** What another Kysely program does when it starts, with the default names. */
async function migrateAsAnother(database, migrations) {
  const isPostgres = database.startsWith('postgres');
  if (!isPostgres) appendFileSync(database, '');
  const db = kyselyOver(isPostgres ? await poolForLongWork(database) : sqlitePool(database));
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => migrations(isPostgres ? 'bigserial' : 'integer') },
    migrationTableSchema: /search_path%3D(\w+)/.exec(database)?.[1],
  }).migrateToLatest();
  await db.destroy();
  return error;
}

const creating = (name) => ({
  up: (db) => db.schema.createTable(name).addColumn('id', 'text').execute(),
});

test('another Kysely program shares the database, even with a migration of the same name', async () => {
  const database = await scratchDatabase();
  const theirs = { '0001-initial': creating('users') };
  expect(await migrateAsAnother(database, () => theirs)).toBeUndefined();
  await (await serve({ database })).startTable();
  expect(
    await migrateAsAnother(database, () => ({ ...theirs, more: creating('posts') })),
  ).toBeUndefined();
  expect((await (await serve({ database })).ok(op.CreateDieDocument)).sides).toBe(6);
});

test("the first release's record moves out of kysely_migration, and that release no longer starts", async () => {
  const database = await scratchDatabase();
  const firstRelease = (serial) => ({ '0001-initial': initial(serial) });
  await migrateAsAnother(database, firstRelease);
  const api = await serve({ database });
  expect(await api.countRows('kysely_migration')).toBe(0);
  expect(await api.countRows("graphql_dice_migration where name = '0001-initial'")).toBe(1);
  expect((await migrateAsAnother(database, firstRelease)).message).toContain('already exists');
});

test('a table of ours whose name is taken is named', async () => {
  const database = await scratchDatabase();
  await migrateAsAnother(database, () => ({ '0001-initial': creating('seats') }));
  await expect(serve({ database })).rejects.toThrow(
    /a table named seats already exists.*of its own/,
  );
});

test.each(['0.2.0', '0.3.0'])(
  'an instance of %s that is left running can no longer roll, seat anyone or seem ready',
  async (release) => {
    const database = scratchSqlite();
    copyFileSync(fixtureOf(release, 'dice.sqlite'), database);
    const pool = sqlitePool(database);
    const { query, release: giveBack } = await pool.take();
    atEnd(() => (giveBack(), pool.close()));
    await expectOldInstanceToFail(release, database, query);
  },
);
