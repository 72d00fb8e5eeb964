import { setTimeout } from 'node:timers/promises';
import type { ExecutionResult } from 'graphql';
import { hasCode } from '../../core/errors';
import { type LiveEvent, tableIfSeated } from '../../services/live/live.service';
import type { Connection } from './connection';
import type { SharedResponses, Subscriber } from './shared-responses';

const RETRY_MS = 500;
/** Sending this much takes about as long as writing one value of a response. */
const BYTES_PER_COST = 500;

export interface SubscriptionDetails extends Subscriber {
  id: string;
  events: AsyncIterable<LiveEvent>;
  stop: AbortController;
  connection: Connection;
  responses: SharedResponses;
}

/**
 * Sends a subscription's events to its socket. graphql-ws takes it for a stream of results, but
 * learns from it only when the subscription fails, and tells it when the client has ended it.
 */
export class Subscription implements AsyncIterableIterator<ExecutionResult> {
  constructor(private readonly details: SubscriptionDetails) {}

  [Symbol.asyncIterator]() {
    return this;
  }

  async next() {
    const { events, connection, stop } = this.details;
    try {
      for await (const event of events) await connection.events(() => this.#deliver(event));
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      stop.abort();
    }
    return { done: true, value: undefined } as const;
  }

  return() {
    this.details.stop.abort();
    return Promise.resolve({ done: true, value: undefined } as const);
  }

  /** An event waits out an outage rather than arrive incomplete. */
  async #deliver(event: LiveEvent): Promise<void> {
    const { id, responses, connection, stop } = this.details;
    const { signal } = stop;
    for (;;) {
      const payload = await responses.get(this.details, event);
      if (payload && payload.length > BYTES_PER_COST) {
        await event.feed.pacer.spend(payload.length / BYTES_PER_COST);
      }
      const isReady =
        payload && (event.version === event.feed.version || (await this.#isStillSeated(event)));
      if (isReady && !signal.aborted) return connection.sendNext(id, payload);
      await setTimeout(RETRY_MS, undefined, { signal });
    }
  }

  /** The event may have waited long for the socket. Throws if the token has ended meanwhile. */
  async #isStillSeated({ feed }: LiveEvent): Promise<boolean> {
    try {
      await tableIfSeated(this.details.seat, feed);
      return true;
    } catch (error) {
      if (!hasCode(error, 'UNAVAILABLE')) throw error;
      feed.wakeSoon();
      return false;
    }
  }
}
