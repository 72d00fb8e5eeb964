import { sql } from 'kysely';
import { ERA_TABLE, FROM_CURRENT_ERA } from '../era';
import type { Lock } from '../locks';
import { migrate } from '../migrations/migrate';
import type { Db } from '../schema';
import { ownTablesAt } from '../table-list';
import { type Engine, unavailable } from './engine';
import { kyselyOver } from './pool';
import { CHANNEL, listenForChanges, type OnTableChanged } from './postgres-listener';
import { configOf, poolForLongWork, poolForRequests, TIMEOUT_MS } from './postgres-pool';
import { closeToOtherRoles } from './postgres-privileges';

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

export async function openPostgres(url: string, onTableChanged: OnTableChanged): Promise<Engine> {
  await setUp(url);
  const pool = poolForRequests(url);
  const listening = { ...configOf(url), query_timeout: TIMEOUT_MS };
  const stopListening = listenForChanges(listening, onTableChanged);

  return {
    pool,
    hasOneWriter: false,
    async takeLocks(transaction, locks) {
      // Every instance takes them in the same order, so no two can wait for each other.
      await transaction.query(TAKE_LOCKS, [locks.toSorted()]);
    },
    async tryLocks(transaction, locks) {
      const { rows } = await transaction.query<{ lock: Lock; taken: boolean }>(TRY_LOCKS, [locks]);
      return rows.filter(({ taken }) => !taken).map(({ lock }) => lock);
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

/** No one answers at its address or name yet, or PostgreSQL or a pooler says that it is not ready. */
const NOT_UP_YET =
  /ECONNREFUSED|ECONNRESET|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|ETIMEDOUT|connect ENOENT|57P0[13]|timeout expired|read timeout|terminated|server login has been failing/;

export function isNotUpYet(error: unknown): boolean {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return NOT_UP_YET.test(`${code} ${message}`);
}

async function setUp(url: string) {
  const db = kyselyOver(await poolForLongWork(url));
  try {
    await migrate(db, 'bigserial', await currentSchemaOf(db));
    await db.transaction().execute(async (transaction) => {
      // Two instances that changed one table's privileges at once would fail.
      const lock = sql`hashtextextended('privileges:' || current_schema(), 0)`;
      await sql`select pg_advisory_xact_lock(${lock})`.execute(transaction);
      await closeToOtherRoles(transaction, ownTablesAt());
    });
  } finally {
    await db.destroy();
  }
}

export async function currentSchemaOf(db: Db): Promise<string> {
  const { rows } = await sql<{ name: string | null }>`select current_schema() as name`.execute(db);
  const schema = rows[0]?.name;
  if (!schema) throw new Error('none of the schemas in its search_path exists');
  return schema;
}
