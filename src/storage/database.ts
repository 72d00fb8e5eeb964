import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import pLimit, { type Limit } from 'p-limit';
import type { Logger } from 'pino';
import { type DiceError, hasCode } from '../core/errors';
import { type Engine, isOutage, reasonOf } from './engines/engine';
import { kyselyOver } from './engines/pool';
import { isNotUpYet, openPostgres } from './engines/postgres';
import { openSqlite } from './engines/sqlite';
import { Transaction } from './engines/transaction';
import { beginEra, EraEnded, type InEra } from './era';
import { cannotOpen, isPostgresUrl } from './location';
import { LockTaker } from './lock-taker';
import { type Lock, tableIdOf } from './locks';
import { createRepositories, type Repositories } from './repositories';
import type { Db } from './schema';

const WAIT_FOR_POSTGRES_SECONDS = 30;
const RETRY_MS = 250;

/** With no id, any table may have changed. */
type Changes = EventEmitter<{ table: [tableId?: string] }>;

/** Writes that would only wait for each other in the database wait here, and hold no connection. */
interface WriteQueue {
  limit: Limit;
  length: number;
  lastOutage?: DiceError;
}

/** It may be run again after a try that kept nothing. */
type Work<T> = (repositories: Repositories) => Promise<T>;

export class Database {
  readonly db: Db;
  /** For reading. Inside a write, use those that it is given: on SQLite these would wait for it. */
  readonly repositories: Repositories;
  readonly #locks: LockTaker;
  readonly #queues = new Map<string, WriteQueue>();
  readonly #writes = new Set<Promise<unknown>>();
  #hasFailedWrite = false;
  #probe: Promise<boolean> | undefined;
  #renewal: Promise<void> | undefined;

  private constructor(
    private readonly engine: Engine,
    readonly changes: Changes,
    /** Only a server has one. */
    private readonly log?: Logger,
  ) {
    this.db = kyselyOver(engine.pool);
    this.repositories = createRepositories(this.db, engine, this.#inEra);
    this.#locks = new LockTaker(engine);
  }

  /**
   * For a command, which uses no secret, and so leaves the era to the servers. `location` is a path,
   * `:memory:` or a PostgreSQL URL.
   */
  static open(location: string): Promise<Database> {
    return Database.#open(location).catch((error) => Promise.reject(cannotOpen(location, error)));
  }

  onStatement(listener: () => void): void {
    this.engine.pool.onStatement = listener;
  }

  /** It waits for a PostgreSQL that is not up yet, and keeps the secrets only if the era is unbroken. */
  static async openToServe(location: string, log: Logger): Promise<Database> {
    const deadline = performance.now() + WAIT_FOR_POSTGRES_SECONDS * 1000;
    for (let tries = 0; ; tries++) {
      let database: Database | undefined;
      try {
        database = await Database.#open(location, log);
        await database.#renewEra();
        return database;
      } catch (error) {
        await database?.close();
        if (!isNotUpYet(error) || performance.now() > deadline) throw cannotOpen(location, error);
        const waiting = `waiting up to ${WAIT_FOR_POSTGRES_SECONDS} seconds for PostgreSQL`;
        if (tries === 0) log.warn({ reason: reasonOf(error) }, waiting);
        await setTimeout(RETRY_MS);
      }
    }
  }

  static async #open(location: string, log?: Logger): Promise<Database> {
    const changes: Changes = new EventEmitter();
    const engine = isPostgresUrl(location)
      ? await openPostgres(location, (tableId) => changes.emit('table', tableId))
      : await openSqlite(location);
    return new Database(engine, changes, log);
  }

  /** Whether this process is free while a statement runs. SQLite's run on the event loop. */
  get isRemote(): boolean {
    return this.engine.pool.dialect === 'postgres';
  }

