// The one way by which every mutation but a roll reaches storage, and is made safe to retry.
import { seatIsGone, stillSeated } from '../../auth/access';
import type { Table } from '../../models/table';
import { keyLockOf, lockOf, tableLockOf } from '../../storage/locks';
import {
  earlierUseOf,
  findKeyUses,
  fingerprintOf,
  hashOfKey,
  KEY_LIFETIME_MS,
  locksOfKey,
  scopedKeyOf,
} from './idempotency';
import type { Transaction } from './storage';
import type { RequestScope } from './service';

export interface ChangeTransaction extends Transaction {
  /** For a table that is known only from what was read. If it is not locked, the change starts again. */
  lockTable: (id: string) => void;
}

class TableNotLocked extends Error {
  constructor(readonly tableId: string) {
    super('the change needs the lock of another table');
  }
}

export interface Change<Answer> {
  /** The table that it changes, which it locks. By default it is the caller's. */
  tableId?: string;
  /** Outside a table, the thing that it changes, which it locks. */
  thingId?: string;
  /** Locked too, by a change that may make this table. It may also do nothing, so it saves the table itself. */
  tableExternalId?: string;
  /** Makes the change, and gives what the answer is found by. A retry skips this. */
  apply(transaction: ChangeTransaction): Promise<string>;
  /** Reads the answer as it is now, for the first call and for a retry alike. */
  answer(
    transaction: ChangeTransaction,
    reference: string,
    isRetry: boolean,
  ): Answer | Promise<Answer>;
}

/** The change and the receipt for its key are one transaction, so neither is ever kept alone. */
export async function makeChange<Answer>(
  scope: RequestScope,
  change: Change<Answer>,
): Promise<Answer> {
  const { storage, keys } = scope;
  const { seat } = scope.access;
  const { tableId = seat?.tableId, thingId = '', tableExternalId } = change;
  const key = keys.current && {
    ...scopedKeyOf(seat, keys.current.key),
    fingerprint: fingerprintOf(keys.current.describe()),
  };
  const locks = [tableId ? tableLockOf(tableId) : lockOf(thingId), ...locksOfKey(key)];
  if (tableExternalId) locks.push(keyLockOf(`table ${tableExternalId}`));

  function lockTable(id: string): void {
    if (id !== tableId) throw new TableNotLocked(id);
  }

  async function work(transaction: ChangeTransaction): Promise<Answer> {
    const { seats, tables, receipts, now } = transaction;
    // Checked again under the lock, as the seat may have changed since the request began.
    const current = seat && stillSeated(seat, await seats.findActive(seat.id));
    if (current?.isUnclaimed)
      await seats.saveWithOneToken({ ...current, tokenHash: seat!.tokenHash });
    const { keyUses } = await findKeyUses(transaction, key ? [key] : [], now);
    const earlier = earlierUseOf(key, keyUses);
    if (earlier) return change.answer(transaction, earlier.reference!, true);

    if (tableId && !tableExternalId) await tables.save(tableId, { usedAt: now });
    const reference = await change.apply(transaction);
    if (key) {
      const { fingerprint } = key;
      const expiresAt = now + KEY_LIFETIME_MS;
      await receipts.save({ keyHash: hashOfKey(key), fingerprint, reference, expiresAt });
    }
    return change.answer(transaction, reference, false);
  }

  try {
    return await keys.useOnce(key, () =>
      storage.transaction(locks, (transaction) => work({ ...transaction, lockTable })),
    );
  } catch (error) {
    if (!(error instanceof TableNotLocked)) throw error;
    return makeChange(scope, { ...change, tableId: error.tableId });
  }
}

/** The table of a seat that has been found to be active, in the same transaction. */
export async function tableIn({ tables }: Transaction, id: string): Promise<Table> {
  const table = await tables.findOne(id);
  if (!table) throw seatIsGone();
  return table;
}
