import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { unavailable } from './engine';
import type { ConnectionPool, Result } from './pool';
import { openSqliteFile, type SqliteFile } from './sqlite-library';

/** SQLite's own messages, since each library gives the codes in its own way. */
const OUTAGE =
  /^(database or disk is full|disk I\/O error|database( \w+)? is locked|attempt to write a readonly|unable to open|out of memory)/;

const SETTINGS = [
  // Waiting for another process's write blocks the event loop, so the wait is short.
  'busy_timeout = 2000',
  // With WAL the default is NORMAL, which can lose commits when the power fails.
  'synchronous = FULL',
  // On macOS a plain fsync stops at the drive's cache.
  'fullfsync = ON',
  // Otherwise what is erased, such as a forgotten user's name, stays in its page's free space.
  'secure_delete = FAST',
  // Rolls write the same few pages over and over, so rarer checkpoints copy less.
  'wal_autocheckpoint = 10000',
  // In KiB. The two libraries have different defaults.
  'cache_size = -16000',
];

type Statement = (parameters: readonly unknown[]) => Result;

/** One connection, which its users take in turn. */
export function sqlitePool(path: string, ...settings: string[]): ConnectionPool {
  const file = openSqliteFile(path);
  try {
    for (const setting of [...SETTINGS, ...settings]) file.exec(`pragma ${setting}`);
  } catch (error) {
    file.close();
    throw error;
  }
  const statements = new LRUCache<string, Statement>({
    max: 500,
    memoMethod: (text) => prepare(file, text),
  });
  function query(text: string, parameters: readonly unknown[]) {
    try {
      return statements.memo(text)(parameters);
    } catch (error) {
      throw OUTAGE.test((error as Error).message) ? unavailable(error) : error;
    }
  }

  const oneAtATime = pLimit(1);
  return {
    dialect: 'sqlite',
    take: () =>
      new Promise((give) => {
        void oneAtATime(() => new Promise<void>((release) => give({ query, release })));
      }),
    close: () => oneAtATime(() => file.close()),
  };
}

function prepare(file: SqliteFile, text: string): Statement {
  const statement = file.prepare(text);
  const names = statement.reader === false ? [] : statement.columns().map(({ name }) => name);
  if (names.length === 0) {
    return (parameters) => ({
      rows: [],
      numAffectedRows: BigInt(statement.run(...parameters).changes),
    });
  }
  // Either library takes twice as long to give rows as objects as it takes to make them here.
  const emptyRow = Object.fromEntries<unknown>(names.map((name) => [name, null]));
  statement.raw?.();
  statement.setReturnArrays?.(true);
  return (parameters) => ({
    rows: (statement.all(...parameters) as unknown[][]).map((values) => {
      const row = { ...emptyRow };
      for (let at = 0; at < names.length; at++) row[names[at]!] = values[at];
      return row;
    }),
  });
}
