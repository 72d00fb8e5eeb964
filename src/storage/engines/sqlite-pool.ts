import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { unavailable } from './engine';
import type { Pool, Result } from './pool';
import type { SqliteFile } from './sqlite-library';

const OUTAGE = /^SQLITE_(FULL|IOERR|BUSY|LOCKED|READONLY|CANTOPEN|NOMEM)/;

type Statement = (parameters: readonly unknown[]) => Result;

/** One connection, which its users take in turn. */
export function sqlitePool(file: SqliteFile): Pool {
  const statements = new LRUCache<string, Statement>({
    max: 500,
    memoMethod: (text) => prepare(file, text),
  });
  function query(text: string, parameters: readonly unknown[]) {
    try {
      return statements.memo(text)(parameters);
    } catch (error) {
      throw OUTAGE.test((error as { code?: string }).code ?? '') ? unavailable(error) : error;
    }
  }

  const oneAtATime = pLimit(1);
  return {
    dialect: 'sqlite',
    take: () =>
      new Promise((give) => {
        void oneAtATime(() => new Promise<void>((release) => give({ query, release })));
      }),
    close: () => oneAtATime(() => void file.close()),
  };
}

function prepare(file: SqliteFile, text: string): Statement {
  const statement = file.prepare(text);
  if (!statement.reader) {
    return (parameters) => ({
      rows: [],
      numAffectedRows: BigInt(statement.run(parameters).changes),
    });
  }
  // better-sqlite3 takes twice as long to give rows as objects as it takes to make them here.
  const names = statement.columns().map(({ name }) => name);
  const emptyRow = Object.fromEntries<unknown>(names.map((name) => [name, null]));
  statement.raw();
  return (parameters) => ({
    rows: (statement.all(parameters) as unknown[][]).map((values) => {
      const row = { ...emptyRow };
      for (let at = 0; at < names.length; at++) row[names[at]!] = values[at];
      return row;
    }),
  });
}
