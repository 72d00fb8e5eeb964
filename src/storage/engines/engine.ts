import type { ColumnDataType } from 'kysely';
import { DiceError, hasCode } from '../../core/errors';
import type { Lock } from '../locks';
import type { Db } from '../schema';
import type { Pool } from './pool';
import type { Transaction } from './transaction';

/** The little that differs between SQLite and PostgreSQL. */
export interface Engine {
  readonly pool: Pool;
  /** True when one transaction that writes shuts out all others, whatever their locks. */
  readonly hasOneWriter: boolean;
  readonly identity: Identity;
  /** Waits for all of them. */
  takeLocks(transaction: Transaction, locks: Lock[]): Promise<void>;
  /** Takes those that are free, and returns the others. */
  tryLocks(transaction: Transaction, locks: Lock[]): Promise<Lock[]>;
  close(): Promise<void>;
}

/**
 * Tells the database in which the tables' secrets were in use from a copy of it, or from an earlier
 * state of it. There the same secrets would give the same dice again, and some may be public by now.
 */
export interface Identity {
  /** Every write starts with this. It throws `Restored`, or gives the way to commit. */
  check(transaction: Transaction): Promise<{ commit(): Promise<void> }>;
  /** Makes this the database that passes `check`. If it is a copy, that replaces its secrets. */
  claim(replaceSecrets: (db: Db) => Promise<void>): Promise<void>;
}

export class Restored extends Error {}

/** Its one row has no `place` from the migration until the first claim. */
export const IDENTITY_TABLE = 'graphql_dice_identity';

/** The type of a primary key that counts up by itself. */
export type SerialType = Extract<ColumnDataType, 'integer' | 'bigserial'>;

export const unavailable = (cause?: unknown) =>
  new DiceError(
    'UNAVAILABLE',
    'storage is unavailable or busy: try again, with the same idempotency key',
    {},
    { cause },
  );

const NO_ROOM = ['SQLITE_FULL', 'SQLITE_IOERR_WRITE', '53100'];

/** Whether other writes would fail too. On a nearly full disk, a smaller one may still fit. */
export const isOutage = (error: unknown): error is DiceError =>
  hasCode(error, 'UNAVAILABLE') &&
  !NO_ROOM.includes((error.cause as NodeJS.ErrnoException | undefined)?.code ?? '');

/** What the database itself said, for the operator. Callers of the API get only `unavailable`. */
export function reasonOf(error: unknown): string {
  const cause = (hasCode(error, 'UNAVAILABLE') && error.cause) || error;
  const { message, code } = cause as NodeJS.ErrnoException;
  return message || String(code);
}
