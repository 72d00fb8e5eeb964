import pLimit, { type Limit } from 'p-limit';
import { type DiceError, hasCode, limitExceeded } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Pacing } from '../../metering/meter';
import type { StorageQueue } from '../../metering/resources';
import { valuesOfBytes } from '../../metering/units';
import type { Database } from '../../storage/database';
import type { Lock } from '../../storage/locks';
import type { Repositories } from '../../storage/repositories';
import { firstUpTo } from '../../storage/repositories/lists';
import type { Loader, Loaders } from './loaders';

/** What a query costs beyond its rows, so that a great many small ones also reach the limit. */
const BYTES_PER_QUERY = 8_000;

export interface StorageDependencies {
  database: Database;
  loaders: Loaders;
  /** Milliseconds since 1970. */
  clock: () => number;
}

export interface Transaction extends Repositories {
  now: number;
}

/** Well within both databases' limits on parameters. */
const MAX_KEYS_IN_READ = 5_000;

/** A read of many values at once. Reads with the same name are the same. */
export interface BatchRead<Key, Value> {
  name: string;
  /** Gives the values of as many of the keys as one step may read, from the first and at least one. */
  query(repositories: Repositories, keys: Key[]): Promise<Value[]>;
  bytesOf(value: Value, key: Key): number;
}

/** A second read, of records that came without their long parts: a thing's lists, or a roll's dice. */
export interface WholeRead<Part, Whole> extends Omit<BatchRead<Part, Whole>, 'query'> {
  find(repositories: Repositories, wanted: Part[]): Promise<Whole[]>;
  /** A step reads records until their sizes pass `sizeOfStep`. */
  sizeOf: (part: Part) => number;
  sizeOfStep: number;
}

interface Waiting<Key = unknown, Value = unknown> {
  key: Key;
  resolve(value: Value): void;
  reject(error: unknown): void;
}

/** One request's way to storage. */
export class RequestStorage {
  #reads: Limit | undefined;
  #batches: Map<string, Waiting[]> | undefined;
  #bytesRead = 0;
  #outage: DiceError | undefined;

  constructor(
    private readonly dependencies: StorageDependencies,
    private readonly pacing: Pacing,
  ) {}

  /** Something small, in one query with the others of its kind that are wanted now. */
  load<Value, Key>(loader: (loaders: Loaders) => Loader<Value, Key>, key: Key) {
    return this.#unlessDown(async () => {
      await new Promise<void>((resolve) => this.pacing.scheduleBatch(resolve));
      return loader(this.dependencies.loaders).load(key);
    });
  }

  /** Something that may be large. Reads run one at a time, so that none starts past the limit. */
  read<T>(query: (repositories: Repositories) => Promise<T>, bytesOf: (result: T) => number) {
    return (this.#reads ??= pLimit(1))(async () => {
      await this.pacing.spend(valuesOfBytes(BYTES_PER_QUERY));
      if (this.#bytesRead > LIMITS.storageReadBytes) {
        throw limitExceeded(
          `a request may read about ${LIMITS.storageReadBytes / 1e6} MB from storage: ask for less at once`,
        );
      }
      const result = await this.queued('reads', 1, () =>
        query(this.dependencies.database.repositories),
      );
      const bytes = bytesOf(result);
      this.#bytesRead += BYTES_PER_QUERY + bytes;
      await this.pacing.spend(valuesOfBytes(bytes));
      return result;
    });
  }

  /** As `read`, for one value. The rows of a list all want theirs at once, and share a statement. */
  readOne<Key, Value>(read: BatchRead<Key, Value>, key: Key): Promise<Value> {
    const batches = (this.#batches ??= new Map<string, Waiting[]>());
    if (!batches.has(read.name)) {
      const batch: Waiting<Key, Value>[] = [];
      batches.set(read.name, batch);
      this.pacing.scheduleBatch(() => {
        batches.delete(read.name);
        this.#readBatch(read, batch).catch((error: unknown) => {
          for (const waiting of batch) waiting.reject(error);
        });
      });
    }
    return new Promise((resolve, reject) => batches.get(read.name)!.push({ key, resolve, reject }));
  }

  async #readBatch<Key, Value>(read: BatchRead<Key, Value>, batch: Waiting<Key, Value>[]) {
    while (batch.length > 0) {
      const keys = batch.slice(0, MAX_KEYS_IN_READ).map(({ key }) => key);
      const values = await this.read(
        (repositories) => read.query(repositories, keys),
        (found) => found.reduce((bytes, value, at) => bytes + read.bytesOf(value, keys[at]!), 0),
      );
      batch.splice(0, values.length).forEach((waiting, at) => waiting.resolve(values[at]!));
    }
  }

  /** As `readOne`. It gives undefined for a record that has been deleted since its first read. */
  readWhole<Part extends { id: string }, Whole extends { id: string }>(
    read: WholeRead<Part, Whole>,
    part: Part,
  ) {
    async function query(repositories: Repositories, parts: Part[]) {
      const some = firstUpTo(parts, read.sizeOfStep, read.sizeOf);
      const byId = new Map((await read.find(repositories, some)).map((whole) => [whole.id, whole]));
      return some.map(({ id }) => byId.get(id));
    }
    const bytesOf = (whole: Whole | undefined, key: Part) => (whole ? read.bytesOf(whole, key) : 0);
    return this.readOne({ name: read.name, query, bytesOf }, part);
  }

  transaction<T>(locks: Lock[], work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const { database, clock } = this.dependencies;
    return this.queued('transactions', 1, () =>
      database.write(locks, (repositories) => work({ ...repositories, now: clock() })),
    );
  }

  /** Runs `use` within the client's share of a queue. */
  queued<T>(queue: StorageQueue, amount: number, use: () => Promise<T>): Promise<T> {
    return this.#unlessDown(() => this.pacing.inQueue(queue, amount, use));
  }

  /** After one outage the request's other fields fail at once, and do not each wait out a timeout. */
  async #unlessDown<T>(use: () => Promise<T>): Promise<T> {
    if (this.#outage) throw this.#outage;
    try {
      return await use();
    } catch (error) {
      if (hasCode(error, 'UNAVAILABLE')) this.#outage = error;
      throw error;
    }
  }
}
