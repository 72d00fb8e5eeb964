import { sql } from 'kysely';
import { type Match, rowsWhere, type Wanted } from '../bulk';
import type { Db, Schema } from '../schema';

/** More than any one list has. It keeps a statement short, however many lists are wanted. */
const MAX_ROWS = 5_000;

export type Keys = Wanted | readonly string[];

export interface ListQuery extends Match {
  columns: string;
  table: keyof Schema;
  join?: string;
  /** One of the columns. */
  orderBy: string;
}

/**
 * A list of rows for each key, ascending, in one statement. Where they are too long together, it
 * gives only the first lists, and at least one.
 */
export async function readLists<Row>(db: Db, query: ListQuery, keys: Keys): Promise<Row[][]> {
  const { columns, table, join = '', orderBy } = query;
  const numbered = keys.map((key, at) => (typeof key === 'string' ? [key, at] : [...key, at]));
  const { rows } = await sql<Row & { list: number } & Record<string, number | string>>`
    select ${sql.raw(`${columns}, column${numbered[0]!.length} as list`)}
    from ${rowsWhere(table, query, numbered)} ${sql.raw(`${join} limit ${MAX_ROWS}`)}`.execute(db);

  const lists = keys.map((): typeof rows => []);
  for (const row of rows) lists[row.list]!.push(row);
  // The join takes the keys in order, so only the last list that it reached can be cut short.
  if (rows.length === MAX_ROWS) lists.length = rows.at(-1)!.list;
  return lists.map((list) => list.sort((a, b) => (a[orderBy]! < b[orderBy]! ? -1 : 1)));
}

/** The first items, as far as the one with which their sizes reach `most`. */
export function firstUpTo<Item>(items: Item[], most: number, sizeOf: (item: Item) => number) {
  let size = 0;
  const last = items.findIndex((item) => (size += sizeOf(item)) >= most);
  return last < 0 ? items : items.slice(0, last + 1);
}
