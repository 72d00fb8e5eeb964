import { sql } from 'kysely';
import type { ThingRecord } from '../../models/records';
import { insertMany, isAnyOf, updateMany } from '../bulk';
import type { Db } from '../schema';
import type { ThingDescriptor } from '../things';
import { readLists } from './lists';
import { PrunableRepository } from './prunable.repository';
import { bytesOf, columnOf, columnsOf, IS_HIDDEN, isId } from './sql';

/** Longer lists are left out unless they are asked for. See `unreadBytes` in models/records.ts. */
const SHORT_LIST_BYTES = 2_000;

/** As `maxListBytes`, it leaves no list out. */
export const ALL_LISTS = Infinity;

type Field<Thing> = keyof Thing & string;

/** Reads and writes the things of one kind, as its descriptor says. */
export class ThingRepository<Thing extends ThingRecord> extends PrunableRepository {
  /** For a kind that keeps some of its fields in another table. */
  protected readonly join: string = '';

  constructor(
    db: Db,
    private readonly kind: ThingDescriptor<Thing>,
  ) {
    super(db, kind.table);
  }

  get #fields(): Field<Thing>[] {
    const { fields, changedByRoll } = this.kind;
    const shared = changedByRoll ? ['ownerId', 'name', 'rollCount'] : [];
    return ['id', 'tableId', ...shared, ...fields] as Field<Thing>[];
  }

  /** Each column is named as its field is. Lists are null if they come to more than `maxListBytes`. */
  protected columns(maxListBytes: number): string {
    const { table, lists, listBytes, changedByRoll } = this.kind;
    const bytes = listBytes ?? [0, ...lists.map((list) => bytesOf(columnOf(list)))].join(' + ');
    const areRead = maxListBytes === ALL_LISTS ? 'true' : `${bytes} <= ${maxListBytes}`;
    const columns = [
      ...this.#fields.map((field) => `${columnOf(field)} as "${field}"`),
      ...lists.map((list) => `case when ${areRead} then ${columnOf(list)} end as "${list}"`),
      `case when ${areRead} then 0 else ${bytes} end as "unreadBytes"`,
    ];
    if (changedByRoll) {
      columns.push(`case when ${table}.table_id is not null then (select seat_id from rolls
        where source_id = ${table}.id and source_sequence = ${table}.roll_count and ${IS_HIDDEN})
        end as "hiddenBy"`);
    }
    return columns.join();
  }

  protected recordOf(row: Record<string, unknown>, _maxListBytes: number): Thing {
    for (const list of this.kind.lists) row[list] &&= JSON.parse(row[list] as string);
    return row as Thing;
  }

  protected rowOf(thing: Thing, fields: Field<Thing>[], now: number) {
    return Object.assign(columnsOf(thing, fields), { id: thing.id, used_at: now });
  }

  async findOne(id: string, maxListBytes?: number): Promise<Thing | undefined> {
    return (await this.findMany([id], maxListBytes))[0];
  }

  async findMany(ids: readonly string[], maxListBytes = SHORT_LIST_BYTES): Promise<Thing[]> {
    const wanted = ids.filter(isId);
    if (wanted.length === 0) return [];
    const { table } = this.kind;
    const select = sql.raw(`select ${this.columns(maxListBytes)} from ${table} ${this.join}`);
    const query = sql<Record<string, unknown>>`${select} where ${isAnyOf(`${table}.id`, wanted)}`;
    return (await query.execute(this.db)).rows.map((row) => this.recordOf(row, maxListBytes));
  }

  /** Oldest first. See `readLists`. */
  async findAtTables(tableIds: string[]): Promise<Thing[][]> {
    const query = {
      columns: `${this.columns(SHORT_LIST_BYTES)}, position`,
      table: this.kind.table,
      join: this.join,
      where: 'table_id = column1',
      orderBy: 'position',
    };
    const lists = await readLists<Record<string, unknown>>(this.db, query, tableIds);
    return lists.map((rows) => rows.map((row) => this.recordOf(row, SHORT_LIST_BYTES)));
  }

  /** `playerId` is the player who made it, if one did. */
  insert(thing: Thing, playerId: string | null, now: number): Promise<void> {
    const row = this.rowOf(thing, [...this.#fields, ...this.kind.lists], now);
    return insertMany(this.db, this.kind.table, [{ ...row, player_id: playerId }]);
  }

  /** Stores these fields, and that the things have been used. */
  save(things: Thing[], fields: Field<Thing>[], now: number): Promise<void> {
    const rows = things.map((thing) => this.rowOf(thing, fields, now));
    return updateMany(this.db, this.kind.table, rows);
  }

  /** Stores what rolling has changed. It starts all of its statements before it awaits any. */
  saveRolled(things: Thing[], now: number): Promise<unknown> {
    return this.save(things, ['rollCount' as Field<Thing>, ...this.kind.changedByRoll!], now);
  }

  /** How many a table has, by the player who made them. Those that hosts made are under null. */
  async countByPlayer(tableId: string): Promise<Map<string | null, number>> {
    const rows = await this.db
      .selectFrom(this.kind.table)
      .select((eb) => ['player_id', eb.fn.countAll<number>().as('count')])
      .where('table_id', '=', tableId)
      .groupBy('player_id')
      .execute();
    return new Map(rows.map((row) => [row.player_id, row.count]));
  }
}
