import { type Expression, sql } from 'kysely';
import type { BagRecord, FillRecord } from '../../models/records';
import { updateMany } from '../bulk';
import type { Row } from '../schema';
import {
  itemsOfJson,
  jsonOfItems,
  snapshotOfRow,
  snapshotToStore,
  withChanges,
} from './bag-snapshots';
import { bytesOf, listColumns, OLDEST_FIRST } from './sql';
import {
  ALL_LISTS,
  rollableColumnsOf,
  rollableOfRow,
  RollableRepository,
} from './thing.repository';

// The size of the counts is left out, since it would tell something of a hidden draw.
const LIST_BYTES = bytesOf('items');

const BYTES_PER_COUNT = 8;
const MAX_FILLS_IN_PAGE = 100;
const FILL_BYTES_IN_PAGE = 300_000;

const fillOf = (
  row: Omit<Row<'fills'>, 'log_id' | 'items' | 'kept_out'>,
  items: FillRecord['items'],
): FillRecord => ({
  hash: row.hash,
  bagId: row.bag_id,
  number: row.number,
  refillsWhenEmpty: row.refills_when_empty === 1,
  items,
});

/** The columns of `bags` that draws change, and the row of `bag_counts` if that changes too. */
function rowsOf(bag: BagRecord, now: number) {
  const { snapshot, changes } = snapshotToStore(bag.snapshot, bag.fill.items, bag.left);
  const state = {
    id: bag.id,
    roll_count: bag.rollCount,
    drawn: bag.drawn,
    remaining: bag.remaining,
    hidden_through: bag.hiddenThrough,
    is_covered: Number(bag.isCovered),
    snapshot_id: snapshot.id,
    changes,
    used_at: now,
  };
  const isNew = snapshot !== bag.snapshot;
  return { state, counts: isNew ? [{ id: bag.id, counts: JSON.stringify(snapshot.counts) }] : [] };
}

export class BagRepository extends RollableRepository<BagRecord> {
  protected readonly table = 'bags';

  /** Short lists are left out too, since they are nearly always in memory. */
  protected async select(where: Expression<boolean>, maxListBytes: number): Promise<BagRecord[]> {
    const rows = await this.db
      .selectFrom('bags')
      .innerJoin('fills', 'fills.hash', 'bags.fill_hash')
      .select(rollableColumnsOf('bags'))
      .select(['drawn', 'remaining', 'hidden_through', 'is_covered', 'snapshot_id', 'changes'])
      .select(['hash', 'bag_id', 'number', 'refills_when_empty'])
      .select(listColumns(['items'], LIST_BYTES, maxListBytes === ALL_LISTS ? ALL_LISTS : 0))
      .select(
        sql
          .raw<string | null>(
            maxListBytes === ALL_LISTS
              ? '(select counts from bag_counts where id = bags.id)'
              : 'null',
          )
          .as('counts'),
      )
      .where(where)
      .orderBy(OLDEST_FIRST)
      .execute();
    return rows.map((row) => {
      const found = snapshotOfRow(row);
      // Each record gets counts of its own, which is too much for a list of large bags.
      const snapshot =
        found && found.counts.length * BYTES_PER_COUNT <= maxListBytes ? found : undefined;
      return Object.assign(rollableOfRow(row), {
        unreadBytes: snapshot ? 0 : row.unread_bytes,
        fill: fillOf(row, snapshot?.items ?? []),
        snapshot,
        left: snapshot ? withChanges(snapshot, row.changes) : [],
        drawn: row.drawn,
        remaining: row.remaining,
        hiddenThrough: row.hidden_through,
        isCovered: row.is_covered === 1,
      });
    });
  }

  async insert(bag: BagRecord, playerId: string | null, now: number): Promise<void> {
    const { state, counts } = rowsOf(bag, now);
    await this.#insertFill(bag);
    await this.db
      .insertInto('bags')
      .values({
        ...state,
        table_id: bag.tableId,
        player_id: playerId,
        owner_id: bag.ownerId,
        name: bag.name,
        fill_hash: bag.fill.hash,
      })
      .execute();
    await this.db.insertInto('bag_counts').values(counts).execute();
  }

  saveRolled(bags: BagRecord[], now: number) {
    const rows = bags.map((bag) => rowsOf(bag, now));
    return Promise.all([
      updateMany(
        this.db,
        'bags',
        rows.map(({ state }) => state),
      ),
      updateMany(
        this.db,
        'bag_counts',
        rows.flatMap(({ counts }) => counts),
      ),
    ]);
  }

  async saveRefilled(bag: BagRecord, now: number): Promise<void> {
    // Only a table's log can be verified, so elsewhere nothing needs the earlier fill.
    if (bag.tableId === null) {
      await this.db.deleteFrom('fills').where('log_id', '=', bag.id).execute();
    }
    await this.#insertFill(bag);
    await updateMany(this.db, 'bags', [{ id: bag.id, fill_hash: bag.fill.hash }]);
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
    return rows.map((row) => fillOf(row, itemsOfJson(row.items)));
  }
}
