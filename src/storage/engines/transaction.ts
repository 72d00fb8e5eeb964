import type { Db } from '../schema';
import { type ConnectionPool, kyselyOver, type Result, type SqlConnection } from './pool';

/** Starts a write whose caller wants no answer. If it fails, the commit does. */
export const UNANSWERED = '/* unanswered */';

// On SQLite a plain BEGIN fails at its first write if another process has written since its first read.
const BEGIN = { sqlite: 'begin immediate', postgres: 'begin' };

export type TransactionWork<T> = (transaction: Transaction) => Promise<T>;

const ENDED = new Error('the transaction has ended');

/**
 * Kysely's own transactions wait for each answer before they send the next statement. This one sends
 * each at once, so statements that start together share a round trip to PostgreSQL.
 */
export class Transaction {
  hasWritten = false;
  /** After a failure SQLite may have rolled back, and would commit each further statement alone. */
  #failure: Error | undefined;
  readonly #unanswered: Promise<unknown>[] = [];

  private constructor(
    private readonly pool: ConnectionPool,
    private readonly connection: SqlConnection,
  ) {}

  get dialect() {
    return this.pool.dialect;
  }

  /** The work must call `commit`. */
  static async run<T>(pool: ConnectionPool, work: TransactionWork<T>, begin = BEGIN[pool.dialect]) {
    const connection = await pool.take();
    const transaction = new Transaction(pool, connection);
    try {
      transaction.#sendUnanswered(begin, []);
      return await work(transaction);
    } catch (error) {
      transaction.#failure ??= ENDED;
      // It fails only where nothing is left to undo: on a lost connection, or after a full disk.
      await (async () => connection.query('rollback', []))().catch(() => {});
      throw error;
    } finally {
      transaction.#failure = ENDED;
      connection.release();
    }
  }

  /** Commits the work, and closes the pool. */
  static runAlone<T>(pool: ConnectionPool, work: TransactionWork<T>, begin?: string): Promise<T> {
    async function workAndCommit(transaction: Transaction) {
      const result = await work(transaction);
      await transaction.commit();
      return result;
    }
    return Transaction.run(pool, workAndCommit, begin).finally(() => pool.close());
  }

  async query<Row>(text: string, parameters: readonly unknown[] = []): Promise<Result<Row>> {
    if (this.#failure) throw this.#failure;
    try {
      const result = await this.connection.query(text, parameters);
      if (result.numAffectedRows) this.hasWritten = true;
      return result as Result<Row>;
    } catch (error) {
      // PostgreSQL says of those that follow a failure only that the transaction is aborted.
      throw (this.#failure ??= error as Error);
    }
  }

  #sendUnanswered(text: string, parameters: readonly unknown[]): void {
    this.#unanswered.push(this.query(text, parameters).catch(() => {}));
  }

  /** Its statements are sent at once, but none is answered unless `isAllowed` resolves. */
  kysely(isAllowed?: Promise<unknown>): Db {
    const query = async (text: string, parameters: readonly unknown[]) => {
      if (!text.startsWith(UNANSWERED)) {
        return (await Promise.all([isAllowed, this.query(text, parameters)]))[1];
      }
      await isAllowed;
      this.hasWritten = true;
      this.#sendUnanswered(text, parameters);
      return { rows: [] };
    };
    const connection = Promise.resolve({ query, release() {} });
    return kyselyOver({ ...this.pool, take: () => connection });
  }

  /** A statement that is to follow leaves in the same packet. Its failure is not the commit's. */
  async commit(next?: { text: string; parameters: unknown[] }): Promise<void> {
    const committed = this.query('commit');
    const followed = next && this.connection.query(next.text, next.parameters);
    await Promise.allSettled([...this.#unanswered, committed, followed]);
    // To a COMMIT that follows a failure, PostgreSQL answers that it has rolled back, with no error.
    if (this.#failure) throw this.#failure;
  }
}
