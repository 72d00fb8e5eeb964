// Statements over many rows at once. On PostgreSQL each has one text for any number of rows, so it
// is planned once. SQLite plans quickly, and is faster with a parameter for each value.
import { type Expression, type Insertable, sql } from 'kysely';
import { type Bind, DialectSql } from './engines/pool';
import { UNANSWERED } from './engines/transaction';
import type { Db, Row, Schema } from './schema';

type AnyRow = Record<string, unknown>;

const listOf = (values: readonly unknown[], bind: Bind) =>
  `(${values.map((value) => bind(value)).join()})`;

/** A condition: the column has one of these values. */
export const isAnyOf = (column: string, values: readonly (string | number)[]) =>
  sql<boolean>`${new DialectSql({
    sqlite: (bind) => `${column} in ${listOf(values, bind)}`,
    postgres: (bind) => `${column} = any(${bind(values)})`,
  })}`;

/** The table's rows whose column has one of these values. For none, it sends no statement. */
export async function findRows<Name extends keyof Schema>(
  db: Db,
  table: Name,
  column: keyof Schema[Name] & string,
  values: readonly string[],
): Promise<Row<Name>[]> {
  const query = sql<Row<Name>>`select * from ${sql.raw(table)} where ${isAnyOf(column, values)}`;
  return values.length === 0 ? [] : (await query.execute(db)).rows;
}

/** Keys of one or more values each, which SQL knows as `column1`, `column2` and so on. */
export type Wanted = readonly (readonly (string | number)[])[];

/** The rows of one key: all that meet `where`, or as many as `limit` from one end of an order. */
export interface Match {
  where: string;
  orderBy?: string;
  isFromEnd?: boolean;
  limit?: number;
}

/** For a FROM clause: the table's rows that match each key in turn. */
export function rowsWhere(table: keyof Schema, match: Match, wanted: Wanted): Expression<unknown> {
  const { where, orderBy, isFromEnd, limit } = match;
  const some =
    limit !== undefined && `order by ${orderBy} ${isFromEnd ? 'desc' : ''} limit ${limit}`;
  return sql`${new DialectSql({
    sqlite: (bind) => `(values ${wanted.map((row) => listOf(row, bind)).join()}) as wanted
      cross join ${table} on ${some ? `${table}.rowid in (select rowid from ${table} where ${where} ${some})` : where}`,
    postgres(bind) {
      const lists = wanted[0]!.map((first, at) => {
        const type = typeof first === 'number' ? 'bigint' : 'text';
        return `unnest(${bind(wanted.map((row) => row[at]))}::${type}[]) as column${at + 1}`;
      });
      // The offset keeps this order. A plan made for a small table would begin by reading all of it.
      return `(select ${lists.join()}) as wanted
        cross join lateral (select * from ${table} where ${where} ${some || 'offset 0'}) as ${table}`;
    },
  })}`;
}

/** Every row has the same columns. In a transaction, a failure may show only at its commit. */
export async function insertMany<Name extends keyof Schema>(
  db: Db,
  table: Name,
  rows: readonly Insertable<Schema[Name]>[],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.keys(rows[0]!);
  const insert = `${UNANSWERED} insert into ${table} (${columns.join()})`;
  await sql`${new DialectSql({
    sqlite: (bind) => `${insert} ${sqliteRows(rows, columns, bind)}`,
    postgres: (bind) =>
      `${insert} select ${columns.join()} from ${postgresRows(table, rows, bind)}`,
  })}`.execute(db);
}

/** Gives each row, found by its id, its own new values. It is otherwise like `insertMany`. */
export async function updateMany<Name extends keyof Schema>(
  db: Db,
  table: Name,
  rows: readonly (Partial<Insertable<Schema[Name]>> & { id: string })[],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.keys(rows[0]!).filter((column) => column !== 'id');
  const update = (valueOf: (column: string, at: number) => string) =>
    `${UNANSWERED} update ${table} set ${columns.map((name, at) => `${name} = changed.${valueOf(name, at)}`).join()}`;
  await sql`${new DialectSql({
    sqlite: (bind) => `${update((_, at) => `column${at + 2}`)}
      from (${sqliteRows(rows, ['id', ...columns], bind)}) as changed
      where ${table}.id = changed.column1`,
    // Without the list of ids, a plan made while the table was small would read all of it.
    postgres: (bind) => `${update((name) => name)}
      from ${postgresRows(table, rows, bind)} as changed
      where ${table}.id = changed.id and ${table}.id = any(${bind(rows.map(({ id }) => id))})`,
  })}`.execute(db);
}

function sqliteRows(rows: readonly AnyRow[], columns: string[], bind: Bind): string {
  for (const row of rows) for (const column of columns) bind(row[column] ?? null);
  const placeholders = `(${'?,'.repeat(columns.length - 1)}?)`;
  return `values ${`${placeholders},`.repeat(rows.length - 1)}${placeholders}`;
}

function postgresRows(table: string, rows: readonly AnyRow[], bind: Bind): string {
  // Most of a roll's columns are null, which they also are when the JSON leaves them out.
  const used = Object.keys(rows[0]!).filter((name) => rows.some((row) => row[name] !== null));
  return `json_populate_recordset(null::${table}, ${bind(JSON.stringify(rows, used))})`;
}
