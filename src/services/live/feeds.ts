import { seatIsGone } from '../../auth/access';
import { Pacer } from '../../metering/pacer';
import type { RollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Table } from '../../models/table';
import type { Database } from '../../storage/database';
import type { Repositories } from '../../storage/repositories';
import type { LogCache } from '../request/log-cache';
import { SharedResponses } from './shared-responses';

const READ_AHEAD = 100;
const RETRY_MS = 500;
/** Another instance's notice can be late or lost, so a state is read again before it is used later. */
const STATE_LIFE_MS = 50;
/** In values: the time that it takes to read one roll from storage. */
const READ_PRICE = 20;

export interface TableState {
  table: Table;
  /** Its active seats, by id. */
  seats: Map<string, Seat>;
}

/** What the subscribers of one table share, so that many of them cost few queries. */
export class Feed {
  /** Goes up whenever the table may have changed. */
  version = 0;
  subscribers = 0;
  /** However many subscribers a table has, sending to them takes one share of the event loop. */
  readonly pacer: Pacer;

  #state: Promise<TableState> | undefined;
  #stateExpiresAt = 0;
  #lastState: TableState | undefined;
  #willRetry = false;
  /** What wakes each subscriber that waits for a change, by its signal. */
  #sleepers = new Map<AbortSignal, () => void>();
  /** The read of rolls that is under way. */
  #reading: Promise<unknown> | undefined;

  constructor(
    private readonly repositories: Repositories,
    private readonly cache: LogCache,
    readonly tableId: string,
  ) {
    this.pacer = new Pacer(tableId);
  }

  /** The table as it was a moment ago, and since the last wake-up. */
  state(): Promise<TableState> {
    if (this.#state && performance.now() < this.#stateExpiresAt) return this.#state;
    this.#stateExpiresAt = Infinity;
    return (this.#state = this.#readState().finally(() => {
      this.#stateExpiresAt = performance.now() + STATE_LIFE_MS;
    }));
  }

  async #readState(): Promise<TableState> {
    // The table is read first, so no roll in this state is later than what it says of the seats.
    const table = await this.repositories.tables.findOne(this.tableId);
    if (!table) throw seatIsGone();
    const last = this.#lastState;
    const hasSameSeats =
      last?.table.seatChangeCount === table.seatChangeCount &&
      last.table.hiddenCommitment === table.hiddenCommitment;
    const seats = hasSameSeats ? last.seats : await this.#readSeats();
    return (this.#lastState = { table, seats });
  }

  async #readSeats(): Promise<Map<string, Seat>> {
    const [seats = []] = await this.repositories.seats.findActiveAtTables([this.tableId]);
    return new Map(seats.map((seat) => [seat.id, seat]));
  }

  /** One of the table's rolls. Reads run one at a time, as each may bring what the next one wants. */
  async roll(table: Table, sequence: number): Promise<RollRecord | undefined> {
    for (;;) {
      const known = this.cache.roll(table, sequence);
      if (known) return known;
      if (!this.#reading) break;
      await this.#reading;
    }
    const reading = this.#readFrom(table, sequence).finally(() => (this.#reading = undefined));
    this.#reading = reading;
    return reading;
  }

  async #readFrom(table: Table, first: number): Promise<RollRecord | undefined> {
    const last = Math.max(first, Math.min(table.rollCount, first + READ_AHEAD - 1));
    const [rolls = []] = await this.repositories.rolls.findRanges('table', [[table.id, first, last]]);
    this.cache.addRolls(table, rolls);
    await this.pacer.spend(rolls.length * READ_PRICE);
    return rolls.find(({ sequence }) => sequence === first);
  }

  join(signal: AbortSignal): void {
    this.subscribers++;
    // One listener for each subscriber, since one for each wait would be slow.
    signal.addEventListener('abort', () => {
      this.#sleepers.get(signal)?.();
      this.#sleepers.delete(signal);
    });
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

  /** After storage has failed or the server was busy, since nothing says when that is over. */
  wakeSoon(): void {
    if (this.#willRetry) return;
    this.#willRetry = true;
    setTimeout(() => {
      this.#willRetry = false;
      this.wake();
    }, RETRY_MS).unref();
  }

  /** Gives undefined if a wake-up came after `version` was read, so none is lost in between. */
  changeSince(version: number, signal: AbortSignal): Promise<void> | undefined {
    if (version !== this.version) return undefined;
    return new Promise((resolve) => this.#sleepers.set(signal, resolve));
  }
}

/** A feed for each table that has subscribers on this instance. */
export class Feeds {
  readonly responses = new SharedResponses();
  readonly #feeds = new Map<string, Feed>();

  constructor(
    private readonly database: Database,
    private readonly cache: LogCache,
  ) {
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
      this.#feeds.get(tableId) ?? new Feed(this.database.repositories, this.cache, tableId);
    this.#feeds.set(tableId, feed);
    feed.join(signal);
    return feed;
  }

  leave(feed: Feed): void {
    if (--feed.subscribers === 0) this.#feeds.delete(feed.tableId);
  }
}
