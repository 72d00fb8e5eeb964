import { setImmediate } from 'node:timers/promises';
import type { Database } from '../../storage/database';
import { isOutage } from '../../storage/engines/engine';
import { type Lock, LocksBusy } from '../../storage/locks';
import type { Repositories } from '../../storage/repositories';
import { firstUpTo } from '../../storage/repositories/lists';
import type { RollEnvironment } from './make-roll';
import { rollBatch } from './roll-batch';
import type { RollOutcome, RollRequest } from './roll-request';

/** Keeps a batch well within both databases' limits on parameters and locks. */
const MAX_ROLLS_IN_BATCH = 100;

const ENOUGH_FOR_BATCH = 8;

interface Waiting {
  request: RollRequest;
  resolve: (outcome: RollOutcome) => void;
  reject: (error: unknown) => void;
}

type Lane = Lock | 'shared';

/**
 * Waiting for the disk is most of the cost of a roll, so those that arrive together share one
 * transaction, whatever their dice and tables. None is answered before it commits.
 *
 * The shared lane never waits for a lock. A roll whose lock is held by another transaction moves to
 * a lane for that lock, so a table that is busy or stuck holds up no other.
 */
export class RollQueue {
  readonly #lanes = new Map<Lane, { queue: Waiting[]; drained: Promise<void> }>();

  constructor(
    private readonly database: Database,
    private readonly newEnvironment: () => RollEnvironment,
  ) {}

  submit(request: RollRequest): Promise<RollOutcome> {
    const lane = request.locks.find((lock) => this.#lanes.has(lock)) ?? 'shared';
    return new Promise((resolve, reject) => this.#join(lane, { request, resolve, reject }));
  }

  async idle(): Promise<void> {
    for (const { drained } of this.#lanes.values()) await drained;
  }

  #join(lane: Lane, waiting: Waiting): void {
    if (!this.#lanes.has(lane)) {
      const queue: Waiting[] = [];
      this.#lanes.set(lane, { queue, drained: this.#drain(lane, queue) });
    }
    this.#lanes.get(lane)!.queue.push(waiting);
  }

  async #drain(lane: Lane, queue: Waiting[]): Promise<void> {
    do {
      if (!this.#startsAtOnce(queue)) {
        // Lets every request that has already arrived join the batch. One with a token is read in
        // the first pass of the event loop, and has found its seat by the second.
        await setImmediate();
        await setImmediate();
      }
      const { length } = firstUpTo(queue, MAX_ROLLS_IN_BATCH - 1, (each) => each.request.rollCount);
      await this.#run(lane, queue.splice(0, length), queue);
    } while (queue.length > 0);
    this.#lanes.delete(lane);
  }

  /** With enough waiting, PostgreSQL can read for the next batch while this one is answered. */
  #startsAtOnce(queue: Waiting[]): boolean {
    return this.database.dialect === 'postgres' && queue.length >= ENOUGH_FOR_BATCH;
  }

  async #run(lane: Lane, batch: Waiting[], queue: Waiting[]): Promise<void> {
    try {
      const results = await this.#commit(lane, batch);
      const nextHasStarted = this.#startsAtOnce(queue) ? setImmediate() : Promise.resolve();
      for (const waiting of batch) {
        const result = results.get(waiting.request);
        if (!result) this.#join(lane, waiting);
        else if (result.status === 'fulfilled')
          void nextHasStarted.then(() => waiting.resolve(result.value));
        else waiting.reject(result.reason);
      }
    } catch (error) {
      if (error instanceof LocksBusy) {
        const free = [];
        for (const waiting of batch) {
          const busyLock = waiting.request.locks.find((lock) => error.locks.includes(lock));
          if (busyLock) this.#join(busyLock, waiting);
          else free.push(waiting);
        }
        queue.unshift(...free);
      } else if (isOutage(error)) {
        // Those behind would each wait out the same outage in turn.
        for (const { reject } of [...batch, ...queue.splice(0)]) reject(error);
      } else if (batch.length === 1) batch[0]!.reject(error);
      // A request with a faulty row, or one too large for the disk, must not fail the others.
      else for (const waiting of batch) await this.#run(lane, [waiting], queue);
    }
  }

  #commit(lane: Lane, batch: Waiting[]) {
    const requests = batch.map(({ request }) => request);
    const locks = [...new Set(requests.flatMap((request) => request.locks))];
    const work = (repositories: Repositories) =>
      rollBatch(repositories, requests, this.newEnvironment());
    return lane === 'shared'
      ? this.database.writeWithoutWaiting(locks, work)
      : this.database.write(locks, work);
  }
}
