import { RoleChanged, seatIsGone, stillSeated } from '../../auth/access';
import { audienceOf, View } from '../../auth/view';
import { badInput, hasCode } from '../../core/errors';
import { valuesOfBytes } from '../../metering/units';
import type { RollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Table } from '../../models/table';
import type { Feed, Feeds, TableState } from './feeds';
import type { Asker } from './shared-responses';
import type { LiveEvent, Subscriber } from './subscriber';

/** In values: the time that it takes to write to a socket, and the part of its size that adds. */
const SEND_PRICE = 16;
const SENDING_TIME = 1 / 16;
const RETRY_MS = 500;

const END = { done: true, value: undefined } as const;

/** Every entry of the log, only the rolls that the seat may see, or changes of the table. */
export type Topic = 'entries' | 'rolls' | 'table';

/**
 * Follows a table for one subscriber. A wake-up only says "look again": the events come from
 * storage, as fast as the subscriber takes them, so none is missed or repeated.
 *
 * They go straight to the subscriber. graphql-ws takes this for a stream of results, but learns from
 * it only when the subscription fails, and tells it when the client has ended it.
 */
export class Subscription implements AsyncIterableIterator<never> {
  /** The socket sets it before graphql-ws begins to read. */
  subscriber!: Subscriber;
  /** Of the last event: the name of the table's state, or the `logHash` of the roll. */
  #lastSent: string | null | undefined;

  constructor(
    private readonly feeds: Feeds,
    private seat: Seat,
    private readonly topic: Topic,
    /** As it was last read. */
    private table: Table,
    /** The last one that was sent. */
    private sequence: number,
  ) {
    if (sequence === table.rollCount) this.#lastSent = table.logHash;
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  async next() {
    try {
      await this.#follow();
    } catch (error) {
      if (!this.subscriber.isGone) throw error;
    } finally {
      this.subscriber.end();
    }
    return END;
  }

  return() {
    this.subscriber.end();
    return Promise.resolve(END);
  }

  /** Goes on until the subscription ends, and throws if the seat's token has. */
  async #follow(): Promise<void> {
    const { feeds, seat, subscriber } = this;
    let resume = () => {};
    const wake = () => resume();
    const feed = feeds.join(seat.tableId, wake);
    const asker: Asker = {
      operationKey: subscriber.operationKey,
      respond: (event) => feed.watchReads(() => subscriber.respond(event)),
      seatId: seat.id,
      since: feeds.responses.now(),
    };
    subscriber.signal.addEventListener('abort', wake);
    try {
      while (!subscriber.isGone) {
        // It is made before the table is read, so no wake-up is lost in between.
        const woken = new Promise<void>((resolve) => (resume = resolve));
        try {
          if (await this.#deliverNext(feed, asker)) continue;
        } catch (error) {
          if (error instanceof RoleChanged) {
            this.seat = { ...this.seat, role: error.role };
            continue;
          }
          // An event waits out an outage rather than arrive incomplete. Nothing says when that is over.
          if (!hasCode(error, 'UNAVAILABLE')) throw error;
          setTimeout(wake, RETRY_MS).unref();
        }
        await woken;
      }
    } finally {
      feeds.leave(feed, wake);
    }
  }

  /** Gives true when there may be another event ready. */
  async #deliverNext(feed: Feed, asker: Asker): Promise<boolean> {
    const reading = feed.state();
    const state = await reading;
    const { table } = state;
    const seat = this.#seatIn(state);
    const send = (name: string, roll?: RollRecord) =>
      this.subscriber.inOrder(() =>
        this.#send(feed, reading, asker, {
          name,
          audience: audienceOf(seat, table, roll),
          table,
          roll,
        }),
      );

    if (this.topic === 'table') {
      // A new era changes the commitments of a table that nothing has been written to.
      const name = `${table.hiddenCommitment} ${table.changeCount}`;
      if (name !== this.#lastSent) await send(name);
      this.#lastSent = name;
      return false;
    }

    if (table.hiddenCommitment !== this.table.hiddenCommitment) await this.#checkLog(feed, table);
    this.table = table;
    if (this.sequence >= table.rollCount) return false;
    const roll = await feed.roll(table, this.sequence + 1);
    // A log has no gaps, unless its table is being deleted.
    if (!roll) throw seatIsGone();
    if (this.topic === 'rolls' && !new View(seat).maySee(roll)) await feed.pacer.spend(1);
    else await send(`${roll.id} ${table.revealCount}`, roll);
    this.#lastSent = roll.logHash;
    return ++this.sequence < table.rollCount;
  }

  #seatIn({ seats }: TableState): Seat {
    return stillSeated(this.seat, seats.get(this.seat.id));
  }

  /** New secrets may mean a restore, after which other rolls take the numbers of the lost ones. */
  async #checkLog(feed: Feed, table: Table): Promise<void> {
    if (this.sequence === 0 || this.#lastSent === undefined) return;
    if ((await feed.roll(table, this.sequence))?.logHash === this.#lastSent) return;
    throw badInput(`a restore has lost roll ${this.sequence}: read the log again`, {
      argument: 'afterSequence',
    });
  }

  async #send(
    feed: Feed,
    reading: Promise<TableState>,
    asker: Asker,
    event: LiveEvent,
  ): Promise<void> {
    if (this.subscriber.isGone) return;
    const json = await this.feeds.responses.get(asker, event, feed.subscribers.size > 1);
    const slice = feed.pacer.spend(SEND_PRICE + valuesOfBytes(json.length) * SENDING_TIME);
    if (slice) await slice;
    // The event may have waited long, and what it shows may be newer than the event.
    if (feed.state() !== reading) this.#seatIn(await feed.state());
    const isMoreComing = event.roll !== undefined && event.roll.sequence! < event.table.rollCount;
    const unread = this.subscriber.send(json, isMoreComing);
    if (unread) await unread;
  }
}
