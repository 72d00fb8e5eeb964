import type { Expression } from 'kysely';
import type { Seat } from '../../models/seat';
import { isAnyOf, updateMany } from '../bulk';
import type { Db, Row } from '../schema';
import { isId, OLDEST_FIRST } from './sql';

const fromRow = (row: Row<'seats'>): Seat => ({
  id: row.id,
  tableId: row.table_id,
  name: row.name,
  role: row.role,
  externalId: row.external_id,
  tokenHash: row.first_token_hash,
  isRemoved: row.is_removed === 1,
  rollCount: row.roll_count,
});

/** An active seat is one that has not been removed. */
export class SeatRepository {
  constructor(private readonly db: Db) {}

  async findMany(ids: readonly string[]): Promise<Seat[]> {
    const wanted = ids.filter(isId);
    if (wanted.length === 0) return [];
    const rows = await this.db
      .selectFrom('seats')
      .selectAll()
      .where(isAnyOf('id', wanted))
      .execute();
    return rows.map(fromRow);
  }

  async findActive(id: string): Promise<Seat | undefined> {
    return (await this.findMany([id])).find(({ isRemoved }) => !isRemoved);
  }

  /** Oldest first. */
  findActiveAtTable(tableId: string): Promise<Seat[]> {
    return this.#findActive(isAnyOf('table_id', [tableId]));
  }

  findActiveByToken(tokenHashes: readonly string[]): Promise<Seat[]> {
    return this.#findActive(isAnyOf('first_token_hash', tokenHashes));
  }

  /** One statement, so that it cannot pair an extra token with the token that has replaced it. */
  async findByExtraToken(tokenHashes: readonly string[]) {
    const rows = await this.db
      .selectFrom('extra_tokens')
      .innerJoin('seats', 'seats.id', 'extra_tokens.seat_id')
      .selectAll('seats')
      .select('extra_tokens.token_hash as extra_token_hash')
      .where(isAnyOf('extra_tokens.token_hash', tokenHashes))
      .execute();
    return rows.map((row) => ({ extraTokenHash: row.extra_token_hash, seat: fromRow(row) }));
  }

  async findActiveByExternalId(tableId: string, externalId: string): Promise<Seat | undefined> {
    const row = await this.db
      .selectFrom('seats')
      .selectAll()
      .where('external_id', '=', externalId)
      .where('table_id', '=', tableId)
      .where((eb) => eb('is_removed', '=', eb.lit(0)))
      .executeTakeFirst();
    return row && fromRow(row);
  }

  /** It has the removed seats too, so that the rule does not lapse when they all have gone. */
  async findTurnOrder(tableId: string): Promise<Seat[]> {
    const rows = await this.db
      .selectFrom('seats')
      .selectAll()
      .where('table_id', '=', tableId)
      .where('turn_position', 'is not', null)
      .orderBy('turn_position')
      .execute();
    return rows.map(fromRow);
  }

  async #findActive(where: Expression<boolean>): Promise<Seat[]> {
    const rows = await this.db
      .selectFrom('seats')
      .selectAll()
      .where(where)
      .where('is_removed', '=', 0)
      .orderBy(OLDEST_FIRST)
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

  async insert({ id, tableId, name, role, externalId, tokenHash }: Seat): Promise<void> {
    await this.db
      .insertInto('seats')
      .values({
        id,
        table_id: tableId,
        name,
        role,
        external_id: externalId,
        first_token_hash: tokenHash,
        is_removed: 0,
      })
      .execute();
    await this.#countChange(tableId);
  }

  /** A second token that works as the seat's own does, and ends with it. */
  async insertExtraToken(seatId: string, tokenHash: string): Promise<void> {
    const row = { seat_id: seatId, token_hash: tokenHash };
    await this.db.insertInto('extra_tokens').values(row).execute();
  }

  /** Stores a new token or a removal, either of which ends the tokens that the seat had. */
  async endTokens({ id, tableId, tokenHash, isRemoved }: Seat): Promise<void> {
    await this.db
      .updateTable('seats')
      .set({ first_token_hash: tokenHash, is_removed: Number(isRemoved) })
      .where('id', '=', id)
      .execute();
    await this.db.deleteFrom('extra_tokens').where('seat_id', '=', id).execute();
    await this.#countChange(tableId);
  }

  async saveTurnOrder(tableId: string, seatIds: readonly string[]): Promise<void> {
    await this.db
      .updateTable('seats')
      .set({ turn_position: null })
      .where('table_id', '=', tableId)
      .where('turn_position', 'is not', null)
      .execute();
    const rows = seatIds.map((id, position) => ({ id, turn_position: position }));
    await updateMany(this.db, 'seats', rows);
  }

  saveRolled(seats: Seat[]): Promise<void> {
    const rows = seats.map(({ id, rollCount }) => ({ id, roll_count: rollCount }));
    return updateMany(this.db, 'seats', rows);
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
