import type { Db } from '../schema';
import {
  BEGIN,
  type SqlConnection,
  kyselyOver,
  type ConnectionPool,
  type Result,
  rollBack,
} from './pool';

/** Starts a write whose caller wants no answer. If it fails, the commit does. */
export const UNANSWERED = '/* unanswered */';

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

  /** The work must call `commit`. */
  static async run<T>(
    pool: ConnectionPool,
    work: (transaction: Transaction) => Promise<T>,
  ): Promise<T> {
    const connection = await pool.take();
    const transaction = new Transaction(pool, connection);
    try {
      transaction.#sendUnanswered(BEGIN[pool.dialect], []);
      return await work(transaction);
    } catch (error) {
      transaction.#failure ??= ENDED;
      await rollBack(connection);
      throw error;
    } finally {
      transaction.#failure = ENDED;
      connection.release();
    }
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
