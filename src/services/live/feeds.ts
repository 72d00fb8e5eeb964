import { seatIsGone } from '../../auth/access';
import { Pacer } from '../../metering/pacer';
import type { RollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Table } from '../../models/table';
import type { Database } from '../../storage/database';
import type { LogCache } from '../request/log-cache';
import { SharedResponses } from './shared-responses';

const READ_AHEAD = 100;
/** In values: the time that it takes to read one roll from storage. */
const READ_PRICE = 20;

export interface TableState {
  table: Table;
  /** Its active seats, by id. */
  seats: Map<string, Seat>;
}

/** What the subscribers of one table share, so that many of them cost few queries. */
export class Feed {
  /** What wakes each subscriber. */
  readonly subscribers = new Set<() => void>();
  /** However many subscribers a table has, sending to them takes one share of the event loop. */
  readonly pacer: Pacer;

  #state: Promise<TableState> | undefined;
  #lastState: TableState | undefined;
  #readingRolls: Promise<RollRecord | undefined> | undefined;

  constructor(
    private readonly database: Database,
    private readonly cache: LogCache,
    readonly tableId: string,
  ) {
    this.pacer = new Pacer(tableId);
  }

  /** The table as it was at some time since the last wake-up. */
  state(): Promise<TableState> {
    return (this.#state ??= this.#readState().catch((error: unknown) => {
      this.forgetState();
      throw error;
    }));
  }

  /**
   * A response that reads storage may show what is newer than the state, and another instance's notice
   * can be late or lost. So the seats' rights are then read again before it is sent.
   */
  async watchReads(respond: () => Promise<Buffer>): Promise<Buffer> {
    const { statements } = this.database;
    const json = await respond();
    if (this.database.statements !== statements) this.forgetState();
    return json;
  }

  async #readState(): Promise<TableState> {
    // The table is read first, so no roll in this state is later than what it says of the seats.
    const table = await this.database.repositories.tables.findOne(this.tableId);
    if (!table) throw seatIsGone();
    const last = this.#lastState;
    const hasSameSeats =
      last?.table.seatChangeCount === table.seatChangeCount &&
      last.table.hiddenCommitment === table.hiddenCommitment;
    const seats = hasSameSeats ? last.seats : await this.#readSeats();
    return (this.#lastState = { table, seats });
  }

  async #readSeats(): Promise<Map<string, Seat>> {
    const [seats = []] = await this.database.repositories.seats.findActiveAtTables([this.tableId]);
    return new Map(seats.map((seat) => [seat.id, seat]));
  }

  /** Reads run one at a time, as each may bring what the others want. */
  async roll(table: Table, sequence: number): Promise<RollRecord | undefined> {
    for (;;) {
      const known = this.cache.roll(table, sequence);
      if (known) return known;
      if (!this.#readingRolls) break;
      await this.#readingRolls;
    }
    const reading = this.#readFrom(table, sequence);
    return (this.#readingRolls = reading.finally(() => (this.#readingRolls = undefined)));
  }

  async #readFrom(table: Table, first: number): Promise<RollRecord | undefined> {
    const last = Math.max(first, Math.min(table.rollCount, first + READ_AHEAD - 1));
    const [rolls = []] = await this.database.repositories.rolls.findRanges('table', [
      [table.id, first, last],
    ]);
    this.cache.addRolls(table, rolls);
    await this.pacer.spend(rolls.length * READ_PRICE);
    return rolls.find(({ sequence }) => sequence === first);
  }

  /** The next to ask for the state reads it again. */
  forgetState(): void {
    this.#state = undefined;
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
    return [...this.#feeds.values()].reduce((all, feed) => all + feed.subscribers.size, 0);
  }

  /** With no id, wakes them all. */
  wake(tableId?: string): void {
    for (const feed of tableId === undefined ? this.#feeds.values() : [this.#feeds.get(tableId)]) {
      feed?.forgetState();
      feed?.subscribers.forEach((wake) => wake());
    }
  }

  join(tableId: string, wake: () => void): Feed {
    const feed = this.#feeds.get(tableId) ?? new Feed(this.database, this.cache, tableId);
    this.#feeds.set(tableId, feed);
    feed.subscribers.add(wake);
    // The newcomer's seat may be newer than the state.
    feed.forgetState();
    return feed;
  }

  leave(feed: Feed, wake: () => void): void {
    feed.subscribers.delete(wake);
    if (feed.subscribers.size === 0) this.#feeds.delete(feed.tableId);
  }
}
