import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Dependencies } from '../services/dependencies';
import { sweep } from '../services/maintenance';

const SWEEP_MS = 60_000;
const LOOK_AGAIN_MS = 10_000;

/** The server's background chores. Returns what stops them. */
export function startHousekeeping(
  { database, feeds, clock }: Dependencies,
  log: Logger,
): () => Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  // An instance may crash between its commit and its notice, and nothing announces what another
  // process, such as `prune`, does to a SQLite file.
  const lookAgain = setInterval(() => feeds.wake(), LOOK_AGAIN_MS);

  const sweeping = (async () => {
    while (!signal.aborted) {
      await sweep(database, clock(), signal).catch((err: unknown) =>
        log.warn({ err }, 'could not delete old rolls'),
      );
      await setTimeout(SWEEP_MS, undefined, { signal }).catch(() => {});
    }
  })();

  return () => {
    clearInterval(lookAgain);
    stop.abort();
    return sweeping;
  };
}
