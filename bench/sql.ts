// Plain SQL on either database, through the drivers alone.
import { existsSync, writeFileSync } from 'node:fs';
import { Pool } from 'pg';
import { openSqliteFile } from '../src/storage/engines/sqlite-library';

type Row = Record<string, unknown>;

export interface Connection extends AsyncDisposable {
  /** Runs one statement, with parameters written as `$1`, and commits it to disk. */
  query(text: string, parameters?: unknown[]): Promise<Row[]>;
}

export function connect(location: string): Connection {
  if (location.startsWith('postgres')) {
    const pool = new Pool({ connectionString: location });
    return {
      query: async (text, parameters) => (await pool.query<Row>(text, parameters)).rows,
      [Symbol.asyncDispose]: () => pool.end(),
    };
  }
  if (!existsSync(location)) writeFileSync(location, '');
  const file = openSqliteFile(location);
  file.exec('pragma journal_mode = wal; pragma synchronous = full');
  const statements = new Map<string, ReturnType<typeof file.prepare>>();
  return {
    query(text, parameters = []) {
      if (!statements.has(text)) statements.set(text, file.prepare(text.replace(/\$\d+/g, '?')));
      const statement = statements.get(text)!;
      if (text.startsWith('select')) return Promise.resolve(statement.all(...parameters) as Row[]);
      statement.run(...parameters);
      return Promise.resolve([]);
    },
    [Symbol.asyncDispose]: () => Promise.resolve(void file.close()),
  };
}

/** For `copyRows`: a UUID or a hash, with the copy's number in place of its first 8 characters. */
export const numbered = (column: string) =>
  `substr(cast(100000000 + n as text), 2) || substr(${column}, 9)`;

/**
 * Adds `count` copies of the rows that match, which is far quicker than making them through the API.
 * `changes` has the SQL for each column that differs, in which `n` counts the copies from 1.
 */
export async function copyRows(
  connection: Connection,
  [table, where = 'true']: [string, string?],
  count: number,
  changes: Record<string, string>,
): Promise<void> {
  const originals = `select * from ${table} where ${where}`;
  const [first] = await connection.query(originals);
  const columns = Object.keys(first!).filter((name) => name !== 'position');
  await connection.query(`
    with recursive copies (n) as (select 1 union all select n + 1 from copies where n < ${count})
    insert into ${table} (${columns.join()})
    select ${columns.map((name) => changes[name] ?? name).join()}
    from (${originals}) as originals cross join copies`);
}
