// Statements over many rows at once. Each runs on both databases.
import { type Expression, type Insertable, sql } from 'kysely';
import type { Db, Schema } from './schema';

/** A condition: the column has one of these values. */
export const isAnyOf = (column: string, values: readonly string[]) =>
  sql<boolean>`${sql.ref(column)} in (${sql.join(values)})`;

/** Every row has the same columns. */
export async function insertMany<Name extends keyof Schema>(
  db: Db,
  table: Name,
  rows: readonly Insertable<Schema[Name]>[],
): Promise<void> {
  if (rows.length > 0) await db.insertInto(table).values(rows).execute();
}

/** Rows to join with, as `(values …)`. Both databases call its columns column1, column2 and so on. */
export function valuesOf(rows: readonly (readonly unknown[])[]): Expression<unknown> {
  // One flat template is far cheaper to build than a nested one for each row.
  const texts = ['(values ('];
  for (const row of rows) {
    for (let column = 1; column < row.length; column++) texts.push(', ');
    texts.push('), (');
  }
  texts[texts.length - 1] = '))';
  return sql(Object.assign(texts, { raw: texts }), ...rows.flat());
}

/** Gives each row its own new values, in one statement. `types` names the columns to set. */
export async function updateMany<
  Name extends keyof Schema,
  Column extends keyof Insertable<Schema[Name]> & string,
>(
  db: Db,
  table: Name,
  types: Record<Column, 'text' | 'bigint'>,
  rows: readonly ({ id: string } & Record<NoInfer<Column>, string | number | null>)[],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.keys(types) as Column[];
  const assignments = columns.map(
    (column, index) => `${column} = cast(changed.column${index + 2} as ${types[column]})`,
  );
  const values = valuesOf(rows.map((row) => [row.id, ...columns.map((column) => row[column])]));
  await sql`update ${sql.raw(`${table} set ${assignments.join()}`)} from ${values} as changed
    where ${sql.raw(table)}.id = changed.column1`.execute(db);
}
