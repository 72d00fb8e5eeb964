import { setTimeout } from 'node:timers/promises';
import { TIMEOUT_MS, unavailable } from './engines/engine';
import type { Lock } from './locks';

const LONGEST_PAUSE_MS = 200;

/** Other transactions hold these locks. */
export class LocksBusy extends Error {
  constructor(readonly locks: Lock[]) {
    super('another transaction holds the lock');
  }
}

/** Keeps trying, and holds no connection in between. */
export async function untilFree<T>(attempt: () => Promise<T>): Promise<T> {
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
