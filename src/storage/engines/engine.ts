import type { ColumnDataType } from 'kysely';
import { DiceError, hasCode } from '../../core/errors';
import { nameOf } from '../location';
import type { Lock } from '../locks';
import type { ConnectionPool } from './pool';
import type { Transaction } from './transaction';

/** The little that differs between SQLite and PostgreSQL. */
export interface Engine {
  readonly pool: ConnectionPool;
  /** It throws `LocksBusy` if it may not wait, or if too many are waiting already. */
  lock(transaction: Transaction, locks: Lock[], mayWait: boolean): Promise<void>;
  /** False if storage may have gone back. No new era begins until the transaction has ended. */
  isEraUnbroken(transaction: Transaction): Promise<boolean>;
  /** Waits for the writes that are under way, and holds off others, so that a new era can begin. */
  lockEra(transaction: Transaction): Promise<void>;
  /** Then it tells other instances of these tables, or with no list, of all. */
  commit(transaction: Transaction, tableIds?: string[]): Promise<void>;
  close(): Promise<void>;
}

/** How long a request waits for a lock, a connection or an answer. */
export const TIMEOUT_MS = 3_000;

/** The type of a primary key that counts up by itself. */
export type SerialType = Extract<ColumnDataType, 'integer' | 'bigserial'>;

export const unavailable = (cause?: unknown) =>
  new DiceError(
    'UNAVAILABLE',
    'storage is unavailable or busy: try again, with the same idempotency key',
    {},
    { cause },
  );

/** PostgreSQL's disk_full, and SQLite's SQLITE_FULL and SQLITE_IOERR_WRITE as each library gives them. */
const NO_ROOM: unknown[] = ['53100', 'SQLITE_FULL', 'SQLITE_IOERR_WRITE', 13, 778];

/** Whether other writes would fail too. On a nearly full disk, a smaller one may still fit. */
export function isOutage(error: unknown): error is DiceError {
  if (!hasCode(error, 'UNAVAILABLE')) return false;
  const { code, errcode } = (error.cause ?? {}) as { code?: string; errcode?: number };
  return !NO_ROOM.includes(errcode ?? code);
}

/** What the database itself said, for the operator. Callers of the API get only `unavailable`. */
export function reasonOf(error: unknown): string {
  const cause = (hasCode(error, 'UNAVAILABLE') && error.cause) || error;
  const { message, code } = cause as NodeJS.ErrnoException;
  // pg's own words for this are about its arguments.
  if (/client password must be/.test(message)) return 'it wants a password: put one in the URL';
  return message || String(code);
}

/** It names the database that is at fault, which in a copy may be either of two. */
class StorageError extends Error {}

export const cannot = (action: string, location: string, error: unknown) =>
  error instanceof StorageError
    ? error
    : new StorageError(`cannot ${action} ${nameOf(location)}: ${reasonOf(error)}`, {
        cause: error,
      });
