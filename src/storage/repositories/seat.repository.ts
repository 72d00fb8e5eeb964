import { sql } from 'kysely';
import type { Seat } from '../../models/seat';
import { findRows, isAnyOf, updateMany } from '../bulk';
import type { Db, Row } from '../schema';
import { type Keys, readLists } from './lists';
import { isId } from './sql';

const fromRow = (row: Row<'seats'>): Seat => ({
  id: row.id,
  tableId: row.table_id,
  name: row.name,
  role: row.role,
  externalId: row.external_id,
  tokenHash: row.own_token_hash,
  isRemoved: row.is_removed === 1,
  isUnclaimed: row.is_unclaimed === 1,
  rollCount: row.roll_count,
});

const rowOf = (seat: Seat) => ({
  name: seat.name,
  role: seat.role,
  external_id: seat.externalId,
  own_token_hash: seat.tokenHash,
  is_removed: Number(seat.isRemoved),
  is_unclaimed: Number(seat.isUnclaimed),
});

/** An active seat is one that has not been removed. */
export class SeatRepository {
  constructor(private readonly db: Db) {}

  async findMany(ids: readonly string[]): Promise<Seat[]> {
    return (await findRows(this.db, 'seats', 'id', ids.filter(isId))).map(fromRow);
  }

  async findActive(id: string): Promise<Seat | undefined> {
    return (await this.findMany([id])).find(({ isRemoved }) => !isRemoved);
  }

  /** One statement, since a token can move from the extra ones to be its seat's own. */
  async findActiveByTokens(hashes: readonly string[]): Promise<{ hash: string; seat: Seat }[]> {
    const { rows } = await sql<Row<'seats'> & { hash: string }>`
      select seats.*, own_token_hash as hash from seats
        where ${isAnyOf('own_token_hash', hashes)} and is_removed = 0
      union all select seats.*, token_hash from extra_tokens cross join seats
        where ${isAnyOf('token_hash', hashes)} and seats.id = seat_id`.execute(this.db);
    return rows.map((row) => {
      // Any token of an unclaimed seat may become its only one, so each stands for itself.
      if (row.is_unclaimed) row.own_token_hash = row.hash;
      return { hash: row.hash, seat: fromRow(row) };
    });
  }

  /** Oldest first. See `readLists`. */
  findActiveAtTables(tableIds: string[]): Promise<Seat[][]> {
    return this.#readLists('is_removed = 0', 'position', tableIds);
  }

  /** A list of one seat, or of none, for each. */
  findByExternalIds(keys: [tableId: string, externalId: string][]): Promise<Seat[][]> {
    return this.#readLists('external_id = column2 and is_removed = 0', 'position', keys);
  }

  /** They have the seats that are skipped too, so that the rule does not lapse when all are. */
  findTurnOrders(tableIds: string[]): Promise<Seat[][]> {
    return this.#readLists('turn_position is not null', 'turn_position', tableIds);
  }

  async #readLists(condition: string, orderBy: string, keys: Keys): Promise<Seat[][]> {
    const where = `table_id = column1 and ${condition}`;
    const query = { columns: 'seats.*', table: 'seats' as const, where, orderBy };
    return (await readLists<Row<'seats'>>(this.db, query, keys)).map((rows) => rows.map(fromRow));
  }

  async countActiveAtTable(tableId: string): Promise<number> {
    const { rows } = await sql<{ count: number }>`select count(*) as count from seats
      where table_id = ${tableId} and is_removed = 0`.execute(this.db);
    return rows[0]!.count;
  }

  async insert(seat: Seat): Promise<void> {
    const row = { id: seat.id, table_id: seat.tableId, ...rowOf(seat) };
    await this.db.insertInto('seats').values(row).execute();
    await this.#countChange(seat.tableId);
  }

  async save(seat: Seat): Promise<void> {
    await this.db.updateTable('seats').set(rowOf(seat)).where('id', '=', seat.id).execute();
    await this.#countChange(seat.tableId);
  }

  /** A second token that works as the seat's own does, and ends with it. */
  async insertExtraToken(seatId: string, tokenHash: string): Promise<void> {
    const row = { seat_id: seatId, token_hash: tokenHash };
    await this.db.insertInto('extra_tokens').values(row).execute();
  }

  /** Stores the seat, and ends every token of it but `tokenHash`. */
  async saveWithOneToken(seat: Seat): Promise<void> {
    await this.save({ ...seat, isUnclaimed: false });
    await this.db.deleteFrom('extra_tokens').where('seat_id', '=', seat.id).execute();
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

  /** Tells subscriptions and caches to read the table's seats again. */
  async #countChange(tableId: string): Promise<void> {
    await sql`update tables set seat_change_count = seat_change_count + 1
      where id = ${tableId}`.execute(this.db);
  }
}
