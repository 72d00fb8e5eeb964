import type Library from 'better-sqlite3';

// Version 13 comes prebuilt, but crashes on Node.js 20. Version 12 must be compiled, and can abort
// in garbage collection on Node.js 24.
const PACKAGE = parseInt(process.versions.node) >= 22 ? 'better-sqlite3-13' : 'better-sqlite3';

export type SqliteFile = Library.Database;

/** The library is loaded only now, so that PostgreSQL works where version 12 did not compile. */
export function openSqliteFile(path: string, options?: Library.Options): SqliteFile {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- only one of the two may be loaded
  const Database = require(PACKAGE) as typeof Library;
  return new Database(path, options);
}
