import type { Seat } from '../../models/seat';
import { isAnyOf } from '../bulk';
import type { Db, Row } from '../schema';
import { isId } from './sql';

const fromRow = (row: Row<'seats'>): Seat => ({
  id: row.id,
  tableId: row.table_id,
  name: row.name,
  role: row.role,
  tokenHash: row.token_hash,
  isRemoved: row.is_removed === 1,
});

/** An active seat is one that has not been removed. */
export class SeatRepository {
  constructor(private readonly db: Db) {}

  async findMany(ids: readonly string[]): Promise<Seat[]> {
    const rows = await this.db.selectFrom('seats').selectAll().where(isAnyOf('id', ids)).execute();
    return rows.map(fromRow);
  }

  async findActive(id: string): Promise<Seat | undefined> {
    return isId(id) ? (await this.#findActive('id', [id]))[0] : undefined;
  }

  findActiveAtTable(tableId: string): Promise<Seat[]> {
    return this.#findActive('table_id', [tableId]);
  }

  async findActiveByToken(tokenHashes: readonly string[]): Promise<Seat[]> {
    return tokenHashes.length === 0 ? [] : this.#findActive('token_hash', tokenHashes);
  }

  async #findActive(column: 'id' | 'table_id' | 'token_hash', values: readonly string[]) {
    const rows = await this.db
      .selectFrom('seats')
      .selectAll()
      .where(isAnyOf(column, values))
      .where('is_removed', '=', 0)
      .orderBy('position')
      .execute();
    return rows.map(fromRow);
  }

  async countActiveAtTable(tableId: string): Promise<number> {
    const { count } = await this.db
      .selectFrom('seats')
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .where('table_id', '=', tableId)
      .where('is_removed', '=', 0)
      .executeTakeFirstOrThrow();
    return count;
  }

  async insert({ id, tableId, name, role, tokenHash }: Seat): Promise<void> {
    await this.db
      .insertInto('seats')
      .values({ id, table_id: tableId, name, role, token_hash: tokenHash, is_removed: 0 })
      .execute();
    await this.#countChange(tableId);
  }

  async save({ id, tableId, tokenHash, isRemoved }: Seat): Promise<void> {
    await this.db
      .updateTable('seats')
      .set({ token_hash: tokenHash, is_removed: Number(isRemoved) })
      .where('id', '=', id)
      .execute();
    await this.#countChange(tableId);
  }

  /** Tells the table's subscriptions to check their tokens again. */
  async #countChange(tableId: string): Promise<void> {
    await this.db
      .updateTable('tables')
      .set((eb) => ({ seat_change_count: eb('seat_change_count', '+', 1) }))
      .where('id', '=', tableId)
      .execute();
  }
}
