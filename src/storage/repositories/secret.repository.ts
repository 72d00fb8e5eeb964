import { randomBytes } from 'node:crypto';
import { commitmentOf } from '../../core/random/derivation';
import type { PublishedSecret } from '../../models/proof';
import type { Table } from '../../models/table';
import { insertMany, isAnyOf, updateMany } from '../bulk';
import type { Db } from '../schema';

const TABLES_PER_STEP = 1_000;

export interface Secret {
  commitment: string;
  secret: string;
}

export function newSecret(): Secret {
  const secret = randomBytes(32).toString('hex');
  return { secret, commitment: commitmentOf(secret) };
}

const rowsOf = (tableId: string, secrets: Secret[]) =>
  secrets.map((secret) => ({ ...secret, table_id: tableId, is_revealed: 0 }));

export class SecretRepository {
  constructor(private readonly db: Db) {}

  insert(tableId: string, secrets: Secret[]): Promise<void> {
    return insertMany(this.db, 'secrets', rowsOf(tableId, secrets));
  }

  /**
   * Gives these tables two new secrets each, and counts those that exist. It publishes none of the
   * old ones, since the database that this one was copied from may still be rolling from them.
   */
  async replace(tableIds: readonly string[]): Promise<number> {
    const tables = await this.db
      .selectFrom('tables')
      .select(['id', 'commitment', 'change_count'])
      .where(isAnyOf('id', tableIds))
      .execute();
    const oldCommitments = tables.map(({ commitment }) => commitment);
    await this.db
      .updateTable('secrets')
      .set({ awaits_reveal: 1 })
      .where(isAnyOf('commitment', oldCommitments))
      .execute();

    const renewed = tables.map((table) => ({ ...table, open: newSecret(), hidden: newSecret() }));
    const secrets = renewed.flatMap(({ id, open, hidden }) => rowsOf(id, [open, hidden]));
    await insertMany(this.db, 'secrets', secrets);
    const changes = renewed.map(({ id, open, hidden, change_count }) => ({
      id,
      commitment: open.commitment,
      hidden_commitment: hidden.commitment,
      change_count: change_count + 1,
    }));
    await updateMany(this.db, 'tables', changes);
    return tables.length;
  }

  async replaceAll(): Promise<number> {
    const tables = await this.db.selectFrom('tables').select('id').execute();
    for (let first = 0; first < tables.length; first += TABLES_PER_STEP) {
      await this.replace(tables.slice(first, first + TABLES_PER_STEP).map(({ id }) => id));
    }
    return tables.length;
  }

  findPublished(commitments: readonly string[]): Promise<PublishedSecret[]> {
    return this.#published().where(isAnyOf('commitment', commitments)).execute();
  }

  findPublishedAtTable(tableId: string, after: string, limit: number): Promise<PublishedSecret[]> {
    return this.#published()
      .where('table_id', '=', tableId)
      .where('commitment', '>', after)
      .orderBy('commitment')
      .limit(limit)
      .execute();
  }

  #published() {
    return this.db
      .selectFrom('secrets')
      .select(['commitment', 'secret'])
      .where('is_revealed', '=', 1);
  }

  /** The secret that the table's open rolls came from until now, and any that restores replaced. */
  async publishOpen({ id, commitment }: Table): Promise<void> {
    await this.db
      .updateTable('secrets')
      .set({ is_revealed: 1 })
      .where('table_id', '=', id)
      .where('is_revealed', '=', 0)
      .where((eb) => eb('commitment', '=', commitment).or('awaits_reveal', '=', 1))
      .execute();
  }

  /** Every secret that the table has had, but for the two that it rolls from now. */
  async publishAllRetired({ id, commitment, hiddenCommitment }: Table): Promise<void> {
    await this.db
      .updateTable('secrets')
      .set({ is_revealed: 1 })
      .where('table_id', '=', id)
      .where('is_revealed', '=', 0)
      .where('commitment', 'not in', [commitment, hiddenCommitment])
      .execute();
  }
}
