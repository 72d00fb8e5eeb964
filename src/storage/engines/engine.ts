import type { ColumnDataType } from 'kysely';
import { DiceError, hasCode } from '../../core/errors';
import type { Lock } from '../locks';
import type { Db } from '../schema';
import type { ConnectionPool } from './pool';
import type { Transaction } from './transaction';

/** The little that differs between SQLite and PostgreSQL. */
export interface Engine {
  readonly pool: ConnectionPool;
  /** True when one transaction that writes shuts out all others, whatever their locks. */
  readonly hasOneWriter: boolean;
  /** Waits for all of them. */
  takeLocks(transaction: Transaction, locks: Lock[]): Promise<void>;
  /** Takes those that are free, and returns the others. */
  tryLocks(transaction: Transaction, locks: Lock[]): Promise<Lock[]>;
  /** False if storage may have gone back. No new era begins until the transaction has ended. */
  isEraUnbroken(transaction: Transaction): Promise<boolean>;
  /** Waits for the writes that are under way, and holds off others, so that a new era can begin. */
  lockEra(transaction: Transaction): Promise<void>;
  /** Then it tells other instances of these tables, or with no list, of all. */
  commit(transaction: Transaction, tableIds?: string[]): Promise<void>;
  close(): Promise<void>;
}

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
  return message || String(code);
}
