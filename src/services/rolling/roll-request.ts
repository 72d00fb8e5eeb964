import { notFound } from '../../auth/access';
import type { Visibility, WholeRollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import { type Lock, lockOf, tableLockOf } from '../../storage/locks';
import type { RollKey } from '../../storage/repositories/roll-rows';
import { isId } from '../../storage/repositories/sql';
import { THINGS } from '../../storage/things';
import {
  fingerprintOf,
  KEY_LIFETIME_MS,
  locksOfKey,
  type ScopedKey,
  scopedKeyOf,
} from '../request/idempotency';
import type { RollTarget } from './targets/target';

export interface RollOptions {
  visibility: Visibility;
  note: string | null;
  idempotencyKey: string | null;
  /** The seat that the roll is to belong to, if that is not the caller's. */
  forSeatId: string | null;
  /** Is told the most that the rolls could store, before they are drawn. It may refuse them. */
  countStored: (bytes: number) => void;
}

export interface RollOutcome {
  rolls: WholeRollRecord[];
  /** True when the request's key had already made these rolls. */
  isRetry: boolean;
}

/** One call that asks for a roll, or for a group of them. */
export class RollRequest {
  readonly key: RollKey | undefined;
  readonly locks: Lock[];
  readonly rollCount: number;

  constructor(
    readonly target: RollTarget,
    readonly seat: Seat | null,
    readonly options: RollOptions,
    now: number,
  ) {
    if (options.idempotencyKey !== null) {
      const { scope, key } = this.#scoped(options.idempotencyKey);
      // A roll that is in no log is stored only so that it can be retried.
      const expiresAt = seat || target.things ? null : now + KEY_LIFETIME_MS;
      this.key = { scope, key, fingerprint: this.#fingerprint(), expiresAt };
    }
    const ids = target.things?.ids ?? [];
    this.locks = seat ? [tableLockOf(seat.tableId)] : [...ids.map(lockOf), ...locksOfKey(this.key)];
    this.rollCount = ids.length || 1;
  }

  #scoped(key: string): ScopedKey {
    const { keyScope, things } = this.target;
    if (this.seat || !things || keyScope === undefined) return scopedKeyOf(this.seat, key);
    if (isId(keyScope)) return { scope: keyScope, key };
    throw notFound(THINGS[things.kind].one);
  }

  /** Stored with each keyed roll, so for the same request it must be the same in every release. */
  #fingerprint(): string {
    const { note, visibility, forSeatId } = this.options;
    const fields = [...this.target.description, note];
    if (visibility !== 'OPEN') fields.push(visibility);
    if (forSeatId !== null) fields.push({ forSeatId });
    return fingerprintOf(fields);
  }
}
