import { LRUCache } from 'lru-cache';
import { FairSemaphore, type Release } from '../../metering/fair-semaphore';
import type { LiveEvent } from './subscriber';

const BYTES_PER_ENTRY = 1_000;

export interface Asker {
  operationKey: string;
  respond: (event: LiveEvent) => Promise<Buffer>;
  seatId: string;
  /** When it subscribed, by `SharedResponses.now`. */
  since: number;
}

interface Response {
  json: Promise<Buffer>;
  startedAt: number;
}

/** Subscribers who ask the same thing of an event, and may see the same, share one execution. */
export class SharedResponses {
  #clock = 0;
  /** They stay for subscribers who come to an event a little later than the others. */
  readonly #responses = new LRUCache<string, Response>({
    maxSize: 32_000_000,
    ttl: 5_000,
    ttlAutopurge: true,
  });
  /** A seat's responses are made one at a time, so a slow one holds up only that seat. */
  readonly #seats = new FairSemaphore({ capacity: Infinity, perClient: 1 });

  now(): number {
    return ++this.#clock;
  }

  /** `hasCompany` is false when the table has no other subscriber to keep the response for. */
  get(asker: Asker, event: LiveEvent, hasCompany: boolean): Promise<Buffer> {
    const key = `${asker.operationKey} ${event.audience.name} ${event.name}`;
    const known = this.#find(key, asker);
    if (known) return known;

    const make = (release: Release) => {
      const json = this.#find(key, asker) ?? this.#start(key, asker, event, hasCompany);
      json.then(release, release);
      return json;
    };
    // While it waits for its seat it is not shared, or other seats would wait with it.
    const release = this.#seats.tryAcquire(asker.seatId);
    return release ? make(release) : this.#seats.acquire(asker.seatId).then(make);
  }

  #find(key: string, { since }: Asker): Promise<Buffer> | undefined {
    const known = this.#responses.get(key);
    // One from before the subscription began could show a die as it was before the subscriber's roll.
    return known && known.startedAt > since ? known.json : undefined;
  }

  #start(key: string, { respond }: Asker, event: LiveEvent, hasCompany: boolean) {
    const response = { startedAt: this.now(), json: respond(event) };
    if (!hasCompany) return response.json;
    this.#responses.set(key, response, { size: BYTES_PER_ENTRY });
    response.json.then(
      // The cache takes a new size only with a new value.
      ({ length }) => this.#responses.set(key, { ...response }, { size: length + BYTES_PER_ENTRY }),
      () => this.#responses.delete(key),
    );
    return response.json;
  }
}
