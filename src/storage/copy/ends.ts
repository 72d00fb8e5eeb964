// The two ends of a copy. Unlike `Database.open`, nothing here migrates, or limits how long work takes.
import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeThroughDraft } from '../draft';
import { inLongTransaction } from '../engines/postgres-pool';
import { sqlitePool } from '../engines/sqlite-pool';
import { Transaction } from '../engines/transaction';
import { isPostgresUrl } from '../location';
import { versionOf } from '../migrations/migrate';
import type { Version } from '../migrations/tables';

/** Reads the database as it is at one moment, and holds up nobody who writes to it. */
export async function inSnapshot<T>(
  location: string,
  work: (source: Transaction, version: Version) => Promise<T>,
): Promise<T> {
  async function read(source: Transaction) {
    const version = await versionOf(source);
    if (!version) throw new Error('it has no tables of graphql-dice');
    return work(source, version);
  }
  if (isPostgresUrl(location)) {
    return inLongTransaction(location, read, 'begin isolation level repeatable read read only');
  }
  // A read-only connection would leave -wal and -shm files beside a database that no server has open.
  return Transaction.runAlone(sqlitePool(location, 'query_only = on'), read, 'begin');
}

/** Keeps all of the work, on disk, or none of it. */
export async function inTarget(location: string, work: (target: Transaction) => Promise<void>) {
  if (isPostgresUrl(location)) return inLongTransaction(location, work);
  if (lstatSync(location, { throwIfNoEntry: false })) {
    return Transaction.runAlone(sqlitePool(location), work);
  }

  const leftover = [`${location}-wal`, `${location}-journal`].find((file) => existsSync(file));
  if (leftover) {
    throw new Error(
      `${leftover} is left from an earlier database, and would corrupt the copy: move it away`,
    );
  }
  mkdirSync(dirname(location), { recursive: true, mode: 0o700 });
  // Without a draft, a server could start on what a killed copy had left, and take it for new.
  const fill = (draft: string) =>
    Transaction.runAlone(sqlitePool(draft, 'journal_mode = memory'), work);
  await writeThroughDraft(location, fill, { mayReplace: false });
}
