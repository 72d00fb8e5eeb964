import { limitExceeded } from '../core/errors';
import { formatNumber, LIMITS } from '../core/limits';
import { AnswerMemory } from './answer-memory';
import { FairSemaphore, type Release } from './fair-semaphore';
import { RateLimit } from './rate-limit';

/** What an open subscription takes in memory, beyond its request. */
const BYTES_PER_SUBSCRIPTION = 4_000;

/** Storage serves in the order of arrival, so a client may have only so much in line ahead of others. */
const storageQueueOf = (perClient: number) =>
  new FairSemaphore({
    capacity: 25 * perClient,
    perClient,
    queueLength: 20_000,
    busyMessage: 'the server is busy with other reads and writes: try again',
  });

export type StorageQueue = keyof Resources['storage'];

/** The scarce things of one server. The event loop is the process's, and threads are in compute/. */
export class Resources {
  readonly rateLimit: RateLimit;
  readonly answerMemory = new AnswerMemory();
  readonly storage = {
    rolls: storageQueueOf(128),
    transactions: storageQueueOf(32),
    reads: storageQueueOf(32),
  };
  readonly #sockets = new FairSemaphore({ capacity: Infinity, perClient: LIMITS.socketsPerClient });
  readonly #subscriptionBytes = new FairSemaphore({
    capacity: Infinity,
    perClient: LIMITS.subscriptionBytesPerClient,
  });

  constructor(requestsPerMinute: number) {
    this.rateLimit = new RateLimit(requestsPerMinute);
  }

  holdSocket(client: string): Release {
    const release = this.#sockets.tryAcquire(client);
    if (release) return release;
    const most = formatNumber(LIMITS.socketsPerClient);
    throw limitExceeded(`a client may have at most ${most} sockets`);
  }

  /** Subscriptions with the same text share its document, so that is counted once. */
  holdSubscription(client: string, requestBytes: number, document: { bytes: number }): Release {
    const releases = [
      this.#subscriptionBytes.hold(client, BYTES_PER_SUBSCRIPTION + requestBytes),
      this.#subscriptionBytes.hold(client, document.bytes, document),
    ];
    const releaseAll = () => releases.forEach((release) => release());
    if (!this.#subscriptionBytes.isOverShare(client)) return releaseAll;
    releaseAll();
    throw limitExceeded(
      `a client's open subscriptions may take about ${LIMITS.subscriptionBytesPerClient / 1e6} MB: end some first`,
    );
  }
}
