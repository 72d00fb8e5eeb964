import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import pLimit, { type Limit } from 'p-limit';
import { type DiceError, hasCode } from '../core/errors';
import { type Engine, isOutage, reasonOf, Restored } from './engines/engine';
import { kyselyOver } from './engines/pool';
import { openPostgres } from './engines/postgres';
import { openSqlite } from './engines/sqlite';
import { Transaction } from './engines/transaction';
import { isPostgresUrl, nameOf } from './location';
import { LockTaker } from './lock-taker';
import { type Lock, tableIdOf } from './locks';
import { createRepositories, type Repositories } from './repositories';
import { SecretRepository } from './repositories/secret.repository';
import type { Db } from './schema';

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
  #claiming: Promise<void> | undefined;

  private constructor(
    private readonly engine: Engine,
    readonly changes: Changes,
    private readonly onRestored: (tables: number) => void,
  ) {
    this.db = kyselyOver(engine.pool);
    this.repositories = createRepositories(this.db, engine);
    this.#locks = new LockTaker(engine);
  }

  /**
   * `location` is a path, `:memory:` or a PostgreSQL URL. `onRestored` is told whenever it turns out
   * to be a copy, and the secrets of that many tables have been replaced.
   */
  static async open(location: string, onRestored: (tables: number) => void = () => {}) {
    const changes: Changes = new EventEmitter();
    let engine: Engine | undefined;
    try {
      engine = isPostgresUrl(location)
        ? await openPostgres(location, (tableId) => changes.emit('table', tableId))
        : await openSqlite(location);
      const database = new Database(engine, changes, onRestored);
      await database.#claim();
      return database;
    } catch (error) {
      await engine?.close();
      throw new Error(`cannot open ${nameOf(location)}: ${reasonOf(error)}`, { cause: error });
    }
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
        this.#transaction(locks, async (transaction, isOriginal) => {
          await Promise.all([isOriginal, this.#locks.take(transaction, locks)]);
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
    return this.#transaction(locks, async (transaction, isOriginal) => {
      const isAllowed = Promise.all([isOriginal, this.#locks.takeIfFree(transaction, locks)]);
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
    work: (transaction: Transaction, isOriginal: Promise<unknown>) => Promise<T>,
  ): Promise<T> {
    const attempt = () =>
      Transaction.run(this.engine.pool, async (transaction) => {
        const checked = this.engine.identity.check(transaction);
        const [original, result] = await Promise.all([checked, work(transaction, checked)]);
        await original.commit();
        return result;
      });
    try {
      const result = await attempt().catch((error: unknown) => {
        if (error instanceof Restored) return this.#claim().then(attempt);
        throw error;
      });
      for (const tableId of locks.map(tableIdOf)) if (tableId) this.changes.emit('table', tableId);
      return result;
    } catch (error) {
      if (hasCode(error, 'UNAVAILABLE')) this.#hasFailedWrite = true;
      throw error;
    }
  }

  /** Callers that ask at the same time share one claim. */
  #claim(): Promise<void> {
    const claim = async () => {
      let tables = 0;
      await this.engine.identity.claim(async (db) => {
        tables = await new SecretRepository(db).replaceAll();
      });
      if (tables > 0) this.onRestored(tables);
      this.changes.emit('table');
    };
    return (this.#claiming ??= claim().finally(() => (this.#claiming = undefined)));
  }

  /** Whether a write goes through. Callers that ask at the same time share one. */
  isReady(): Promise<boolean> {
    return (this.#probe ??= this.#writeHeartbeat().finally(() => (this.#probe = undefined)));
  }

  async #writeHeartbeat(): Promise<boolean> {
    // A full disk can still have room for one small row, so after a failure the row is a large one.
    const filler = randomBytes(this.#hasFailedWrite ? 256 * 1024 : 4).toString('base64');
    try {
      await this.#transaction([], async (transaction, isOriginal) => {
        await isOriginal;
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
