import { type RawBuilder, sql } from 'kysely';
import type { RollRecord, WholeRollRecord } from '../../models/records';
import { insertMany, isAnyOf, rowsWith } from '../bulk';
import type { Db, Row } from '../schema';
import { type ListQuery, readLists } from './lists';
import { type Log, LOG_COLUMNS } from './log.repository';
import {
  isWhole,
  type KeyedRoll,
  rollColumns,
  rollFromRow,
  type RollKey,
  type RollRow,
  rowOfRoll,
} from './roll-rows';
import { OLDEST_FIRST } from './sql';

/** A roll of about thirty dice. Larger ones come without their content, unless read whole. */
const SMALL_ROLL_SIZE = 16_000;

/** One roll, by its number in the log of a table, or of a die or roller. */
export type RollAddress = readonly [logId: string, number: number];

/** How many rolls a log has, and the numbers of its first and last. */
export interface LogExtent {
  count: number;
  first: number;
  last: number;
}

/** The rolls of a log whose numbers lie between two. */
export type Range = readonly [logId: string, first: number, last: number];

export class RollRepository {
  constructor(private readonly db: Db) {}

  /** The rolls in each range, in order. Only the small ones have their content. See `readLists`. */
  findRanges(kind: Log['kind'], ranges: Range[], isBrief = false): Promise<RollRecord[][]> {
    const { owner, number } = LOG_COLUMNS[kind];
    const where = `${owner} = column1 and ${number} between column2 and column3`;
    return this.#readLists({ where, orderBy: number }, ranges, isBrief);
  }

  /** As `findRanges`, for seats: as many as `limit` from one end of a range of their table's log. */
  findOfSeats(ranges: Range[], limit: number, isFromEnd: boolean): Promise<RollRecord[][]> {
    const where = 'seat_id = column1 and sequence between column2 and column3';
    return this.#readLists({ where, orderBy: 'sequence', limit, isFromEnd }, ranges);
  }

  async #readLists(match: Omit<ListQuery, 'columns' | 'table'>, ranges: Range[], isBrief = false) {
    const query = {
      columns: rollColumns(SMALL_ROLL_SIZE, isBrief),
      table: 'rolls' as const,
      ...match,
    };
    return (await readLists<RollRow>(this.db, query, ranges)).map((rows) => rows.map(rollFromRow));
  }

  /** How many rolls each seat has, and the sequences of its first and last, all as of one moment. */
  async findExtentsOfSeats(seatIds: string[]): Promise<LogExtent[]> {
    const { rows } = await sql<LogExtent & { id: string }>`select id, roll_count as count,
      coalesce((select min(sequence) from rolls where seat_id = seats.id), 1) as first,
      coalesce((select max(sequence) from rolls where seat_id = seats.id), 0) as last
      from seats where ${isAnyOf('id', seatIds)}`.execute(this.db);
    const byId = new Map(rows.map((row) => [row.id, row]));
    return seatIds.map((id) => byId.get(id) ?? { count: 0, first: 1, last: 0 });
  }

  /** Only the small ones have their content. */
  findMany(kind: Log['kind'], addresses: readonly RollAddress[]): Promise<RollRecord[]> {
    return this.#findAt(kind, addresses, SMALL_ROLL_SIZE);
  }

  async findWhole(kind: Log['kind'], addresses: readonly RollAddress[]) {
    return (await this.#findAt(kind, addresses, Infinity)).filter(isWhole);
  }

  async #findAt(kind: Log['kind'], addresses: readonly RollAddress[], maxSize: number) {
    if (addresses.length === 0) return [];
    const { owner, number } = LOG_COLUMNS[kind];
    return this.#read(sql`select ${sql.raw(rollColumns(maxSize))}
      from ${rowsWith('rolls', [owner, number], addresses)}`);
  }

  /** The rolls of these groups, each group's in the order rolled. */
  async findGroups(groupIds: string[]): Promise<WholeRollRecord[]> {
    if (groupIds.length === 0) return [];
    const rolls = await this.#read(sql`select ${sql.raw(rollColumns())} from rolls
      where ${isAnyOf('group_id', groupIds)} order by ${OLDEST_FIRST}`);
    return rolls.filter(isWhole);
  }

  async #read(query: RawBuilder<unknown>): Promise<RollRecord[]> {
    const { rows } = await query.$castTo<RollRow>().execute(this.db);
    return rows.map(rollFromRow);
  }

  /** Of a group, it gives the first roll. */
  async findByKeys(keys: Pick<RollKey, 'scope' | 'key'>[]): Promise<KeyedRoll[]> {
    if (keys.length === 0) return [];
    const wanted = keys.map(({ scope, key }) => [scope, key]);
    const { rows } = await sql<
      RollRow & Pick<Row<'rolls'>, 'key_scope' | 'fingerprint' | 'expires_at'>
    >`select ${sql.raw(rollColumns())}, key_scope, fingerprint, expires_at
      from ${rowsWith('rolls', ['key_scope', 'idempotency_key'], wanted)}`.execute(this.db);
    return rows.flatMap((row) => {
      const roll = rollFromRow(row);
      const key = {
        scope: row.key_scope!,
        key: row.idempotency_key!,
        fingerprint: row.fingerprint!,
        expiresAt: row.expires_at,
      };
      return isWhole(roll) ? [{ roll, key }] : [];
    });
  }

  /** Which of these rolls at tables have been rerolled. */
  async findRerolled(addresses: readonly RollAddress[]): Promise<RollAddress[]> {
    if (addresses.length === 0) return [];
    const { rows } = await sql<{ table_id: string; reroll_of: number }>`select table_id, reroll_of
      from ${rowsWith('rolls', ['table_id', 'reroll_of'], addresses)}`.execute(this.db);
    return rows.map((row) => [row.table_id, row.reroll_of]);
  }

  async insert(rolls: { roll: WholeRollRecord; key?: RollKey }[]): Promise<void> {
    const rows = rolls.map(({ roll, key }) => rowOfRoll(roll, key));
    await insertMany(this.db, 'rolls', rows);
  }

  async deleteByKeys(keys: RollKey[]): Promise<void> {
    await this.db
      .deleteFrom('rolls')
      .where((eb) =>
        eb.or(keys.map(({ scope, key }) => eb.and({ key_scope: scope, idempotency_key: key }))),
      )
      .execute();
  }

  /** Opens a roll at a table, or its whole group. */
  async markRevealed({ tableId, sequence, groupId }: RollRecord): Promise<void> {
    await this.db
      .updateTable('rolls')
      .set({ is_revealed: 1 })
      .where((eb) => eb.and(groupId ? { group_id: groupId } : { table_id: tableId, sequence }))
      .execute();
  }
}
