// Work on the database as a whole, which no request can ask for.
import { setTimeout } from 'node:timers/promises';
import type { Database } from '../storage/database';
import { lockOf, tableLockOf } from '../storage/locks';
import type { Repositories } from '../storage/repositories';
import { THING_KINDS, THINGS } from '../storage/things';

/** Each transaction does about this much work. */
const STEP_MS = 10;
const MAX_IDS_IN_STEP = 50;

/**
 * On SQLite a server in another process waits for the file by sleeping and trying again, with its
 * event loop stopped. It would never get in if one transaction followed another at once.
 */
const letOthersWrite = () => setTimeout(2 * STEP_MS);

/** Deletes expired notation rolls and receipts, and what is left of the logs of deleted things. */
export async function sweep(database: Database, now: number, signal?: AbortSignal): Promise<void> {
  async function untilDone(step: (repositories: Repositories) => Promise<{ isDone: boolean }>) {
    while (!signal?.aborted) {
      if ((await database.write([lockOf('sweep')], step)).isDone) return;
      await letOthersWrite();
    }
  }
  await untilDone(({ logs }) => logs.deleteSomeExpired(now));
  await untilDone(({ receipts }) => receipts.deleteSomeExpired(now));
  for (const log of await database.repositories.logs.findDiscarded()) {
    await untilDone(({ logs }) => logs.deleteSome(log));
  }
}

const PRUNED = ['tables', ...THING_KINDS] as const;

type Pruned = (typeof PRUNED)[number];

/** Counts what was last used before a time. The database of an earlier release lacks some kinds. */
export async function countIdle(repositories: Repositories, before: number, present: string[]) {
  const counts: Partial<Record<Pruned, number>> = {};
  for (const kind of PRUNED) {
    if (kind !== 'tables' && !present.includes(THINGS[kind].table)) continue;
    counts[kind] = (await repositories[kind].findIdleIds(before)).length;
  }
  return counts;
}

/** Deletes what was last used before a time, each under its lock, and counts it. */
export async function prune(database: Database, before: number) {
  const counts: Partial<Record<Pruned, number>> = {};
  for (const kind of PRUNED) {
    const [lockOfId, logKind] =
      kind === 'tables' ? [tableLockOf, 'table' as const] : [lockOf, 'source' as const];
    const idle = await database.repositories[kind].findIdleIds(before);
    for (let next = 0; next < idle.length; await letOthersWrite()) {
      const step = idle.slice(next, next + MAX_IDS_IN_STEP);
      const { seen, deleted } = await database.write(step.map(lockOfId), async (repositories) => {
        const [done, deadline] = [{ seen: 0, deleted: 0 }, performance.now() + STEP_MS];
        for (const id of step) {
          done.seen++;
          if ((await repositories[kind].findIdleIds(before, id)).length === 0) continue;
          await repositories[kind].delete(id);
          await repositories.logs.discard({ kind: logKind, id });
          done.deleted++;
          if (performance.now() > deadline) break;
        }
        return done;
      });
      next += seen;
      counts[kind] = (counts[kind] ?? 0) + deleted;
    }
  }
  return counts;
}
