import { type RawBuilder, sql } from 'kysely';
import type { RollRecord, WholeRollRecord } from '../../models/records';
import { insertMany, isAnyOf, rowsWith } from '../bulk';
import type { Db, Row } from '../schema';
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

/** Up to `size` rolls whose numbers lie in a range, taken from its start or from its end. */
export interface Slice {
  lowest: number;
  highest: number;
  size: number;
  isFromEnd: boolean;
}

export class RollRepository {
  constructor(private readonly db: Db) {}

  /** The rolls of a log from `first` to `last`, in order. Only the small ones have their content. */
  async findRange(log: Log, first: number, last: number): Promise<RollRecord[]> {
    if (first > last) return [];
    const { owner, number } = LOG_COLUMNS[log.kind];
    return this.#read(sql`select ${rollColumns(SMALL_ROLL_SIZE)} from rolls
      where ${sql.raw(owner)} = ${log.id} and ${sql.raw(number)} between ${first} and ${last}
      order by ${sql.raw(number)}`);
  }

  /** How many rolls a seat has, and the sequences of its first and last, all as of one moment. */
  async findExtentOfSeat(seatId: string): Promise<LogExtent> {
    const { rows } = await sql<LogExtent>`select roll_count as count,
      coalesce((select min(sequence) from rolls where seat_id = ${seatId}), 1) as first,
      coalesce((select max(sequence) from rolls where seat_id = ${seatId}), 0) as last
      from seats where id = ${seatId}`.execute(this.db);
    return rows[0] ?? { count: 0, first: 1, last: 0 };
  }

  /** Some of a seat's rolls in a range of its table's log, in order. Otherwise as `findRange`. */
  async findOfSeat(seatId: string, { lowest, highest, size, isFromEnd }: Slice) {
    const rolls = await this.#read(sql`select ${rollColumns(SMALL_ROLL_SIZE)} from rolls
      where seat_id = ${seatId} and sequence between ${lowest} and ${highest}
      order by sequence ${sql.raw(isFromEnd ? 'desc' : 'asc')} limit ${size}`);
    return isFromEnd ? rolls.reverse() : rolls;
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
    return this.#read(sql`select ${rollColumns(maxSize)}
      from ${rowsWith('rolls', [owner, number], addresses)}`);
  }

  /** The rolls of these groups, each group's in the order rolled. */
  async findGroups(groupIds: string[]): Promise<WholeRollRecord[]> {
    if (groupIds.length === 0) return [];
    const rolls = await this.#read(sql`select ${rollColumns()} from rolls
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
    >`select ${rollColumns()}, key_scope, fingerprint, expires_at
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
    if (keys.length === 0) return;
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
