import type Library from 'better-sqlite3';

// Version 13 comes prebuilt, but crashes on Node.js 20. Version 12 must be compiled, and can abort
// in garbage collection on Node.js 24.
const PACKAGE = parseInt(process.versions.node) >= 22 ? 'better-sqlite3-13' : 'better-sqlite3';

export type SqliteFile = Library.Database;

/** Both packages are optional, so that neither fails an install on a Node.js that it is not for. */
function loadLibrary(): typeof Library {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- only one of the two may be loaded
    return require(PACKAGE) as typeof Library;
  } catch (cause) {
    throw new Error(
      `the optional package ${PACKAGE} is missing: install graphql-dice again with this Node.js. ` +
        'On Node.js 20 that may need Python, make and a C++ compiler',
      { cause },
    );
  }
}

export const openSqliteFile = (path: string, options?: Library.Options): SqliteFile =>
  new (loadLibrary())(path, options);
