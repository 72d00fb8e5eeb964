import { randomBytes } from 'node:crypto';
import { LIMITS } from '../../core/limits';
import { commitmentOf } from '../../core/random/derivation';
import type { PublishedSecret } from '../../models/proof';
import type { Table } from '../../models/table';
import { insertMany, isAnyOf, updateMany } from '../bulk';
import type { Db } from '../schema';
import { type ListQuery, readLists } from './lists';

/** The two secrets that a table rolls from. */
export interface Secrets extends Pick<Table, 'commitment' | 'hiddenCommitment'> {
  secret: string;
  hiddenSecret: string;
}

/** It never leaves the transaction that reads it. */
export interface TableWithSecrets extends Table, Secrets {
  /** Set while the secrets come from the key of this era, and have not been stored. */
  newEra?: string;
}

export const commitTo = (secret: string, hiddenSecret: string): Secrets => ({
  secret,
  hiddenSecret,
  commitment: commitmentOf(secret),
  hiddenCommitment: commitmentOf(hiddenSecret),
});

export const randomSecret = () => randomBytes(32).toString('hex');

const rowsOf = (tableId: string, secrets: Secrets) =>
  [
    { secret: secrets.secret, commitment: secrets.commitment, is_open: 1 },
    { secret: secrets.hiddenSecret, commitment: secrets.hiddenCommitment, is_open: null },
  ].map((row) => ({ ...row, table_id: tableId, is_revealed: 0 }));

export class SecretRepository {
  constructor(private readonly db: Db) {}

  insert(tableId: string, secrets: Secrets, kinds: 'both' | 'open' = 'both'): Promise<void> {
    const rows = rowsOf(tableId, secrets).filter((row) => kinds === 'both' || row.is_open);
    return insertMany(this.db, 'secrets', rows);
  }

  /**
   * Stores the secrets that came from the era's key, which the next era replaces. It publishes none
   * of the old ones, since the database that this one was copied from may still be rolling from them.
   */
  async saveFirstOfEra(tables: TableWithSecrets[]): Promise<void> {
    const renewed = tables.filter(({ newEra }) => newEra);
    const secrets = renewed.flatMap((table) => rowsOf(table.id, table));
    const changes = renewed.map(({ id, commitment, hiddenCommitment, newEra }) => ({
      id,
      commitment,
      hidden_commitment: hiddenCommitment,
      era: newEra,
    }));
    await Promise.all([
      insertMany(this.db, 'secrets', secrets),
      updateMany(this.db, 'tables', changes),
    ]);
  }

  findPublished(commitments: readonly string[]): Promise<PublishedSecret[]> {
    return this.db
      .selectFrom('secrets')
      .select(['commitment', 'secret'])
      .where('is_revealed', '=', 1)
      .where(isAnyOf('commitment', commitments))
      .execute();
  }

  /** A page for each table, in order of commitment. See `readLists`. */
  findPublishedAtTables(pages: [tableId: string, after: string][]): Promise<PublishedSecret[][]> {
    const query: ListQuery = {
      columns: 'commitment, secret',
      table: 'secrets',
      where: 'table_id = column1 and commitment > column2 and is_revealed = 1',
      orderBy: 'commitment',
      limit: LIMITS.secretsInPage,
    };
    return readLists(this.db, query, pages);
  }

  /** Every secret of these kinds that the table has had, but for those that it rolls from now. */
  async publishRetired(table: Table, kinds: 'both' | 'open'): Promise<void> {
    await this.db
      .updateTable('secrets')
      .set({ is_revealed: 1 })
      .where('table_id', '=', table.id)
      .where('is_revealed', '=', 0)
      .where('commitment', 'not in', [table.commitment, table.hiddenCommitment])
      .$if(kinds === 'open', (query) => query.where('is_open', '=', 1))
      .execute();
  }
}
