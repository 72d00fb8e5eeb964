// Work on the database as a whole, which no request can ask for.
import { setTimeout } from 'node:timers/promises';
import type { Database } from '../storage/database';
import { type Lock, lockOf, tableLockOf } from '../storage/locks';
import type { Repositories } from '../storage/repositories';
import { THING_KINDS } from '../storage/things';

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

/** Works on each id under its lock, in short transactions. Counts those for which it gave true. */
async function inShortWrites(
  database: Database,
  ids: string[],
  lockOfId: (id: string) => Lock,
  work: (repositories: Repositories, id: string) => Promise<boolean>,
): Promise<number> {
  let [next, count] = [0, 0];
  while (next < ids.length) {
    if (next > 0) await letOthersWrite();
    const step = ids.slice(next, next + MAX_IDS_IN_STEP);
    const results = await database.write(step.map(lockOfId), async (repositories) => {
      const [done, deadline] = [[] as boolean[], performance.now() + STEP_MS];
      for (const id of step) {
        done.push(await work(repositories, id));
        if (performance.now() > deadline) break;
      }
      return done;
    });
    next += results.length;
    count += results.filter(Boolean).length;
  }
  return count;
}

/** Gives every table new secrets, and counts the tables. */
export async function rotateAllSecrets(database: Database): Promise<number> {
  await database.beginEra();
  return (await database.repositories.tables.findIdleIds(Number.MAX_SAFE_INTEGER)).length;
}

const PRUNED = ['tables', ...THING_KINDS] as const;

export type IdleCounts = Record<(typeof PRUNED)[number], number>;

const noCounts = () => Object.fromEntries(PRUNED.map((kind) => [kind, 0])) as IdleCounts;

/** Counts what was last used before a time. The database of an earlier release has no bags. */
export async function countIdle(repositories: Repositories, before: number, hasBags: boolean) {
  const counts = noCounts();
  for (const kind of PRUNED.filter((each) => each !== 'bags' || hasBags)) {
    counts[kind] = (await repositories[kind].findIdleIds(before)).length;
  }
  return counts;
}

/** Deletes what was last used before a time, and counts it. */
export async function prune(database: Database, before: number): Promise<IdleCounts> {
  const counts = noCounts();
  for (const kind of PRUNED) {
    const idle = await database.repositories[kind].findIdleIds(before);
    const isTable = kind === 'tables';
    async function deleteIfStillIdle(repositories: Repositories, id: string): Promise<boolean> {
      if ((await repositories[kind].findIdleIds(before, id)).length === 0) return false;
      await repositories[kind].delete(id);
      await repositories.logs.discard({ kind: isTable ? 'table' : 'source', id });
      return true;
    }
    counts[kind] = await inShortWrites(
      database,
      idle,
      isTable ? tableLockOf : lockOf,
      deleteIfStillIdle,
    );
  }
  return counts;
}
