import type { Db, ThingTable } from '../schema';

/** For tables and things, which remember when they were last used. */
export class PrunableRepository {
  constructor(
    protected readonly db: Db,
    private readonly table: 'tables' | ThingTable,
  ) {}

  /** Those last used before a time; with `onlyId`, that one if it was. A table's things go with it. */
  async findIdleIds(before: number, onlyId?: string): Promise<string[]> {
    let query = this.db.selectFrom(this.table).select('id').where('used_at', '<', before);
    if (this.table !== 'tables') query = query.where('table_id', 'is', null);
    if (onlyId !== undefined) query = query.where('id', '=', onlyId);
    return (await query.execute()).map(({ id }) => id);
  }

  /** The database deletes the seats, secrets and things of a table with it. */
  async delete(id: string): Promise<void> {
    await this.db.deleteFrom(this.table).where('id', '=', id).execute();
  }
}
