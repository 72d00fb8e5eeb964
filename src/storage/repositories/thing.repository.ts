import type { Expression } from 'kysely';
import type { RollableRecord, ThingRecord } from '../../models/records';
import { isAnyOf } from '../bulk';
import type { Db, RollableTable, Row, ThingTable } from '../schema';
import { hiddenByOf, isId } from './sql';

/** Longer lists are left out unless they are asked for. See `unreadBytes` in models/records.ts. */
const SHORT_LIST_BYTES = 2_000;

/** As `maxListBytes`, it leaves no list out. */
export const ALL_LISTS = Infinity;

/** What the repositories of dice, rollers, factories and bags have in common. */
export abstract class ThingRepository<Thing extends ThingRecord> {
  protected abstract readonly table: ThingTable;

  constructor(protected readonly db: Db) {}

  /** Oldest first. */
  protected abstract select(where: Expression<boolean>, maxListBytes: number): Promise<Thing[]>;

  /** `playerId` is the player who made it, if one did. */
  abstract insert(thing: Thing, playerId: string | null, now: number): Promise<void>;

  async findOne(id: string, maxListBytes?: number): Promise<Thing | undefined> {
    return (await this.findMany([id], maxListBytes))[0];
  }

  async findMany(ids: readonly string[], maxListBytes = SHORT_LIST_BYTES): Promise<Thing[]> {
    const wanted = ids.filter(isId);
    return wanted.length === 0
      ? []
      : this.select(isAnyOf(`${this.table}.id`, wanted), maxListBytes);
  }

  findAtTable(tableId: string): Promise<Thing[]> {
    return this.select(isAnyOf(`${this.table}.table_id`, [tableId]), SHORT_LIST_BYTES);
  }

  /** How many a table has, by the player who made them. Those that hosts made are under null. */
  async countByPlayer(tableId: string): Promise<Map<string | null, number>> {
    const rows = await this.db
      .selectFrom(this.table)
      .select((eb) => ['player_id', eb.fn.countAll<number>().as('count')])
      .where('table_id', '=', tableId)
      .groupBy('player_id')
      .execute();
    return new Map(rows.map((row) => [row.player_id, row.count]));
  }

  /** Those outside any table that were last used before a time; with `onlyId`, that one if it was. */
  async findIdleIds(before: number, onlyId?: string): Promise<string[]> {
    const rows = await this.db
      .selectFrom(this.table)
      .select('id')
      .where('table_id', 'is', null)
      .where('used_at', '<', before)
      .$if(onlyId !== undefined, (query) => query.where('id', '=', onlyId!))
      .execute();
    return rows.map(({ id }) => id);
  }

  async markUsed(id: string, now: number): Promise<void> {
    await this.db.updateTable(this.table).set({ used_at: now }).where('id', '=', id).execute();
  }

  async delete(id: string): Promise<void> {
    await this.db.deleteFrom(this.table).where('id', '=', id).execute();
  }
}

const ROLLABLE_COLUMNS = ['id', 'table_id', 'owner_id', 'name', 'roll_count'] as const;

/** The columns that `rollableOfRow` needs, but for `unread_bytes`. */
export const rollableColumnsOf = (table: RollableTable) => [...ROLLABLE_COLUMNS, hiddenByOf(table)];

/** Add to it with Object.assign: on Node.js 20 a spread that new keys follow takes microseconds. */
export const rollableOfRow = (
  row: Pick<Row<RollableTable>, (typeof ROLLABLE_COLUMNS)[number]> & {
    hidden_by: string | null;
    unread_bytes: number;
  },
): RollableRecord => ({
  id: row.id,
  tableId: row.table_id,
  ownerId: row.owner_id,
  name: row.name,
  rollCount: row.roll_count,
  hiddenBy: row.hidden_by,
  unreadBytes: row.unread_bytes,
});

/** For the things that can be rolled and given away. */
export abstract class RollableRepository<
  Thing extends RollableRecord,
> extends ThingRepository<Thing> {
  protected abstract override readonly table: RollableTable;

  /** Stores what rolling has changed. It starts all of its statements before it awaits any. */
  abstract saveRolled(things: Thing[], now: number): Promise<unknown>;

  async saveOwner(id: string, ownerId: string): Promise<void> {
    await this.db.updateTable(this.table).set({ owner_id: ownerId }).where('id', '=', id).execute();
  }
}
