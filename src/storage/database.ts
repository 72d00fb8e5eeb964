import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import pLimit, { type Limit } from 'p-limit';
import type { Logger } from 'pino';
import { type DiceError, hasCode } from '../core/errors';
import { cannot, type Engine, isOutage, TIMEOUT_MS, unavailable } from './engines/engine';
import { kyselyOver, type SqlDialect } from './engines/pool';
import { openPostgres } from './engines/postgres';
import { openSqlite } from './engines/sqlite';
import { Transaction } from './engines/transaction';
import { beginEra, EraEnded, type InEra } from './era';
import { isPostgresUrl } from './location';
import { type Lock, LocksBusy, tableIdOf } from './locks';
import { createRepositories, type Repositories } from './repositories';
import type { Db } from './schema';

const LONGEST_PAUSE_MS = 200;

/** With no id, any table may have changed. */
type Changes = EventEmitter<{ table: [tableId?: string] }>;

/** Writes that would only wait for each other in the database wait here, and hold no connection. */
interface WriteQueue {
  limit: Limit;
  lastOutage?: DiceError;
}

/** It may be run again after a try that kept nothing. */
type Work<T> = (repositories: Repositories) => Promise<T>;

/** Callers that ask at the same time share one run. */
function shared<T>(run: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => (running ??= run().finally(() => (running = undefined)));
}

/** Keeps trying for the locks, and holds no connection in between. */
async function untilFree<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + TIMEOUT_MS;
  for (let pause = 2; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof LocksBusy)) throw error;
      if (performance.now() + pause > deadline) throw unavailable(error);
      await setTimeout(pause);
    }
  }
}

export class Database {
  readonly dialect: SqlDialect;
  /** How many it has sent. */
  statements = 0;
  readonly db: Db;
  /** For reading. Inside a write, use those that it is given: on SQLite these would wait for it. */
  readonly repositories: Repositories;
  readonly #queues = new Map<string, WriteQueue>();
  #hasFailedWrite = false;
  #started: Promise<unknown> | undefined;

  private constructor(
    private readonly location: string,
    private readonly engine: Engine,
    readonly changes: Changes,
    private readonly serverLog?: Logger,
  ) {
    this.db = kyselyOver(engine.pool);
    this.dialect = engine.pool.dialect;
    this.repositories = createRepositories(this.db, this.dialect, (read) =>
      this.start().then(() => this.#inEra(read)),
    );
    engine.pool.onStatement = () => this.statements++;
  }

  /**
   * `location` is a path, `:memory:` or a PostgreSQL URL. Only a server gives a log. A command uses
   * no secret, so it leaves the era to the servers, and does not wait for PostgreSQL to come up.
   */
  static async open(location: string, serverLog?: Logger): Promise<Database> {
    const changes: Changes = new EventEmitter();
    const opening = isPostgresUrl(location)
      ? openPostgres(location, (tableId) => changes.emit('table', tableId), serverLog)
      : openSqlite(location);
    const engine = await opening.catch((error) => Promise.reject(cannot('open', location, error)));
    return new Database(location, engine, changes, serverLog);
  }

  /** Begins a new era if it must, by an empty write. No table is read before that. */
  start(): Promise<unknown> {
    return (this.#started ??= this.#transaction([], (_, isInEra) => isInEra).catch((error) =>
      Promise.reject(cannot('open', this.location, error)),
    ));
  }

  /** Waits for its locks, and resolves once the work is on disk. If it throws, nothing is kept. */
  write<T>(locks: Lock[], work: Work<T>): Promise<T> {
    // SQLite has one writer at a time, whatever the locks.
    const queueName = this.dialect === 'sqlite' ? '' : (locks[0] ?? '');
    return this.#inQueue(queueName, () =>
      untilFree(() =>
        this.#transaction(locks, async (transaction, isInEra) => {
          await Promise.all([isInEra, this.engine.lock(transaction, locks, true)]);
          return work(createRepositories(transaction.kysely(), this.dialect));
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
      const isAllowed = Promise.all([isInEra, this.engine.lock(transaction, locks, false)]);
      const working = work(createRepositories(transaction.kysely(isAllowed), this.dialect));
      return (await Promise.all([isAllowed, working]))[1];
    });
  }

  #inQueue<T>(name: string, write: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(name) ?? { limit: pLimit(1) };
    this.#queues.set(name, queue);
    const outageOnArrival = queue.lastOutage;

    return queue.limit(async () => {
      try {
        // Otherwise each write in the queue would wait out the same outage in turn.
        if (queue.lastOutage && queue.lastOutage !== outageOnArrival) throw queue.lastOutage;
        // SQLite answers at once, so a long queue would never let a request in.
        await setImmediate();
        return await write();
      } catch (error) {
        if (isOutage(error)) queue.lastOutage = error;
        throw error;
      } finally {
        if (queue.limit.pendingCount === 0) this.#queues.delete(name);
      }
    });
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
    if (this.serverLog && !(await this.engine.isEraUnbroken(transaction))) throw new EraEnded();
  }

  readonly #inEra: InEra = (attempt) =>
    attempt().catch((error: unknown) => {
      if (error instanceof EraEnded) return this.#renewEra().then(attempt);
      throw error;
    });

  readonly #renewEra = shared(() => this.beginEra('if broken'));

  /** Gives every table new secrets. Of several instances that find the era broken, the first does it. */
  async beginEra(when: 'always' | 'if broken' = 'always'): Promise<void> {
    const { engine } = this;
    const hasNewSecrets = await Transaction.run(engine.pool, async (transaction) => {
      await engine.lockEra(transaction);
      const isKept = (await engine.isEraUnbroken(transaction)) && when === 'if broken';
      if (!isKept) await beginEra(transaction);
      const { rows } = await transaction.query('select id from tables order by id limit 1');
      await engine.commit(transaction);
      return !isKept && rows.length > 0;
    });
    if (hasNewSecrets) {
      this.serverLog?.warn('storage may have gone back, so every table has new secrets');
    }
    this.changes.emit('table');
  }

  /** Whether a write goes through. */
  readonly isReady = shared(async () => {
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
  });

  async close(): Promise<void> {
    // Each queue comes to these after the writes that are in it.
    await Promise.all([...this.#queues.values()].map(({ limit }) => limit(() => {})));
    await this.engine.close();
  }
}
