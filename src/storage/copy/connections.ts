// The two ends of a copy. Unlike `Database.open`, nothing here migrates, or limits how long work takes.
import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { sql } from 'kysely';
import type { CopiedTable } from './rows';
import { writeThroughDraft } from '../draft';
import type { SerialType } from '../engines/engine';
import { kyselyOver, type ConnectionPool } from '../engines/pool';
import { currentSchemaOf } from '../engines/postgres';
import { poolForLongWork } from '../engines/postgres-pool';
import { closeToOtherRoles } from '../engines/postgres-privileges';
import { makePrivate } from '../engines/sqlite';
import { sqlitePool } from '../engines/sqlite-pool';
import { isPostgresUrl } from '../location';
import type { Db } from '../schema';

/** One connection, inside a transaction. */
export interface CopyEnd {
  db: Db;
  serial: SerialType;
  /** PostgreSQL's current one. */
  schema?: string;
  /** SQLite's. */
  file?: string;
  /** Keeps other users, or other roles, from reading it. */
  makePrivate(tableNames: string[]): Promise<void> | void;
  /** Keeps all others from writing to them. */
  lockTables(tables: CopiedTable[]): Promise<void>;
  /** Readies a table that has been filled for the rows that will follow. */
  finishTable(table: CopiedTable): Promise<void>;
}

type Work<T> = (connection: CopyEnd) => Promise<T>;

/** Reads the database as it is at one moment, and holds up nobody who writes to it. */
export async function inSnapshot<T>(location: string, work: Work<T>): Promise<T> {
  if (isPostgresUrl(location)) {
    return onPostgres(location, ['begin isolation level repeatable read read only'], work);
  }
  // A read-only connection would leave -wal and -shm files beside a database that no server has open.
  return onSqlite(location, ['pragma query_only = on', 'begin'], work);
}

/** Keeps all of the work, on disk, or none of it. */
export async function inTargetTransaction(location: string, work: Work<void>): Promise<void> {
  async function workAndCommit(connection: CopyEnd) {
    await work(connection);
    await sql`commit`.execute(connection.db);
  }

  if (isPostgresUrl(location)) {
    // Of two copies to one target, the second waits here, and then finds the data of the first.
    const lock = "select pg_advisory_xact_lock(hashtextextended('copy:' || current_schema(), 0))";
    return onPostgres(location, ['begin', lock], workAndCommit);
  }
  const start = ['pragma synchronous = full', 'pragma fullfsync = on', 'begin immediate'];
  if (lstatSync(location, { throwIfNoEntry: false }))
    return onSqlite(location, start, workAndCommit);

  const leftover = [`${location}-wal`, `${location}-journal`].find((file) => existsSync(file));
  if (leftover) {
    throw new Error(
      `${leftover} is left from an earlier database, and would corrupt the copy: move it away`,
    );
  }
  mkdirSync(dirname(location), { recursive: true, mode: 0o700 });
  // Without a draft, a server could start on what a killed copy had left, and take it for new.
  const fill = (draft: string) =>
    onSqlite(draft, ['pragma journal_mode = memory', ...start], workAndCommit);
  await writeThroughDraft(location, fill, { mayReplace: false });
}

/** Closing the connection rolls back whatever the work has not committed. */
async function onOneConnection<T>(
  pool: ConnectionPool,
  start: string[],
  work: (db: Db) => Promise<T>,
) {
  try {
    return await kyselyOver(pool)
      .connection()
      .execute(async (db) => {
        for (const statement of start) await sql.raw(statement).execute(db);
        return work(db);
      });
  } finally {
    await pool.close();
  }
}

async function onPostgres<T>(url: string, start: string[], work: Work<T>): Promise<T> {
  return onOneConnection(await poolForLongWork(url), start, async (db) =>
    work({
      db,
      serial: 'bigserial',
      schema: await currentSchemaOf(db),
      makePrivate: (tableNames) => closeToOtherRoles(db, tableNames),
      async lockTables(tables) {
        const names = sql.join(tables.map(({ name }) => sql.table(name)));
        await sql`lock table ${names} in exclusive mode`.execute(db);
      },
      async finishTable({ name, key }) {
        if (key === 'position') {
          await sql`select setval(pg_get_serial_sequence(${name}, 'position'), max(position))
            from ${sql.table(name)}`.execute(db);
        }
        // Until autovacuum came by, queries would be planned as if for an empty table.
        await sql`analyze ${sql.table(name)}`.execute(db);
      },
    }),
  );
}

function onSqlite<T>(path: string, start: string[], work: Work<T>): Promise<T> {
  const pool = sqlitePool(path);
  // BEGIN IMMEDIATE locks the whole file, and a new row's position is one more than the highest.
  const nothing = () => Promise.resolve();
  return onOneConnection(pool, start, (db) =>
    work({
      db,
      serial: 'integer',
      file: path,
      makePrivate: () => makePrivate(path),
      lockTables: nothing,
      finishTable: nothing,
    }),
  );
}
