import { type Expression, sql } from 'kysely';
import type { Item } from '../../core/bag';
import type { BagRecord, FillRecord } from '../../models/records';
import { updateMany } from '../bulk';
import type { Row } from '../schema';
import { bytesOf, hiddenByOf, listColumns, listOf, OLDEST_FIRST } from './sql';
import { RollableRepository } from './thing.repository';

// The size of `counts_left` is left out, since it would tell something of a hidden draw.
const LIST_BYTES = bytesOf('items');

const MAX_FILLS_IN_PAGE = 100;
const FILL_BYTES_IN_PAGE = 300_000;

type StoredItem = [name: string, count: number, value: number];

const jsonOfItems = (items: readonly Item[]) =>
  JSON.stringify(items.map(({ name, count, value }): StoredItem => [name, count, value]));

const itemsOfJson = (json: string | null): Item[] =>
  listOf<StoredItem>(json)?.map(([name, count, value]) => ({ name, count, value })) ?? [];

const fillFromRow = (
  row: Pick<Row<'fills'>, 'hash' | 'bag_id' | 'number' | 'refills_when_empty'> & {
    items: string | null;
  },
): FillRecord => ({
  hash: row.hash,
  bagId: row.bag_id,
  number: row.number,
  refillsWhenEmpty: row.refills_when_empty === 1,
  items: itemsOfJson(row.items),
});

const stateColumnsOf = (bag: BagRecord, now: number) => ({
  id: bag.id,
  roll_count: bag.rollCount,
  fill_hash: bag.fill.hash,
  drawn: bag.drawn,
  remaining: bag.remaining,
  hidden_through: bag.hiddenThrough,
  is_covered: Number(bag.isCovered),
  counts_left: JSON.stringify(bag.left),
  used_at: now,
});

export class BagRepository extends RollableRepository<BagRecord> {
  protected readonly table = 'bags';

  protected async select(where: Expression<boolean>, maxListBytes: number): Promise<BagRecord[]> {
    const rows = await this.db
      .selectFrom('bags')
      .innerJoin('fills', 'fills.hash', 'bags.fill_hash')
      .select(['id', 'table_id', 'owner_id', 'name', 'roll_count', hiddenByOf('bags')])
      .select(['drawn', 'remaining', 'hidden_through', 'is_covered'])
      .select(['hash', 'bag_id', 'number', 'refills_when_empty'])
      .select(listColumns(['items', 'counts_left'], LIST_BYTES, maxListBytes))
      .where(where)
      .orderBy(OLDEST_FIRST)
      .execute();
    return rows.map((row) => ({
      id: row.id,
      tableId: row.table_id,
      ownerId: row.owner_id,
      name: row.name,
      rollCount: row.roll_count,
      hiddenBy: row.hidden_by,
      unreadBytes: row.unread_bytes,
      fill: fillFromRow(row),
      left: listOf<number>(row.counts_left) ?? [],
      drawn: row.drawn,
      remaining: row.remaining,
      hiddenThrough: row.hidden_through,
      isCovered: row.is_covered === 1,
    }));
  }

  async insert(bag: BagRecord, playerId: string | null, now: number): Promise<void> {
    await this.#insertFill(bag);
    await this.db
      .insertInto('bags')
      .values({
        ...stateColumnsOf(bag, now),
        table_id: bag.tableId,
        player_id: playerId,
        owner_id: bag.ownerId,
        name: bag.name,
      })
      .execute();
  }

  saveRolled(bags: BagRecord[], now: number): Promise<void> {
    const rows = bags.map((bag) => stateColumnsOf(bag, now));
    return updateMany(this.db, 'bags', rows);
  }

  async saveRefilled(bag: BagRecord, now: number): Promise<void> {
    // Only a table's log can be verified, so elsewhere nothing needs the earlier fill.
    if (bag.tableId === null) {
      await this.db.deleteFrom('fills').where('log_id', '=', bag.id).execute();
    }
    await this.#insertFill(bag);
    await this.saveRolled([bag], now);
  }

  async #insertFill({ id, tableId, fill }: BagRecord): Promise<void> {
    await this.db
      .insertInto('fills')
      .values({
        hash: fill.hash,
        log_id: tableId ?? id,
        bag_id: id,
        number: fill.number,
        refills_when_empty: Number(fill.refillsWhenEmpty),
        items: jsonOfItems(fill.items),
      })
      .execute();
  }

  /** A page of a table's fills, in order of hash. It is short where they are large. */
  async findFills(tableId: string, after: string): Promise<FillRecord[]> {
    const inOrder = this.db
      .selectFrom('fills')
      .where('log_id', '=', tableId)
      .where('hash', '>', after)
      .orderBy('hash');
    const sizes = await inOrder
      .select(['hash', sql.raw<number>(LIST_BYTES).as('bytes')])
      .limit(MAX_FILLS_IN_PAGE)
      .execute();
    let total = 0;
    const last = sizes.find(({ bytes }) => (total += bytes) > FILL_BYTES_IN_PAGE) ?? sizes.at(-1);
    if (!last) return [];
    const rows = await inOrder.selectAll().where('hash', '<=', last.hash).execute();
    return rows.map(fillFromRow);
  }
}
