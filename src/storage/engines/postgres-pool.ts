import {
  Client,
  type ClientConfig,
  DatabaseError,
  Pool as PgPool,
  type PoolClient,
  TypeOverrides,
  types,
} from 'pg';
import { TIMEOUT_MS, unavailable } from './engine';
import type { SqlConnection, ConnectionPool } from './pool';
import { Transaction, type TransactionWork } from './transaction';

// Connection lost, rollback forced, out of resources, shut down or timed out, I/O failure, a standby
// after a failover, and a prepared statement that a later release's migration has outdated.
const OUTAGE = /^(08|40|53|57|58|25006|25P03|55P03|55000|0A000)/;

/** With their listeners, two instances and a command fit in PgBouncer's default pool of 20. */
export const POOL_SIZE = 8;
const MAX_PREPARED_STATEMENTS = 300;

// These are statements, since a pooler such as PgBouncer refuses them as startup parameters.
// A write reads after it has waited for its lock, so it must see what was committed meanwhile.
// Without `row_security`, a role that may not see our rows gets an error, and not empty tables.
const FOR_EVERY_SESSION = `
  set default_transaction_isolation = 'read committed';
  set row_security = off;
  select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off';`;

// The idle timeout keeps an instance that freezes from holding a table's lock for ever.
// Planning would be most of PostgreSQL's work, so each statement is planned once. That plan must
// still be good when a small table has grown, so it has to look its rows up in an index.
const FOR_REQUESTS = `
  set statement_timeout = ${TIMEOUT_MS};
  set idle_in_transaction_session_timeout = 15000;
  set plan_cache_mode = force_generic_plan;
  set enable_seqscan = off;
  set enable_hashjoin = off;
  set enable_mergejoin = off;
  set jit = off;`;

// Hosts often set these for a whole role. Not every version of PostgreSQL has transaction_timeout.
const FOR_LONG_WORK = `
  select set_config(name, '0', false) from pg_settings where name in
    ('statement_timeout', 'idle_in_transaction_session_timeout', 'transaction_timeout');`;

export const configOf = (url: string): ClientConfig => ({
  // To libpq `system` means the well-known authorities, which pg would take for the name of a file.
  connectionString: url.replace(/(?<=[?&])sslrootcert=system(?=&|$)/, 'sslmode=verify-full'),
  application_name: 'graphql-dice',
  connectionTimeoutMillis: TIMEOUT_MS,
  keepAlive: true,
});

export function poolForRequests(url: string): ConnectionPool {
  const names = new Map<string, string>();
  function nameOf(text: string) {
    if (!names.has(text) && names.size < MAX_PREPARED_STATEMENTS) names.set(text, `s${names.size}`);
    return names.get(text);
  }
  // query_timeout is for a server that has gone silent, and so cannot enforce its own timeout.
  return poolOf({ ...configOf(url), query_timeout: TIMEOUT_MS + 500 }, FOR_REQUESTS, nameOf);
}

/** For a migration or a copy, which may rightly take longer than any request. */
export async function inLongTransaction<T>(url: string, work: TransactionWork<T>, begin?: string) {
  await refuseSharedSessions(url);
  return Transaction.runAlone(poolOf(configOf(url), FOR_LONG_WORK), work, begin);
}

/**
 * A pooler in transaction mode lends one session to many clients. LISTEN would hear nothing, and our
 * settings would reach other programs. It shows when two clients meet in one session, or one moves.
 */
async function refuseSharedSessions(url: string): Promise<void> {
  const config = { ...configOf(url), query_timeout: TIMEOUT_MS };
  const clients = [new Client(config), new Client(config)];
  try {
    for (const client of clients) await client.on('error', () => {}).connect();
    const sessions = clients.map(() => new Set<number>());
    for (const at of [0, 0, 1, 1, 0, 1, 0, 1]) {
      const { rows } = await clients[at]!.query<{ id: number }>('select pg_backend_pid() as id');
      sessions[at]!.add(rows[0]!.id);
    }
    const [first, second] = sessions.map((ids) => [...ids]) as [number[], number[]];
    if (first.length === 1 && second.length === 1 && first[0] !== second[0]) return;
    throw new Error(
      'it is behind a pooler in transaction mode: connect directly, or through one in session mode',
    );
  } finally {
    await Promise.all(clients.map((client) => client.end()));
  }
}

/** A statement that is given a name is prepared once on each connection. */
type NameOf = (text: string) => string | undefined;

function poolOf(config: ClientConfig, settings: string, nameOf?: NameOf): ConnectionPool {
  const asNumbers = new TypeOverrides();
  asNumbers.setTypeParser(types.builtins.INT8, Number);
  const pool = new PgPool({
    ...config,
    max: POOL_SIZE,
    pipeline: true,
    types: asNumbers,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its type says void
    async onConnect(client) {
      // The query that next needs a lost connection reports it. Unheard, it would end the process.
      client.on('error', () => {});
      await client.query(FOR_EVERY_SESSION + settings);
    },
  });
  pool.on('error', () => {});
  return {
    dialect: 'postgres',
    take: () =>
      pool.connect().then(
        (client) => connectionOf(client, nameOf),
        (error) => Promise.reject(unavailable(error)),
      ),
    close: () => pool.end(),
  };
}

/**
 * After a timeout the client may be left inside a transaction, which its next user would commit.
 * So one that has met an outage fails at once from then on, and is closed instead of reused.
 */
function connectionOf(client: PoolClient, nameOf?: NameOf): SqlConnection {
  const { stream } = client.connection;
  let outage: Error | undefined;
  return {
    async query(text, parameters) {
      if (outage) throw outage;
      // Statements that start together leave in one packet.
      stream.cork();
      process.nextTick(() => stream.uncork());
      try {
        const statement = { text, values: [...parameters], name: nameOf?.(text) };
        const { command, rowCount, rows } = await client.query(statement);
        const isWrite = ['INSERT', 'UPDATE', 'DELETE'].includes(command);
        return { rows, numAffectedRows: isWrite ? BigInt(rowCount!) : undefined };
      } catch (error) {
        if (error instanceof DatabaseError && !OUTAGE.test(error.code ?? '')) throw error;
        throw (outage ??= unavailable(error));
      }
    },
    release: () => client.release(outage),
  };
}
