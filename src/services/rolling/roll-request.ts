import { hash } from 'node:crypto';
import { notFound } from '../../auth/access';
import { badInput } from '../../core/errors';
import { isLongerThan } from '../../core/limits';
import type { Visibility } from '../../models/log-entry';
import { NOUNS, type WholeRollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import { keyLockOf, type Lock, lockOf, tableLockOf } from '../../storage/locks';
import type { RollKey } from '../../storage/repositories/roll-rows';
import { isId } from '../../storage/repositories/sql';
import { DAY_MS } from '../dependencies';
import type { RollTarget } from './targets/target';

/** The scope of the keys that all callers outside a table share. The value is stored. */
const SERVER_WIDE = 'notation';
const MIN_SERVER_WIDE_KEY_LENGTH = 16;

export interface RollOptions {
  visibility: Visibility;
  note: string | null;
  idempotencyKey: string | null;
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
    const { idempotencyKey } = options;
    if (idempotencyKey !== null) {
      this.key = {
        scope: this.#scopeOf(idempotencyKey),
        key: idempotencyKey,
        fingerprint: this.#fingerprint(),
        // Such a roll is in no log, and is stored only so that it can be retried.
        expiresAt: seat || target.things ? null : now + DAY_MS,
      };
    }
    const ids = target.things?.ids ?? [];
    this.locks = seat ? [tableLockOf(seat.tableId)] : ids.map(lockOf);
    if (this.key?.scope === SERVER_WIDE) this.locks.push(keyLockOf(this.key.key));
    this.rollCount = ids.length || 1;
  }

  #scopeOf(key: string): string {
    if (this.seat) return this.seat.id;
    const { keyScope, things } = this.target;
    if (things && keyScope !== undefined) {
      if (isId(keyScope)) return keyScope;
      throw notFound(NOUNS[things.kind].one);
    }
    if (isLongerThan(key, MIN_SERVER_WIDE_KEY_LENGTH - 1)) return SERVER_WIDE;
    throw badInput(
      'outside a table all callers share the keys of rollNotation and rollDice, so a key needs at ' +
        `least ${MIN_SERVER_WIDE_KEY_LENGTH} characters: a UUID suits`,
      { argument: 'idempotencyKey' },
    );
  }

  /** Stored with each keyed roll, so for the same request it must be the same in every release. */
  #fingerprint(): string {
    const { note, visibility } = this.options;
    const fields = [...this.target.description, note];
    if (visibility !== 'OPEN') fields.push(visibility);
    return hash('sha256', JSON.stringify(fields), 'base64');
  }
}
