// Work on the database as a whole, which no request can ask for.
import { setTimeout } from 'node:timers/promises';
import type { Database } from '../storage/database';
import { type Lock, lockOf, tableLockOf } from '../storage/locks';
import type { Repositories } from '../storage/repositories';
import { rotateSecrets } from './secrets';

/** Each transaction does about this much work. */
const STEP_MS = 10;
const MAX_IDS_IN_STEP = 50;

/**
 * On SQLite a server in another process waits for the file by sleeping and trying again, with its
 * event loop stopped. It would never get in if one transaction followed another at once.
 */
const letOthersWrite = () => setTimeout(2 * STEP_MS);

/** Deletes expired notation rolls, and what is left of the logs of deleted things. */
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

/** Works on each id under its lock, in short transactions. Counts those for which it gave true. */
async function forEach(
  database: Database,
  ids: string[],
  lockOfId: (id: string) => Lock,
  work: (repositories: Repositories, id: string) => Promise<boolean>,
): Promise<number> {
  let [next, count] = [0, 0];
  while (next < ids.length) {
    if (next > 0) await letOthersWrite();
    const step = ids.slice(next, next + MAX_IDS_IN_STEP);
    await database.write(step.map(lockOfId), async (repositories) => {
      const deadline = performance.now() + STEP_MS;
      for (const id of step) {
        if (await work(repositories, id)) count++;
        next++;
        if (performance.now() > deadline) break;
      }
    });
  }
  return count;
}

export async function rotateAllSecrets(database: Database): Promise<number> {
  const ids = await database.repositories.tables.findIdleIds(Number.MAX_SAFE_INTEGER);
  return forEach(database, ids, tableLockOf, async (repositories, id) => {
    const table = await repositories.tables.findOne(id);
    if (table) await rotateSecrets(repositories, table, 'replace');
    return table !== undefined;
  });
}

const PRUNED = ['tables', 'dice', 'diceRollers', 'factories'] as const;

export type IdleCounts = Record<(typeof PRUNED)[number], number>;

/** Counts what was last used before a time. */
export async function countIdle(repositories: Repositories, before: number): Promise<IdleCounts> {
  const counts = { tables: 0, dice: 0, diceRollers: 0, factories: 0 };
  for (const kind of PRUNED) counts[kind] = (await repositories[kind].findIdleIds(before)).length;
  return counts;
}

/** Deletes what was last used before a time, and counts it. */
export async function prune(database: Database, before: number): Promise<IdleCounts> {
  const counts = { tables: 0, dice: 0, diceRollers: 0, factories: 0 };
  for (const kind of PRUNED) {
    const idle = await database.repositories[kind].findIdleIds(before);
    const isTable = kind === 'tables';
    async function deleteIfStillIdle(repositories: Repositories, id: string): Promise<boolean> {
      if ((await repositories[kind].findIdleIds(before, id)).length === 0) return false;
      await repositories[kind].delete(id);
      await repositories.logs.discard({ kind: isTable ? 'table' : 'source', id });
      return true;
    }
    counts[kind] = await forEach(database, idle, isTable ? tableLockOf : lockOf, deleteIfStillIdle);
  }
  return counts;
}
