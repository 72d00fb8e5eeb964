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
import { ERAS } from './0006-eras';
import { ORDER_BY_BYTES, SEATS } from './0007-seats';
import { columnsIn, dataTablesAt, MIGRATION_TABLE, type Version } from './tables';

const FIRST = '0001-initial';
const FIRST_TABLES = [...dataTablesAt(FIRST), 'heartbeat'];
const FIRST_RECORDS = 'kysely_migration';

/** A migration is a list of statements, or as Kysely has it. Only PostgreSQL has `bigserial`. */
const MIGRATIONS: Record<Version, (serial: SerialType) => string[] | Migration> = {
  [FIRST]: initial,
  '0002-hidden-rolls': () => hiddenRolls,
  '0003-identity': () => identity,
  '0004-games': () => games,
  '0005-bags': bags,
  '0006-eras': () => ERAS,
  '0007-seats': (serial) => (serial === 'bigserial' ? [...SEATS, ORDER_BY_BYTES] : SEATS),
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
  const records = target === FIRST ? FIRST_RECORDS : MIGRATION_TABLE;
  const db = transaction.kysely();
  const now = new Date().toISOString();
  const record = (name: Version) =>
    sql`insert into ${sql.table(records)} values (${name}, ${now})`.execute(db);

  if (!version) await refuseTakenNames(transaction, target);
  await transaction.query(`create table if not exists ${records}
    (name varchar(255) not null primary key, timestamp varchar(255) not null)`);
  if (version === FIRST) {
    await transaction.query(`delete from ${FIRST_RECORDS} where name = '${FIRST}'`);
    await record(FIRST);
  }
  for (const [name, migration] of Object.entries(MIGRATIONS)) {
    if (name <= (version ?? '') || name > target) continue;
    const steps = migration(transaction.dialect === 'sqlite' ? 'integer' : 'bigserial');
    if (Array.isArray(steps)) for (const statement of steps) await transaction.query(statement);
    else await steps.up(db);
    await record(name);
  }
}

async function refuseTakenNames(transaction: Transaction, target: Version): Promise<void> {
  const present = await tablesIn(transaction);
  const names = target === FIRST ? [...FIRST_TABLES, FIRST_RECORDS] : FIRST_TABLES;
  const taken = names.filter((name) => present.has(name));
  if (taken.length === 0) return;
  throw new Error(
    `a table named ${taken.join(', ')} already exists, and graphql-dice did not make it: ` +
      'give graphql-dice a database or a schema of its own',
  );
}
