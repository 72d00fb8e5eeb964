// What the keys of rolls and the keys of other mutations have in common.
import { hash } from 'node:crypto';
import { badInput, DiceError } from '../../core/errors';
import { isLongerThan } from '../../core/limits';
import type { WholeRollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import { keyLockOf, type Lock } from '../../storage/locks';
import type { Repositories } from '../../storage/repositories';
import type { RollKey } from '../../storage/repositories/roll-rows';

/** The scope of the keys that all callers without a seat share. The value is stored. */
const SERVER_WIDE = 'notation';
const MIN_SERVER_WIDE_KEY_LENGTH = 16;

/** How long a key is kept, unless its roll is in a log. */
export const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000;

/** A key is unique within its scope, which is a seat, a thing outside a table, or the server. */
export interface ScopedKey {
  scope: string;
  key: string;
}

export function scopedKeyOf(seat: Seat | null, key: string): ScopedKey {
  if (seat) return { scope: seat.id, key };
  if (isLongerThan(key, MIN_SERVER_WIDE_KEY_LENGTH - 1)) return { scope: SERVER_WIDE, key };
  throw badInput(
    'all callers without a seat share the keys of this mutation, so a key needs at least ' +
      `${MIN_SERVER_WIDE_KEY_LENGTH} characters: a UUID suits`,
    { argument: 'idempotencyKey' },
  );
}

/** The other scopes are covered by the lock of their table or thing. */
export const locksOfKey = (key: ScopedKey | undefined): Lock[] =>
  key?.scope === SERVER_WIDE ? [keyLockOf(key.key)] : [];

export const nameOfKey = ({ scope, key }: ScopedKey) => `${scope} ${key}`;

export const hashOfKey = (key: ScopedKey) => hash('sha256', nameOfKey(key), 'base64');

export const fingerprintOf = (fields: readonly unknown[]) =>
  hash('sha256', JSON.stringify(fields), 'base64');

/** What a key was used for: some rolls, or another mutation, whose receipt has a `reference`. */
export interface KeyUse {
  fingerprint: string;
  rolls?: WholeRollRecord[];
  reference?: string;
}

/** Gives the uses by `nameOfKey`, and the keys of rolls that have expired but are still stored. */
export async function findKeyUses(
  { rolls, receipts }: Repositories,
  keys: ScopedKey[],
  now: number,
) {
  const byHash = new Map(keys.map((key) => [hashOfKey(key), key]));
  const [keyedRolls, foundReceipts] = await Promise.all([
    rolls.findByKeys([...byHash.values()]),
    receipts.findMany([...byHash.keys()], now),
  ]);
  const grouped = await rolls.findGroups(keyedRolls.flatMap(({ roll }) => roll.groupId ?? []));

  const keyUses = new Map<string, KeyUse>();
  const expiredKeys: RollKey[] = [];
  for (const { roll, key } of keyedRolls) {
    const { groupId } = roll;
    const made = groupId ? grouped.filter((each) => each.groupId === groupId) : [roll];
    if (key.expiresAt !== null && key.expiresAt <= now) expiredKeys.push(key);
    else keyUses.set(nameOfKey(key), { fingerprint: key.fingerprint, rolls: made });
  }
  for (const receipt of foundReceipts)
    keyUses.set(nameOfKey(byHash.get(receipt.keyHash)!), receipt);
  return { keyUses, expiredKeys };
}

const conflict = (message: string) =>
  new DiceError('IDEMPOTENCY_CONFLICT', message, { argument: 'idempotencyKey' });

/** Undefined if the key is new. It throws if the key was used for another request. */
export function earlierUseOf(
  key: (ScopedKey & { fingerprint: string }) | undefined,
  keyUses: Map<string, KeyUse>,
): KeyUse | undefined {
  const use = key && keyUses.get(nameOfKey(key));
  if (!use || use.fingerprint === key.fingerprint) return use;
  throw conflict('this idempotency key was used for a different request: use a new key for each');
}

/** The keys of one request. Its mutations run one after another. */
export class RequestKeys {
  /** The key of the mutation that is running, and what gives its name and its other arguments. */
  current: { key: string; describe(): readonly unknown[] } | undefined;
  #used: Set<string> | undefined;

  /** Runs a mutation. A second one with the same key is a mistake, and not a retry. */
  async useOnce<T>(key: ScopedKey | undefined, mutate: () => Promise<T>): Promise<T> {
    if (!key) return mutate();
    const used = (this.#used ??= new Set());
    if (used.has(nameOfKey(key))) {
      throw conflict(
        'another mutation of this request has the same idempotency key: give each its own',
      );
    }
    const result = await mutate();
    used.add(nameOfKey(key));
    return result;
  }
}