  /** Waits for its locks, and resolves once the work is on disk. If it throws, nothing is kept. */
  write<T>(locks: Lock[], work: Work<T>): Promise<T> {
    const queueName = this.engine.hasOneWriter ? '' : (locks[0] ?? '');
    return this.#inQueue(queueName, () =>
      this.#locks.untilFree(() =>
        this.#transaction(locks, async (transaction, isInEra) => {
          await Promise.all([isInEra, this.#locks.take(transaction, locks)]);
          return work(createRepositories(transaction.kysely(), this.engine));
        }),
      ),
    );
  }

  /**
   * As `write`, but it throws `LocksBusy` where that would wait. The work must begin by reading:
   * its first statements share a round trip with the one that takes the locks.
   */
  writeWithoutWaiting<T>(locks: Lock[], work: Work<T>): Promise<T> {
    return this.#transaction(locks, async (transaction, isInEra) => {
      const isAllowed = Promise.all([isInEra, this.#locks.takeIfFree(transaction, locks)]);
      const working = work(createRepositories(transaction.kysely(isAllowed), this.engine));
      return (await Promise.all([isAllowed, working]))[1];
    });
  }

  async #inQueue<T>(name: string, write: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(name) ?? { limit: pLimit(1), length: 0 };
    this.#queues.set(name, queue);
    queue.length++;
    const outageOnArrival = queue.lastOutage;

    const written = queue.limit(async () => {
      // Otherwise each write in the queue would wait out the same outage in turn.
      if (queue.lastOutage && queue.lastOutage !== outageOnArrival) throw queue.lastOutage;
      // SQLite answers at once, so a long queue would never let a request in.
      await setImmediate();
      try {
        return await write();
      } catch (error) {
        if (isOutage(error)) queue.lastOutage = error;
        throw error;
      }
    });
    this.#writes.add(written);
    try {
      return await written;
    } finally {
      this.#writes.delete(written);
      if (--queue.length === 0) this.#queues.delete(name);
    }
  }

  /** A database can be restored beneath a running server, so every write checks that it was not. */
  async #transaction<T>(
    locks: Lock[],
    work: (transaction: Transaction, isInEra: Promise<unknown>) => Promise<T>,
  ): Promise<T> {
    const tableIds = locks.flatMap((lock) => tableIdOf(lock) ?? []);
    const attempt = () =>
      Transaction.run(this.engine.pool, async (transaction) => {
        const checked = this.#checkEra(transaction);
        const [, result] = await Promise.all([checked, work(transaction, checked)]);
        await this.engine.commit(transaction, tableIds);
        return result;
      });
    try {
      const result = await this.#inEra(attempt);
      for (const tableId of tableIds) this.changes.emit('table', tableId);
      return result;
    } catch (error) {
      if (hasCode(error, 'UNAVAILABLE')) this.#hasFailedWrite = true;
      throw error;
    }
  }

  async #checkEra(transaction: Transaction): Promise<void> {
    if (this.log && !(await this.engine.isEraUnbroken(transaction))) throw new EraEnded();
  }

  readonly #inEra: InEra = (attempt) =>
    attempt().catch((error: unknown) => {
      if (error instanceof EraEnded) return this.#renewEra().then(attempt);
      throw error;
    });

  /** Callers that ask at the same time share one renewal. */
  #renewEra(): Promise<void> {
    return (this.#renewal ??= this.beginEra('if broken').finally(
      () => (this.#renewal = undefined),
    ));
  }

  /** Gives every table new secrets. Of several instances that find the era broken, the first does it. */
  async beginEra(when: 'always' | 'if broken' = 'always'): Promise<void> {
    const { engine } = this;
    const hasNewSecrets = await Transaction.run(engine.pool, async (transaction) => {
      await engine.lockEra(transaction);
      const isKept = (await engine.isEraUnbroken(transaction)) && when === 'if broken';
      if (!isKept) await beginEra(transaction, engine.pool.dialect);
      const { rows } = await transaction.query('select id from tables order by id limit 1');
      await engine.commit(transaction);
      return !isKept && rows.length > 0;
    });
    if (hasNewSecrets) this.log?.warn('storage may have gone back, so every table has new secrets');
    this.changes.emit('table');
  }

  /** Whether a write goes through. Callers that ask at the same time share one. */
  isReady(): Promise<boolean> {
    return (this.#probe ??= this.#writeHeartbeat().finally(() => (this.#probe = undefined)));
  }

  async #writeHeartbeat(): Promise<boolean> {
    // A full disk can still have room for one small row, so after a failure the row is a large one.
    const filler = randomBytes(this.#hasFailedWrite ? 256 * 1024 : 4).toString('base64');
    try {
      await this.#transaction([], async (transaction, isInEra) => {
        await isInEra;
        await sql`update heartbeat set filler = ${filler}`.execute(transaction.kysely());
      });
    } catch {
      return false;
    }
    this.#hasFailedWrite = false;
    return true;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#writes, this.#probe]);
    await this.engine.close();
  }
}
