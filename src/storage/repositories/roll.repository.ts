import { sql } from 'kysely';
import type { RollRecord, WholeRollRecord } from '../../models/records';
import { insertMany, isAnyOf, rowsWhere, type Wanted } from '../bulk';
import type { Db } from '../schema';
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

type KeyedRow = RollRow & Omit<RollKey, 'key'> & { idempotency_key: string };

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
    const columns = rollColumns(SMALL_ROLL_SIZE, isBrief);
    const query: ListQuery = { columns, table: 'rolls', ...match };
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
  async findMany(kind: Log['kind'], addresses: readonly RollAddress[], maxSize = SMALL_ROLL_SIZE) {
    const { owner, number } = LOG_COLUMNS[kind];
    const where = `${owner} = column1 and ${number} = column2`;
    return (await this.#select<RollRow>(rollColumns(maxSize), where, addresses)).map(rollFromRow);
  }

  async findWhole(kind: Log['kind'], addresses: readonly RollAddress[]) {
    return (await this.findMany(kind, addresses, Infinity)).filter(isWhole);
  }

  async #select<Row>(columns: string, where: string, keys: Wanted): Promise<Row[]> {
    if (keys.length === 0) return [];
    const rolls = rowsWhere('rolls', { where }, keys);
    return (await sql<Row>`select ${sql.raw(columns)} from ${rolls}`.execute(this.db)).rows;
  }

  /** The rolls of these groups, each group's in the order rolled. */
  async findGroups(groupIds: string[]): Promise<WholeRollRecord[]> {
    if (groupIds.length === 0) return [];
    const { rows } = await sql<RollRow>`select ${sql.raw(rollColumns())} from rolls
      where ${isAnyOf('group_id', groupIds)} order by ${OLDEST_FIRST}`.execute(this.db);
    return rows.map(rollFromRow).filter(isWhole);
  }

  /** Of a group, it gives the first roll. */
  async findByKeys(keys: Pick<RollKey, 'scope' | 'key'>[]): Promise<KeyedRoll[]> {
    const pairs = keys.map(({ scope, key }) => [scope, key]);
    const columns = `${rollColumns()}, key_scope as scope, fingerprint, expires_at as "expiresAt"`;
    const where = 'key_scope = column1 and idempotency_key = column2';
    return (await this.#select<KeyedRow>(columns, where, pairs)).map((row) => {
      const { scope, idempotency_key: key, fingerprint, expiresAt } = row;
      const roll = rollFromRow(row) as WholeRollRecord;
      return { roll, key: { scope, key, fingerprint, expiresAt } };
    });
  }

  /** Which of these rolls at tables have been rerolled. */
  async findRerolled(addresses: readonly RollAddress[]): Promise<RollAddress[]> {
    type Reroll = { table_id: string; reroll_of: number };
    const where = 'table_id = column1 and reroll_of = column2';
    const rows = await this.#select<Reroll>('table_id, reroll_of', where, addresses);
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
