import { type Migration, Migrator, type MigratorProps, type TableMetadata } from 'kysely';
import type { SerialType } from '../engines/engine';
import type { Db } from '../schema';
import { initial } from './0001-initial';
import { hiddenRolls } from './0002-hidden-rolls';
import { identity } from './0003-identity';
import { games } from './0004-games';
import { bags } from './0005-bags';
import { eras } from './0006-eras';
import { seats } from './0007-seats';

// Kysely's default names would be shared with any other Kysely program in the same database.
export const MIGRATION_TABLE = 'graphql_dice_migration';
export const MIGRATION_LOCK_TABLE = 'graphql_dice_migration_lock';

const FIRST_MIGRATION = '0001-initial';

export const FIRST_TABLES = [
  'tables',
  'secrets',
  'seats',
  'dice',
  'dice_rollers',
  'factories',
  'weight_lists',
  'rolls',
  'discarded_logs',
  'heartbeat',
];

type MigrationLists = Record<typeof MIGRATION_TABLE | 'kysely_migration', { name: string }>;

/** How far a database has been migrated: the name of its last migration. */
export type Version = string;

const migrationsFor = (serial: SerialType, schema?: string): Record<Version, Migration> => ({
  [FIRST_MIGRATION]: { up: (transaction: Db) => createOrAdopt(transaction, serial, schema) },
  '0002-hidden-rolls': hiddenRolls,
  '0003-identity': identity,
  '0004-games': games,
  '0005-bags': bags(serial),
  '0006-eras': eras,
  '0007-seats': seats(serial),
});

const providerOf = (migrations: Record<Version, Migration>) => ({
  getMigrations: () => Promise.resolve(migrations),
});

const migratorSettings = (db: Db, serial: SerialType, schema?: string) => ({
  db,
  provider: providerOf(migrationsFor(serial, schema)),
  migrationTableName: MIGRATION_TABLE,
  migrationLockTableName: MIGRATION_LOCK_TABLE,
  migrationTableSchema: schema,
});

/**
 * Brings the database up to this release, all or nothing, and once however many instances try.
 * `schema` is PostgreSQL's current one.
 */
export async function migrate(db: Db, serial: SerialType, schema?: string): Promise<void> {
  const { error } = await new Migrator(migratorSettings(db, serial, schema)).migrateToLatest();
  if (!error) return;
  refuseNewerRelease(await appliedIn(db, MIGRATION_TABLE).catch(() => []));
  throw error as Error;
}

/** It only reads. Undefined if graphql-dice has made no tables there. */
export async function versionOf(db: Db, schema?: string): Promise<Version | undefined> {
  const present = await tableNamesIn(db, schema);
  const applied = present.has(MIGRATION_TABLE) ? await appliedIn(db, MIGRATION_TABLE) : [];
  refuseNewerRelease(applied);
  return applied.at(-1) ?? ((await isOfFirstRelease(db, present)) ? FIRST_MIGRATION : undefined);
}

/** Makes our tables as the release of that version did, inside the caller's transaction. */
export async function createTables(db: Db, version: Version, serial: SerialType, schema?: string) {
  let settings: MigratorProps = migratorSettings(db, serial, schema);
  if (version === FIRST_MIGRATION) {
    refuseTakenNames([...FIRST_TABLES, 'kysely_migration'], await tableNamesIn(db, schema));
    const provider = providerOf({ [FIRST_MIGRATION]: initial(serial) });
    settings = { db, provider, migrationTableSchema: schema };
  }
  const migrator = new Migrator({ ...settings, disableTransactions: true });
  const { error } = await migrator.migrateTo(version);
  if (error) throw error as Error;
}

export async function tablesIn(db: Db, schema?: string): Promise<TableMetadata[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  return tables.filter((table) => table.schema === schema);
}

const tableNamesIn = async (db: Db, schema?: string) =>
  new Set((await tablesIn(db, schema)).map(({ name }) => name));

async function appliedIn(db: Db, list: keyof MigrationLists): Promise<Version[]> {
  const query = db.withTables<MigrationLists>().selectFrom(list).select('name').orderBy('name');
  return (await query.execute()).map(({ name }) => name);
}

function refuseNewerRelease(applied: Version[]): void {
  const known = migrationsFor('integer');
  if (applied.some((name) => !(name in known))) {
    throw new Error('it was written by a newer release of graphql-dice');
  }
}

/** Release 0.1.0 recorded its migration in `kysely_migration`. */
const isOfFirstRelease = async (db: Db, present: Set<string>) =>
  [...FIRST_TABLES, 'kysely_migration'].every((name) => present.has(name)) &&
  (await appliedIn(db, 'kysely_migration')).includes(FIRST_MIGRATION);

/** The tables of release 0.1.0 are taken over as they are. */
async function createOrAdopt(db: Db, serial: SerialType, schema?: string): Promise<void> {
  const present = await tableNamesIn(db, schema);
  if (await isOfFirstRelease(db, present)) {
    const lists = db.withTables<MigrationLists>();
    await lists.deleteFrom('kysely_migration').where('name', '=', FIRST_MIGRATION).execute();
    return;
  }
  refuseTakenNames(FIRST_TABLES, present);
  await initial(serial).up(db);
}

function refuseTakenNames(names: string[], present: Set<string>): void {
  const taken = names.filter((name) => present.has(name));
  if (taken.length === 0) return;
  throw new Error(
    `a table named ${taken.join(', ')} already exists, and graphql-dice did not make it: ` +
      'give graphql-dice a database or a schema of its own',
  );
}
