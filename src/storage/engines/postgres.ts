import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import { ERA_TABLE, FROM_CURRENT_ERA } from '../era';
import { type Lock, LocksBusy } from '../locks';
import { LATEST, migrate } from '../migrations/migrate';
import { ownTablesAt } from '../migrations/tables';
import { type Engine, reasonOf, TIMEOUT_MS, unavailable } from './engine';
import { CHANNEL, listenForChanges, type OnTableChanged } from './postgres-listener';
import { configOf, inLongTransaction, POOL_SIZE, poolForRequests } from './postgres-pool';
import { closeToOtherRoles } from './postgres-privileges';

const WAIT_SECONDS = 30;
const RETRY_MS = 250;

/** No one answers at its address or name yet, or PostgreSQL or a pooler says that it is not ready. */
const NOT_UP_YET =
  /ECONNRE|ENOTFOUND|EAI_AGAIN|UNREACH|ETIMEDOUT|connect ENOENT|57P0[13]|timeout expired|read timeout|Connection terminated|server login has been failing/;

/** Whoever makes or fills our tables holds it. So of several that start together, one migrates. */
export const LOCK_SCHEMA =
  "select pg_advisory_xact_lock(hashtextextended('schema:' || current_schema(), 0))";

const lockingWith = (lockFunction: string) => `
  select lock, ${lockFunction}(hashtextextended(lock, 0)) as taken from unnest($1::text[]) as lock`;

const TAKE_LOCKS = lockingWith('pg_advisory_xact_lock');
const TRY_LOCKS = lockingWith('pg_try_advisory_xact_lock');

const ERA_LOCK = "hashtextextended('era:' || current_schema(), 0)";
const CHECK_ERA = `select pg_advisory_xact_lock_shared(${ERA_LOCK}),
  exists (select ${FROM_CURRENT_ERA.postgres}) as is_here`;
/** It gives no row during a pg_restore, which adds foreign keys last, once the rows are in. */
const LOCK_ERA = `select pg_advisory_xact_lock(${ERA_LOCK}) from ${ERA_TABLE} where id = 1
  and exists (select from pg_constraint where conrelid = 'secrets'::regclass and contype = 'f')`;

/**
 * It follows the commit. Inside the transaction it would hold one lock for the whole cluster until
 * the commit was on disk. If it is lost, subscribers find the change when they next look by themselves.
 */
const NOTIFY = `select pg_notify('${CHANNEL}', id) from unnest($1::text[]) as id`;

/** With a log to say so in, it waits for a PostgreSQL that is not up yet. */
export async function openPostgres(
  url: string,
  onTableChanged: OnTableChanged,
  log?: Logger,
): Promise<Engine> {
  await setUp(url, log);
  const pool = poolForRequests(url);
  const listening = { ...configOf(url), query_timeout: TIMEOUT_MS };
  const stopListening = listenForChanges(listening, onTableChanged);
  let waiting = 0;

  return {
    pool,
    async lock(transaction, locks, mayWait) {
      // Waiting here is fair and prompt, but locked tables must leave connections for the others.
      if (mayWait && waiting < POOL_SIZE / 2) {
        waiting++;
        // Every instance takes them in the same order, so no two can wait for each other.
        await transaction.query(TAKE_LOCKS, [locks.toSorted()]).finally(() => waiting--);
        return;
      }
      const { rows } = await transaction.query<{ lock: Lock; taken: boolean }>(TRY_LOCKS, [locks]);
      const busy = rows.filter(({ taken }) => !taken).map(({ lock }) => lock);
      if (busy.length > 0) throw new LocksBusy(busy);
    },
    async isEraUnbroken(transaction) {
      return (await transaction.query<{ is_here: boolean }>(CHECK_ERA)).rows[0]!.is_here;
    },
    async lockEra(transaction) {
      const { rows } = await transaction.query(LOCK_ERA);
      if (rows.length === 0) throw unavailable(new Error('a restore of it has not finished'));
    },
    commit(transaction, tableIds = ['']) {
      const isNews = transaction.hasWritten && tableIds.length > 0;
      return transaction.commit(isNews ? { text: NOTIFY, parameters: [tableIds] } : undefined);
    },
    async close() {
      await Promise.all([stopListening(), pool.close()]);
    },
  };
}

async function setUp(url: string, log?: Logger): Promise<void> {
  const deadline = performance.now() + WAIT_SECONDS * 1000;
  for (let tries = 0; ; tries++) {
    try {
      return await inLongTransaction(url, async (transaction) => {
        await transaction.query(LOCK_SCHEMA);
        await migrate(transaction);
        await closeToOtherRoles(transaction, ownTablesAt(LATEST));
      });
    } catch (error) {
      const { code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      const reason = reasonOf(error);
      if (!log || !NOT_UP_YET.test(`${code} ${reason}`) || performance.now() > deadline)
        throw error;
      if (tries === 0) log.warn({ reason }, `waiting up to ${WAIT_SECONDS} seconds for PostgreSQL`);
      await setTimeout(RETRY_MS);
    }
  }
}
