import { isAnyOf } from '../bulk';
import type { Db } from '../schema';

const RECEIPTS_PER_STEP = 1_000;

/** What is kept of a mutation that had an idempotency key and was not a roll. */
export interface Receipt {
  /** Only a hash, since the key of `createTable` is enough to get a token. */
  keyHash: string;
  /** Tells the same request from another. */
  fingerprint: string;
  /** What the answer is found by, which is usually an id. */
  reference: string;
  expiresAt: number;
}

export class ReceiptRepository {
  constructor(private readonly db: Db) {}

  /** It leaves out those that have expired. */
  async findMany(keyHashes: readonly string[], now: number): Promise<Receipt[]> {
    if (keyHashes.length === 0) return [];
    const receipts = await this.db
      .selectFrom('receipts')
      .select(['key_hash as keyHash', 'fingerprint', 'reference', 'expires_at as expiresAt'])
      .where(isAnyOf('key_hash', keyHashes))
      .execute();
    return receipts.filter(({ expiresAt }) => expiresAt > now);
  }

  /** It takes the place of an expired one. */
  async save({ keyHash, fingerprint, reference, expiresAt }: Receipt): Promise<void> {
    const columns = { fingerprint, reference, expires_at: expiresAt };
    await this.db
      .insertInto('receipts')
      .values({ key_hash: keyHash, ...columns })
      .onConflict((conflict) => conflict.column('key_hash').doUpdateSet(columns))
      .execute();
  }

  async deleteSomeExpired(now: number): Promise<{ isDone: boolean }> {
    const some = this.db
      .selectFrom('receipts')
      .select('key_hash')
      .where('expires_at', '<=', now)
      .limit(RECEIPTS_PER_STEP);
    const { numDeletedRows } = await this.db
      .deleteFrom('receipts')
      .where('key_hash', 'in', some)
      // On PostgreSQL another transaction may have renewed one meanwhile.
      .where('expires_at', '<=', now)
      .executeTakeFirstOrThrow();
    return { isDone: numDeletedRows < RECEIPTS_PER_STEP };
  }
}
