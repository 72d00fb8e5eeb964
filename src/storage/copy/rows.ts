// Reads and writes the rows of a copy. The first column of each of our tables is its primary key.
import { type Kysely, sql } from 'kysely';
import type { Transaction } from '../engines/transaction';
import type { Column } from '../migrations/tables';
import { firstUpTo } from '../repositories/lists';
import { bytesOf } from '../repositories/sql';

const MAX_BATCH_ROWS = 200;
const MAX_BATCH_BYTES = 2_000_000;

export type AnyRow = Record<string, unknown>;

/** An older database has other columns than `Schema`. */
const untyped = (end: Transaction) => end.kysely() as unknown as Kysely<Record<string, AnyRow>>;

/** A row may be of a hundred bytes or of megabytes, so the sizes of rows are read before the rows. */
export async function readBatch(source: Transaction, columns: Column[], after?: AnyRow) {
  const { table, name: key } = columns[0]!;
  const texts = columns.filter(({ type }) => type === 'text');
  const size = sql.raw<number>(texts.map(({ name }) => bytesOf(name)).join(' + '));
  const all = untyped(source).selectFrom(table).orderBy(key);
  const rest = after ? all.where(key, '>', after[key]) : all;
  const sizes = await rest.select(size.as('bytes')).limit(MAX_BATCH_ROWS).execute();
  const { length } = firstUpTo(sizes, MAX_BATCH_BYTES, ({ bytes }) => bytes);
  return rest.selectAll().limit(length).execute();
}

export async function insertRows(target: Transaction, table: string, rows: AnyRow[]) {
  await untyped(target).insertInto(table).values(rows).execute();
}

/** Readies a table that has been filled for the rows that will follow. SQLite needs nothing. */
export async function finishTable(target: Transaction, table: string, [key]: Column[]) {
  if (target.dialect === 'sqlite') return;
  if (key!.name === 'position') {
    await target.query(
      `select setval(pg_get_serial_sequence('${table}', 'position'), max(position)) from ${table}`,
    );
  }
  // Until autovacuum came by, queries would be planned as if for an empty table.
  await target.query(`analyze ${table}`);
}
