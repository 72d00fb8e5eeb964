import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { credentialsOf, seatIsGone } from '../../auth/access';
import type { RollRecord } from '../../models/records';
import type { Table } from '../../models/table';
import type { Database } from '../../storage/database';
import type { Repositories } from '../../storage/repositories';
import { LiveExecutions } from './live-executions';
import { Pacer } from '../../metering/pacer';

const READ_AHEAD = 100;
const RETRY_MS = 500;
/** What a query costs, as the pacer counts. */
const READ_COST = 2_000;

interface TableState {
  table: Table;
  /** The `credentialsOf` its seats. */
  tokens: Set<string>;
}

type RecentRolls = LRUCache<string, RollRecord>;

/** What the subscribers of one table share, so that many of them cost few queries. */
export class Feed {
  /** Goes up whenever the table may have changed. */
  version = 0;
  subscribers = 0;
  /** However many subscribers a table has, together they take turns like one caller. */
  readonly pacer: Pacer;
  readonly executions = new LiveExecutions();

  #state: Promise<TableState> | undefined;
  #lastState: TableState | undefined;
  #lastJoin = 0;
  #willRetry = false;
  /** What wakes each subscriber that waits for a change, by its signal. */
  #sleepers = new Map<AbortSignal, () => void>();
  readonly #reads = pLimit(1);
  readonly #reading = new Map<string, Promise<RollRecord | undefined>>();

  constructor(
    private readonly repositories: Repositories,
    private readonly recentRolls: RecentRolls,
    private readonly tableId: string,
  ) {
    this.pacer = new Pacer(tableId);
  }

  /** The table as it was at some time since the last wake-up. */
  state(): Promise<TableState> {
    return (this.#state ??= this.#readState());
  }

  async #readState(): Promise<TableState> {
    // The table is read first: a token that is still valid afterwards was valid at each of its rolls.
    const table = await this.repositories.tables.findOne(this.tableId);
    if (!table) throw seatIsGone();
    const last = this.#lastState;
    const tokens =
      last?.table.seatChangeCount === table.seatChangeCount
        ? last.tokens
        : await this.#readTokens();
    return (this.#lastState = { table, tokens });
  }

  async #readTokens(): Promise<Set<string>> {
    const seats = await this.repositories.seats.findActiveAtTable(this.tableId);
    return new Set(seats.flatMap(credentialsOf));
  }

  /** One of the table's rolls. It is undefined only when the table is being deleted. */
  roll(table: Table, sequence: number): RollRecord | Promise<RollRecord | undefined> {
    const key = this.#keyOf(table, sequence);
    const known = this.recentRolls.get(key) ?? this.#reading.get(key);
    if (known) return known;
    const reading = this.#reads(() => this.#readFrom(table, sequence));
    this.#reading.set(key, reading);
    return reading.finally(() => this.#reading.delete(key));
  }

  async #readFrom(table: Table, first: number): Promise<RollRecord | undefined> {
    const readMeanwhile = this.recentRolls.get(this.#keyOf(table, first));
    if (readMeanwhile) return readMeanwhile;
    const last = Math.min(table.rollCount, first + READ_AHEAD - 1);
    const rolls = await this.repositories.rolls.findRange(
      { kind: 'table', id: table.id },
      first,
      last,
    );
    for (const roll of rolls) this.recentRolls.set(this.#keyOf(table, roll.sequence!), roll);
    await this.pacer.spend(READ_COST);
    return rolls.find(({ sequence }) => sequence === first);
  }

  /** A roll is read again after a reveal, which may have opened it, and for each newcomer. */
  #keyOf({ revealCount }: Table, sequence: number): string {
    return `${this.#lastJoin} ${revealCount} ${sequence}`;
  }

  /** `number` is unique among the joins of all feeds. */
  join(number: number, signal: AbortSignal): void {
    this.subscribers++;
    // One listener for each subscriber. Adding one for each wait took a tenth of an event's time.
    signal.addEventListener('abort', () => {
      this.#sleepers.get(signal)?.();
      this.#sleepers.delete(signal);
    });
    this.#lastJoin = number;
    // The newcomer's seat may be newer than the last wake-up.
    this.#state = undefined;
  }

  wake(): void {
    this.version++;
    this.#state = undefined;
    const sleepers = this.#sleepers;
    this.#sleepers = new Map();
    for (const wake of sleepers.values()) wake();
  }

  /** After storage has failed, since no notification says when it is back. */
  wakeSoon(): void {
    if (this.#willRetry) return;
    this.#willRetry = true;
    setTimeout(() => {
      this.#willRetry = false;
      this.wake();
    }, RETRY_MS).unref();
  }

  /** Resolves at once if a wake-up came after `version` was read, so none is lost in between. */
  changeSince(version: number, signal: AbortSignal): Promise<void> {
    if (version !== this.version || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => this.#sleepers.set(signal, resolve));
  }
}

/** A feed for each table that has subscribers on this instance. */
export class Feeds {
  #joins = 0;
  readonly #feeds = new Map<string, Feed>();
  readonly #recentRolls: RecentRolls = new LRUCache({
    maxSize: 8_000_000,
    sizeCalculation: ({ content }) => 1_000 + (content?.bytes ?? 0),
  });

  constructor(private readonly database: Database) {
    database.changes.on('table', (tableId) => this.wake(tableId));
  }

  get subscribers(): number {
    return [...this.#feeds.values()].reduce((all, feed) => all + feed.subscribers, 0);
  }

  /** With no id, wakes them all. */
  wake(tableId?: string): void {
    if (tableId !== undefined) this.#feeds.get(tableId)?.wake();
    else for (const feed of this.#feeds.values()) feed.wake();
  }

  join(tableId: string, signal: AbortSignal): Feed {
    const feed =
      this.#feeds.get(tableId) ?? new Feed(this.database.repositories, this.#recentRolls, tableId);
    this.#feeds.set(tableId, feed);
    feed.join(++this.#joins, signal);
    return feed;
  }

  leave(tableId: string): void {
    if (--this.#feeds.get(tableId)!.subscribers === 0) this.#feeds.delete(tableId);
  }
}
