import { setTimeout } from 'node:timers/promises';
import { type Engine, unavailable } from './engines/engine';
import { POOL_SIZE, TIMEOUT_MS } from './engines/postgres-pool';
import type { Transaction } from './engines/transaction';
import type { Lock } from './locks';

const MAX_WAITING_CONNECTIONS = POOL_SIZE / 2;
const LONGEST_PAUSE_MS = 200;

/** Other transactions hold these locks. */
export class LocksBusy extends Error {
  constructor(readonly locks: Lock[]) {
    super('another transaction holds the lock');
  }
}

/**
 * Waiting for a lock in PostgreSQL is fair and prompt, but takes a connection. Only half of the pool
 * may wait there, so that locked tables leave connections for the others. The rest keep trying.
 */
export class LockTaker {
  #waitingConnections = 0;

  constructor(private readonly engine: Engine) {}

  async takeIfFree(transaction: Transaction, locks: Lock[]): Promise<void> {
    const busy = await this.engine.tryLocks(transaction, locks);
    if (busy.length > 0) throw new LocksBusy(busy);
  }

  /** For a transaction inside `untilFree`. */
  async take(transaction: Transaction, locks: Lock[]): Promise<void> {
    if (this.#waitingConnections >= MAX_WAITING_CONNECTIONS) {
      return this.takeIfFree(transaction, locks);
    }
    this.#waitingConnections++;
    try {
      await this.engine.takeLocks(transaction, locks);
    } finally {
      this.#waitingConnections--;
    }
  }

  async untilFree<T>(attempt: () => Promise<T>): Promise<T> {
    const deadline = performance.now() + TIMEOUT_MS;
    for (let pause = 2; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof LocksBusy)) throw error;
        if (performance.now() + pause > deadline) throw unavailable(error);
        await setTimeout(pause);
      }
    }
  }
}
