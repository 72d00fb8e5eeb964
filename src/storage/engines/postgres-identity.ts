import { sql } from 'kysely';
import type { Db } from '../schema';
import { type Identity, IDENTITY_TABLE, Restored, unavailable } from './engine';
import { poolForLongWork } from './postgres-pool';
import { Transaction } from './transaction';

/** Each changes with some kind of restore, and none with a restart. */
const PARTS_OF_PLACE = [
  // Another cluster.
  '(select system_identifier from pg_control_system())',
  // The timeline: a recovery to a point in time, or a standby that has been promoted.
  'left(pg_walfile_name(pg_current_wal_lsn()), 8)',
  // What a start from pg_basebackup's files leaves, with no new timeline. Few roles may look.
  "extract(epoch from (pg_stat_file('backup_label.old', true)).modification)",
  // A database that was made with this one as its template.
  '(select oid from pg_database where datname = current_database())',
];

/** pg_restore adds foreign keys last, once the rows are in. */
const HAS_ALL_SECRETS = `select from pg_constraint
  where conrelid = 'secrets'::regclass and contype = 'f'`;

interface Found {
  place: string | null;
  is_here: boolean;
  transaction_id: number;
}

export async function identityOfPostgres(url: string, db: Db): Promise<Identity> {
  const parts = await allowedOf(db, PARTS_OF_PLACE);
  // The last part is the transaction that wrote the row. A row that comes from a dump has another.
  const placeWith = (writer: string) => `concat_ws(' ', ${[...parts, writer].join(', ')})`;
  const find = `select txid_current() as transaction_id, place,
    place = ${placeWith('xmin')} as is_here from ${IDENTITY_TABLE}`;
  let lastWrite: Found | undefined;

  async function look(transaction: Transaction) {
    const earlier = lastWrite;
    const [found] = (await transaction.query<Found>(find)).rows;
    if (!found) throw beingRestored();
    // Files that are put back beneath a running server keep their place, but count from earlier.
    const wentBack =
      found.place === earlier?.place && found.transaction_id <= earlier.transaction_id;
    return { found, isOriginal: found.is_here && !wentBack };
  }

  return {
    async check(transaction) {
      const { found, isOriginal } = await look(transaction);
      if (!isOriginal) throw new Restored();
      return {
        async commit() {
          await transaction.commit();
          // After a crash, the id of a transaction that wrote nothing may be given out again.
          if (transaction.hasWritten) lastWrite = found;
        },
      };
    },

    async claim(replaceSecrets) {
      const pool = await poolForLongWork(url);
      await Transaction.run(pool, async (transaction) => {
        // Of several instances, the first does the work and the others find it done.
        await transaction.query(`lock table ${IDENTITY_TABLE} in exclusive mode`);
        const { found, isOriginal } = await look(transaction);
        if (!isOriginal) {
          if ((await transaction.query(HAS_ALL_SECRETS)).rows.length === 0) throw beingRestored();
          if (found.place !== null) await replaceSecrets(transaction.kysely());
          // `xmin` has the low 32 bits of an id.
          const place = placeWith(`txid_current() % ${2 ** 32}`);
          await transaction.query(`update ${IDENTITY_TABLE} set place = ${place}`);
        }
        await transaction.commit();
      }).finally(() => pool.close());
    },
  };
}

const beingRestored = () => unavailable(new Error('a restore of it has not finished'));

/** Some hosts forbid these functions, or have a log of their own to which they do not apply. */
async function allowedOf(db: Db, expressions: string[]): Promise<string[]> {
  const allowed = [];
  for (const expression of expressions) {
    try {
      await sql.raw(`select ${expression}`).execute(db);
      allowed.push(expression);
    } catch (error) {
      const { code, cause } = error as { code?: string; cause?: { code?: string } };
      if (!/^(42501|42883|0A000|55000)$/.test(code ?? cause?.code ?? '')) throw error;
    }
  }
  return allowed;
}
