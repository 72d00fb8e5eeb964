import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { ERA_TABLE, FROM_CURRENT_ERA } from '../era';
import { migrate } from '../migrations/migrate';
import type { Engine } from './engine';
import type { ConnectionPool } from './pool';
import { sqlitePool } from './sqlite-pool';
import { Witness } from './sqlite-witness';
import { Transaction } from './transaction';

const CHECK_ERA = `select writes, exists (select 1 ${FROM_CURRENT_ERA.sqlite}) as is_here
  from ${ERA_TABLE}`;

export async function openSqlite(path: string): Promise<Engine> {
  const witness = path === ':memory:' ? undefined : new Witness(createIfMissing(path));
  const writesAtStop = witness?.read();
  const pool = sqlitePool(path, 'journal_mode = WAL');
  try {
    await Transaction.run(pool, async (transaction) => {
      await migrate(transaction);
      await transaction.commit();
      // A statement of many rows would otherwise write its undo log to a file, which doubles its time.
      // It comes after the migrations, whose sorting of a long log does belong on disk.
      await transaction.query('pragma temp_store = MEMORY');
    });
    // Only now is it known to be our database, and not some other file that was named by mistake.
    if (witness) makePrivate(path);
  } catch (error) {
    await pool.close();
    throw error;
  }
  return engineOf(pool, witness, witness?.revoke() ? writesAtStop : undefined);
}

/**
 * The era's row counts servers' writes. A count below `knownWrites` shows that files were copied back
 * beneath this process. While no count is known, nothing vouches for the era.
 */
function engineOf(pool: ConnectionPool, witness?: Witness, knownWrites?: number): Engine {
  let foundWrites: number | undefined;
  return {
    pool,
    // BEGIN IMMEDIATE locks the whole file, so there is nothing more to lock.
    lock: () => Promise.resolve(),
    lockEra: () => Promise.resolve(),
    async isEraUnbroken(transaction) {
      const { rows } = await transaction.query<{ writes: number; is_here: number }>(CHECK_ERA);
      foundWrites = rows[0]!.writes;
      return rows[0]!.is_here === 1 && foundWrites >= (knownWrites ?? Infinity);
    },
    async commit(transaction) {
      if (foundWrites === undefined || !transaction.hasWritten) return transaction.commit();
      await transaction.query(`update ${ERA_TABLE} set writes = writes + 1`);
      await transaction.commit();
      knownWrites = foundWrites + 1;
    },
    async close() {
      await pool.close();
      if (knownWrites !== undefined) witness?.leave(knownWrites);
    },
  };
}

/** Gives its real path, beside which SQLite keeps the -wal. */
function createIfMissing(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Closing a file would drop the locks that another connection of this process has on it.
  if (!statSync(path, { throwIfNoEntry: false })) closeSync(openSync(path, 'a', 0o600));
  return realpathSync(path);
}

/** The files hold tables' secrets. One that belongs to another user keeps the mode that they chose. */
export function makePrivate(path: string): void {
  if (!existsSync(path)) return;
  const real = realpathSync(path);
  for (const file of [real, `${real}-wal`, `${real}-shm`]) {
    const status = statSync(file, { throwIfNoEntry: false });
    if (status && status.uid === process.geteuid?.()) chmodSync(file, 0o600);
  }
}
