import { chmodSync, closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { migrate } from '../migrations/migrate';
import type { Engine } from './engine';
import { kyselyOver } from './pool';
import { IDENTITY_IN_MEMORY, identityOfFile } from './sqlite-identity';
import { openSqliteFile } from './sqlite-library';
import { sqlitePool } from './sqlite-pool';

export async function openSqlite(path: string): Promise<Engine> {
  const isFile = path !== ':memory:';
  if (isFile) createIfMissing(path);
  // Waiting for another process's write blocks the event loop, so the wait is short.
  const file = openSqliteFile(path, { timeout: 2_000 });
  const pool = sqlitePool(file);
  try {
    file.pragma('journal_mode = WAL');
    // With WAL the default is NORMAL, which can lose commits when the power fails.
    file.pragma('synchronous = FULL');
    // On macOS a plain fsync stops at the drive's cache.
    file.pragma('fullfsync = ON');
    await migrate(kyselyOver(pool), 'integer');
    // A statement of many rows would otherwise write its undo log to a file, which doubles its time.
    // It comes after the migrations, whose sorting of a long log does belong on disk.
    file.pragma('temp_store = MEMORY');
    // Only now is it known to be our database, and not some other file that was named by mistake.
    if (isFile) makePrivate(path);
  } catch (error) {
    file.close();
    throw error;
  }
  const identity = isFile ? identityOfFile(path, pool) : IDENTITY_IN_MEMORY;
  return {
    pool,
    identity,
    // BEGIN IMMEDIATE locks the whole file, so there is nothing more to lock.
    hasOneWriter: true,
    takeLocks: () => Promise.resolve(),
    tryLocks: () => Promise.resolve([]),
    close: () => identity.close().then(() => pool.close()),
  };
}

function createIfMissing(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}

/** The files hold tables' secrets. One that belongs to another user keeps the mode that they chose. */
export function makePrivate(path: string): void {
  for (const file of [path, `${path}-wal`, `${path}-shm`]) {
    const status = statSync(file, { throwIfNoEntry: false });
    if (status && status.uid === process.geteuid?.()) chmodSync(file, 0o600);
  }
}
