// A backup that is copied over a database takes on its inode and birth time. So a small file beside
// the database, the witness, counts its writes, and the database must never be behind that count.
// Each claim makes the witness anew, which shows when an old witness has been copied back as well.
import { readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { type Identity, IDENTITY_TABLE, Restored } from './engine';
import type { Pool } from './pool';
import { Transaction } from './transaction';

interface Recorded {
  place: string | null;
  writes: number;
}

/** A database in memory has no backups. */
export const IDENTITY_IN_MEMORY: Identity = {
  check: (transaction) => Promise.resolve(transaction),
  claim: () => Promise.resolve(),
};

export function identityOfFile(path: string, pool: Pool): Identity {
  const database = realpathSync(path);
  const witness = `${database}-witness`;
  const placeNow = () => `${fileIdOf(database)} ${fileIdOf(witness)}`;
  let last: Recorded | undefined;

  function isOriginal({ place, writes }: Recorded): boolean {
    // Unless another process has written, this one has nothing to look up.
    if (place === last?.place && writes === last.writes) return true;
    return place === placeNow() && writes >= readCount(witness);
  }

  return {
    async check(transaction) {
      const recorded = await readRecorded(transaction);
      if (!isOriginal(recorded)) throw new Restored();
      return {
        async commit() {
          if (!transaction.hasWritten) return transaction.commit();
          await transaction.query(`update ${IDENTITY_TABLE} set writes = writes + 1`);
          await transaction.commit();
          last = { place: recorded.place, writes: recorded.writes + 1 };
          writeCount(witness, last.writes);
        },
      };
    },

    claim: (replaceSecrets) =>
      Transaction.run(pool, async (transaction) => {
        const recorded = await readRecorded(transaction);
        if (recorded.place !== null && !isOriginal(recorded)) {
          await replaceSecrets(transaction.kysely());
        }
        writeFileSync(`${witness}.partial`, textOf(recorded.writes), { mode: 0o600, flush: true });
        renameSync(`${witness}.partial`, witness);
        await transaction.query(`update ${IDENTITY_TABLE} set place = ?`, [placeNow()]);
        await transaction.commit();
      }),
  };
}

const readRecorded = async (transaction: Transaction) =>
  (await transaction.query<Recorded>(`select place, writes from ${IDENTITY_TABLE}`)).rows[0]!;

/** The device's number is left out, since it can change when the machine restarts. */
function fileIdOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.birthtimeNs}` : 'missing';
}

/** Always of one length, so that writing it over itself needs no room on the disk. */
const textOf = (count: number) => String(count).padStart(16, '0');

// The witness may belong to another user, such as root after a `prune`. A count that is missing or
// too low can only let a restore pass, and must not fail a write that is already on disk.

function readCount(witness: string): number {
  try {
    return Number(readFileSync(witness, 'utf8'));
  } catch {
    return 0;
  }
}

function writeCount(witness: string, count: number): void {
  try {
    writeFileSync(witness, textOf(count), { flag: 'r+' });
  } catch {
    // The next start makes a new one.
  }
}
