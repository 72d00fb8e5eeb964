import { isId } from './repositories/sql';

/**
 * Writes that share a lock never overlap, on any instance. Everything at a table is under the
 * table's lock, and its subscribers hear of each write that held it.
 */
export type Lock = `table:${string}` | `id:${string}` | `key:${string}`;

export const tableLockOf = (tableId: string): Lock => `table:${tableId}`;

/** For a die, roller or factory outside any table. `id` may be any text that a caller sent. */
export const lockOf = (id: string): Lock => `id:${isId(id) ? id : ''}`;

/** For an idempotency key that all callers outside a table share. */
export const keyLockOf = (key: string): Lock => `key:${key}`;

export const tableIdOf = (lock: Lock) =>
  lock.startsWith('table:') ? lock.slice('table:'.length) : undefined;

/** Other transactions hold these locks. */
export class LocksBusy extends Error {
  constructor(readonly locks: Lock[]) {
    super('another transaction holds the lock');
  }
}
