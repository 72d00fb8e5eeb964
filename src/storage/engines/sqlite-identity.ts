// A backup that is copied over a database takes on its inode and birth time. So a small file beside
// the database, the witness, counts its writes, and the database must never be behind that count.
// The witness is made anew from time to time, which shows when an old one has been copied back too.
import { readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { type Identity, IDENTITY_TABLE, Restored } from './engine';
import type { Pool } from './pool';
import { Transaction } from './transaction';

const RENEW_MS = 60_000;

type SqliteIdentity = Identity & { close(): Promise<void> };

interface Recorded {
  place: string | null;
  writes: number;
}

/** A database in memory has no backups. */
export const IDENTITY_IN_MEMORY: SqliteIdentity = {
  check: (transaction) => Promise.resolve(transaction),
  claim: () => Promise.resolve(),
  close: () => Promise.resolve(),
};

export function identityOfFile(path: string, pool: Pool): SqliteIdentity {
  const database = realpathSync(path);
  const witness = `${database}-witness`;
  const placeNow = () => `${fileIdOf(database)} ${fileIdOf(witness)}`;
  let last: Recorded | undefined;
  let renewedAt = 0;

  function isOriginal({ place, writes }: Recorded): boolean {
    // Unless another process has written, this one has nothing to look up.
    if (place === last?.place && writes === last.writes) return true;
    return place === placeNow() && writes >= readCount(witness);
  }

  /** Returns the place that the database has with its new witness. */
  async function renewWitness(transaction: Transaction, writes: number): Promise<string> {
    renewedAt = Date.now();
    writeFileSync(`${witness}.partial`, textOf(writes), { mode: 0o600, flush: true });
    renameSync(`${witness}.partial`, witness);
    const place = placeNow();
    await transaction.query(`update ${IDENTITY_TABLE} set place = ?`, [place]);
    return place;
  }

  return {
    async check(transaction) {
      const recorded = await readRecorded(transaction);
      if (!isOriginal(recorded)) throw new Restored();
      return {
        async commit() {
          if (!transaction.hasWritten) return transaction.commit();
          let { place } = recorded;
          if (Date.now() - renewedAt > RENEW_MS) {
            // On a full disk the old witness will do.
            place = await renewWitness(transaction, recorded.writes).catch(() => place);
          }
          await transaction.query(`update ${IDENTITY_TABLE} set writes = writes + 1`);
          await transaction.commit();
          last = { place, writes: recorded.writes + 1 };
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
        await renewWitness(transaction, recorded.writes);
        await transaction.commit();
      }),

    // If this fails, the old witness stays, or at worst the next start replaces the secrets.
    close: () =>
      Transaction.run(pool, async (transaction) => {
        const recorded = await readRecorded(transaction);
        if (isOriginal(recorded)) await renewWitness(transaction, recorded.writes);
        await transaction.commit();
      }).catch(() => {}),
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
