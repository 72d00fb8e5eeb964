import { copyFileSync } from 'node:fs';
import { Kysely, Migrator, PostgresDialect, SqliteDialect } from 'kysely';
import { CurrentSchemaIntrospector } from '../../src/storage/engines/postgres-introspector';
import { openSqliteFile } from '../../src/storage/engines/sqlite-library';
import { Pool } from 'pg';
import { initial } from '../../src/storage/migrations/0001-initial';
import * as op from '../generated/graphql';
import { expectOldInstanceToFail } from '../support/old-instance';
import { fixtureOf } from '../support/release';
import { atEnd, scratchDatabase, scratchSqlite } from '../support/scratch';
import { serve } from '../support/server';

/** What another Kysely program does when it starts, with the default names. */
async function migrateAsAnother(database, migrations) {
  const isPostgres = database.startsWith('postgres');
  const dialect = isPostgres
    ? new PostgresDialect({ pool: new Pool({ connectionString: database }) })
    : new SqliteDialect({ database: openSqliteFile(database) });
  // Other test files drop their schemas meanwhile.
  if (isPostgres) dialect.createIntrospector = (db) => new CurrentSchemaIntrospector(db);
  const db = new Kysely({ dialect });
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

test('an instance of 0.2.0 that is left running can no longer roll, seat anyone or seem ready', async () => {
  const database = scratchSqlite();
  copyFileSync(fixtureOf('0.2.0', 'dice.sqlite'), database);
  const file = openSqliteFile(database);
  atEnd(() => file.close());
  await expectOldInstanceToFail(database, (text, parameters) => {
    const statement = file.prepare(text);
    return statement.reader ? statement.all(parameters) : statement.run(parameters);
  });
});
