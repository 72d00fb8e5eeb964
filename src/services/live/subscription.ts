import { audienceOf, View } from '../../auth/view';
import { hasCode } from '../../core/errors';
import { valuesOfBytes } from '../../metering/units';
import type { Seat } from '../../models/seat';
import { assertSeated, type Feed, type Feeds } from './feeds';
import type { Asker } from './shared-responses';
import type { LiveEvent, Subscriber } from './subscriber';

/** In values: the time that it takes to write to a socket, and the part of its size that adds. */
const SEND_PRICE = 16;
const SENDING_TIME = 1 / 16;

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
  readonly #view: View;

  constructor(
    private readonly feeds: Feeds,
    private readonly seat: Seat,
    private readonly topic: Topic,
    /** The last sequence that was sent, or for the table its last count of changes. */
    private position: number,
  ) {
    this.#view = new View(seat);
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
    const { signal } = subscriber;
    const asker = { subscriber, seatId: seat.id, since: feeds.responses.now() };
    const feed = feeds.join(seat.tableId, signal);
    try {
      while (!subscriber.isGone) {
        const { version } = feed;
        try {
          if (await this.#deliverNext(feed, asker)) continue;
        } catch (error) {
          // An event waits out an outage rather than arrive incomplete.
          if (!hasCode(error, 'UNAVAILABLE')) throw error;
          feed.wakeSoon();
        }
        if (!subscriber.isGone) await feed.changeSince(version, signal);
      }
    } finally {
      feeds.leave(feed);
    }
  }

  /** Gives true when there may be another event ready. */
  async #deliverNext(feed: Feed, asker: Asker): Promise<boolean> {
    const { version } = feed;
    const state = await feed.state();
    assertSeated(this.seat, state);
    const { table } = state;
    const end = this.topic === 'table' ? table.changeCount : table.rollCount;
    if (this.topic === 'table' ? this.position === end : this.position >= end) return false;

    const position = this.topic === 'table' ? end : this.position + 1;
    const roll = this.topic === 'table' ? undefined : await feed.roll(table, position);
    if (this.topic === 'rolls' && !this.#view.maySee(roll!)) await feed.pacer.spend(1);
    else {
      const name = roll
        ? `${roll.id} ${table.revealCount}`
        : `${table.hiddenCommitment} ${position}`;
      const event = { name, audience: audienceOf(this.seat, table), table, roll };
      await this.subscriber.inOrder(() => this.#send(feed, version, asker, event, position < end));
    }
    this.position = position;
    return position < end;
  }

  async #send(feed: Feed, version: number, asker: Asker, event: LiveEvent, isMoreComing: boolean) {
    if (this.subscriber.isGone) return;
    const json = await this.feeds.responses.get(asker, event, feed.subscribers > 1);
    const slice = feed.pacer.spend(SEND_PRICE + valuesOfBytes(json.length) * SENDING_TIME);
    if (slice) await slice;
    // The event may have waited long, and the token may have ended meanwhile.
    if (feed.version !== version) assertSeated(this.seat, await feed.state());
    const unread = this.subscriber.send(json, isMoreComing);
    if (unread) await unread;
  }
}
