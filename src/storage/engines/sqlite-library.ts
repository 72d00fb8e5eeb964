import { existsSync } from 'node:fs';

/** What `node:sqlite` and better-sqlite3 have in common. */
export interface SqliteFile {
  prepare(text: string): SqliteStatement;
  exec(text: string): void;
  close(): void;
}

interface SqliteStatement {
  run(...parameters: unknown[]): { changes: number };
  all(...parameters: unknown[]): unknown[];
  columns(): { name: string }[];
  /** Only better-sqlite3 has these two. */
  reader?: boolean;
  raw?(): void;
  /** Only `node:sqlite` has this. */
  setReturnArrays?(isOn: boolean): void;
}

type Library = new (path: string) => SqliteFile;

/** Before this version, SQLite could corrupt a database that two connections checkpoint at once. */
const FIRST_SOUND_VERSION = '3.51.3';

function loadLibrary(): Library {
  const version = process.versions.sqlite ?? '0';
  const isSound = version.localeCompare(FIRST_SOUND_VERSION, 'en', { numeric: true }) >= 0;
  return isSound ? loadBuiltIn() : loadPackage();
}

/** Node.js 22 warns that the module is experimental, in lines that would break up the JSON log. */
function loadBuiltIn(): Library {
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => {};
  try {
    return (process.getBuiltinModule('node:sqlite') as { DatabaseSync: Library }).DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** The package is optional, so that it fails no install that does not need it. */
function loadPackage(): Library {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- it may be missing
    return require('better-sqlite3') as Library;
  } catch (cause) {
    throw new Error(
      'the optional package better-sqlite3 is missing. Use the latest Node.js 22 or 24, which needs ' +
        'none, or install graphql-dice again with Python, make and a C++ compiler at hand',
      { cause },
    );
  }
}

let library: Library | undefined;

export function openSqliteFile(path: string): SqliteFile {
  if (path !== ':memory:' && !existsSync(path)) throw new Error('there is no such file');
  return new (library ??= loadLibrary())(path);
}
