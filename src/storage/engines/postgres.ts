import { sql } from 'kysely';
import type { Lock } from '../locks';
import { migrate } from '../migrations/migrate';
import type { Db } from '../schema';
import { ownTablesAt } from '../table-list';
import type { Engine } from './engine';
import { kyselyOver } from './pool';
import { identityOfPostgres } from './postgres-identity';
import { CHANNEL, listenForChanges, type OnTableChanged } from './postgres-listener';
import { configOf, poolForLongWork, poolForRequests, TIMEOUT_MS } from './postgres-pool';
import { closeToOtherRoles } from './postgres-privileges';

/** The notification is sent at commit, so a crash cannot come between the two. */
const lockingWith = (lockFunction: string) => `
  select lock, ${lockFunction}(hashtextextended(lock, 0)) as taken,
    case when lock like 'table:%' then pg_notify('${CHANNEL}', split_part(lock, ':', 2)) end
  from unnest($1::text[]) as lock`;

const TAKE_LOCKS = lockingWith('pg_advisory_xact_lock');
const TRY_LOCKS = lockingWith('pg_try_advisory_xact_lock');

export async function openPostgres(url: string, onTableChanged: OnTableChanged): Promise<Engine> {
  const identity = await setUp(url);
  const pool = poolForRequests(url);
  const listening = { ...configOf(url), query_timeout: TIMEOUT_MS };
  const stopListening = listenForChanges(listening, onTableChanged);

  return {
    pool,
    identity,
    hasOneWriter: false,
    async takeLocks(transaction, locks) {
      // Every instance takes them in the same order, so no two can wait for each other.
      await transaction.query(TAKE_LOCKS, [locks.toSorted()]);
    },
    async tryLocks(transaction, locks) {
      const { rows } = await transaction.query<{ lock: Lock; taken: boolean }>(TRY_LOCKS, [locks]);
      return rows.filter(({ taken }) => !taken).map(({ lock }) => lock);
    },
    async close() {
      await Promise.all([stopListening(), pool.close()]);
    },
  };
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
    return await identityOfPostgres(url, db);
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
