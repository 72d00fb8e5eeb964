// Kysely's own runner looks up every table of the database, and fails if another program drops one
// meanwhile. This one keeps the same records, since a copy must still open in the release that it is of.
import { type Migration, sql } from 'kysely';
import type { SerialType } from '../engines/engine';
import type { Transaction } from '../engines/transaction';
import { initial } from './0001-initial';
import { hiddenRolls } from './0002-hidden-rolls';
import { identity } from './0003-identity';
import { games } from './0004-games';
import { bags } from './0005-bags';
import { eras } from './0006-eras';
import { seats } from './0007-seats';
import { columnsIn, dataTablesAt, MIGRATION_TABLE, type Version } from './tables';

const FIRST = '0001-initial';
const FIRST_TABLES = [...dataTablesAt(FIRST), 'heartbeat'];
const FIRST_RECORDS = 'kysely_migration';

const MIGRATIONS: Record<Version, (serial: SerialType) => Migration> = {
  [FIRST]: initial,
  '0002-hidden-rolls': () => hiddenRolls,
  '0003-identity': () => identity,
  '0004-games': () => games,
  '0005-bags': bags,
  '0006-eras': () => eras,
  '0007-seats': seats,
};

export const LATEST = Object.keys(MIGRATIONS).at(-1)!;

const tablesIn = async (transaction: Transaction) =>
  new Set((await columnsIn(transaction)).map(({ table }) => table));

/** It only reads. Undefined if graphql-dice has made no tables there. */
export async function versionOf(transaction: Transaction): Promise<Version | undefined> {
  const present = await tablesIn(transaction);
  async function recordsIn(table: string): Promise<Version[]> {
    if (!present.has(table)) return [];
    const { rows } = await transaction.query<{ name: Version }>(`select name from ${table}`);
    return rows.map(({ name }) => name).sort();
  }

  const applied = await recordsIn(MIGRATION_TABLE);
  if (applied.some((name) => !(name in MIGRATIONS))) {
    throw new Error('it was written by a newer release of graphql-dice');
  }
  if (applied.length > 0 || !FIRST_TABLES.every((name) => present.has(name))) return applied.at(-1);
  return (await recordsIn(FIRST_RECORDS)).find((name) => name === FIRST);
}

/** Brings the database up to a version, as the release of that version did. The caller shuts out others. */
export async function migrate(transaction: Transaction, target = LATEST): Promise<void> {
  const version = await versionOf(transaction);
  if (version === target) return;
  const present = await tablesIn(transaction);
  const records = target === FIRST ? FIRST_RECORDS : MIGRATION_TABLE;
  const db = transaction.kysely();
  const record = (name: Version) =>
    sql`insert into ${sql.table(records)} values (${name}, ${new Date().toISOString()})`.execute(
      db,
    );

  if (!version)
    refuseTakenNames([...FIRST_TABLES, ...(target === FIRST ? [records] : [])], present);
  await transaction.query(`create table if not exists ${records}
    (name varchar(255) not null primary key, timestamp varchar(255) not null)`);
  if (version === FIRST) {
    await transaction.query(`delete from ${FIRST_RECORDS} where name = '${FIRST}'`);
    await record(FIRST);
  }
  for (const [name, migration] of Object.entries(MIGRATIONS)) {
    if (name <= (version ?? '') || name > target) continue;
    await migration(transaction.dialect === 'sqlite' ? 'integer' : 'bigserial').up(db);
    await record(name);
  }
}

function refuseTakenNames(names: string[], present: Set<string>): void {
  const taken = names.filter((name) => present.has(name));
  if (taken.length === 0) return;
  throw new Error(
    `a table named ${taken.join(', ')} already exists, and graphql-dice did not make it: ` +
      'give graphql-dice a database or a schema of its own',
  );
}
