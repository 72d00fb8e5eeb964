// A database that has gone back would roll the same dice again, perhaps from a secret that has been
// published since. So secrets belong to an era, which lasts only while a server can show that storage
// has not gone back.
//
// A new era is one write, however many tables there are. A table of an earlier era takes its secrets
// from the new one's random key, and stores them when it first uses them.
import { createHmac, randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { DiceError } from '../core/errors';
import { DialectSql, type SqlDialect } from './engines/pool';
import type { Transaction } from './engines/transaction';

/** It has one row, whose `place` says where the era began. */
export const ERA_TABLE = 'graphql_dice_era';

/**
 * This run of PostgreSQL; this database, and not one made with it as a template; and the transaction
 * that wrote the row, since one that comes from a dump has another. Any role may ask for each.
 */
const placeInPostgres = (writer: string) => `concat_ws(' ',
  extract(epoch from pg_postmaster_start_time())::numeric,
  (select oid from pg_database where datname = current_database()), ${writer})`;

/** SQLite raises this number when it restores a backup over a database, even an open one. */
const PLACE_IN_SQLITE = '(select cast(schema_version as text) from pragma_schema_version)';

/** The end of a query that finds the era's row, unless the database is no longer where it began. */
export const FROM_CURRENT_ERA: Record<SqlDialect, string> = {
  sqlite: `from ${ERA_TABLE} where id = 1 and place = ${PLACE_IN_SQLITE}`,
  postgres: `from ${ERA_TABLE} where id = 1 and place = ${placeInPostgres('xmin')}`,
};

const BEGIN_ERA: Record<SqlDialect, string> = {
  sqlite: `update ${ERA_TABLE} set name = ?, key = ?, place = ${PLACE_IN_SQLITE}`,
  // `xmin` has the low 32 bits of a transaction's id.
  postgres: `update ${ERA_TABLE} set name = $1, key = $2,
    place = ${placeInPostgres(`txid_current() % ${2 ** 32}`)}`,
};

export async function beginEra(transaction: Transaction): Promise<void> {
  const [name, key] = [8, 32].map((bytes) => randomBytes(bytes).toString('hex'));
  await transaction.query(BEGIN_ERA[transaction.dialect], [name, key]);
}

export const ERA_NAME = sql.raw<string>(`(select name from ${ERA_TABLE} where id = 1)`);

/** Null once the era has ended. Read with a table, it vouches for the very row that was read. */
export const ERA_KEY = sql<string | null>`${new DialectSql({
  sqlite: () => `(select key ${FROM_CURRENT_ERA.sqlite})`,
  postgres: () => `(select key ${FROM_CURRENT_ERA.postgres})`,
})}`;

/** Without the key, one of these secrets tells nothing of any other. The key is never published. */
export const firstSecretOf = (eraKey: string, tableId: string, kind: 'open' | 'hidden') =>
  createHmac('sha256', eraKey).update(`${kind} ${tableId}`).digest('hex');

/** `Database` then begins a new era and tries again, so a caller meets this only in a second restore. */
export class EraEnded extends DiceError {
  constructor() {
    super('UNAVAILABLE', 'storage has just been restored: try again');
  }
}

/** Runs a read, and once more in a new era if it throws `EraEnded`. */
export type InEra = <T>(read: () => Promise<T>) => Promise<T>;
