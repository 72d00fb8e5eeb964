import type { BagRecord, FillRecord } from '../../models/records';
import { findRows, insertMany, updateMany } from '../bulk';
import type { Row } from '../schema';
import {
  itemsOfJson,
  jsonOfItems,
  snapshotOfRow,
  snapshotToStore,
  withChanges,
} from './bag-snapshots';
import { firstUpTo, type ListQuery, readLists } from './lists';
import { bytesOf } from './sql';
import { ALL_LISTS, ThingRepository } from './thing.repository';

const BYTES_PER_COUNT = 8;
const MAX_FILLS_IN_PAGE = 100;
const FILL_BYTES_IN_PAGE = 300_000;
const FILL_BYTES_IN_READ = 2_000_000;

const fillOf = (
  row: Omit<Row<'fills'>, 'log_id' | 'items'>,
  items: FillRecord['items'],
): FillRecord => ({
  hash: row.hash,
  bagId: row.bag_id,
  number: row.number,
  refillsWhenEmpty: row.refills_when_empty === 1,
  keptOut: JSON.parse(row.kept_out ?? '[]') as number[],
  items,
});

type BagRow = BagRecord &
  Row<'fills'> &
  Parameters<typeof snapshotOfRow>[0] & { is_covered: number; changes: string };

type BagToStore = BagRecord & ReturnType<typeof snapshotToStore>;

/** The bags with the snapshots that they are to be stored with, and the rows of those that are new. */
function withSnapshots(records: BagRecord[]) {
  const bags = records.map((bag): BagToStore => Object.assign({}, bag, snapshotToStore(bag)));
  const newCounts = bags
    .filter(({ snapshot }, index) => snapshot !== records[index]!.snapshot)
    .map(({ id, snapshot }) => ({ id, counts: JSON.stringify(snapshot.counts) }));
  return { bags, newCounts };
}

export class BagRepository extends ThingRepository<BagRecord> {
  protected override readonly join = 'join fills on fills.hash = bags.fill_hash';

  /** Short lists are left out too, since they are nearly always in memory. */
  protected override columns(maxListBytes: number): string {
    const lists =
      maxListBytes === ALL_LISTS
        ? 'items, kept_out, (select counts from bag_counts where id = bags.id) as counts'
        : 'null as items, null as kept_out, null as counts';
    return `${super.columns(0)}, ${lists},
      is_covered, snapshot_id, changes, hash, bag_id, number, refills_when_empty`;
  }

  protected override recordOf(columns: Record<string, unknown>, maxListBytes: number): BagRecord {
    const row = columns as unknown as BagRow;
    const found = snapshotOfRow(row);
    // Each record gets counts of its own, which is too much for a list of large bags.
    const snapshot =
      found && found.counts.length * BYTES_PER_COUNT <= maxListBytes ? found : undefined;
    return Object.assign(row, {
      unreadBytes: snapshot ? 0 : row.unreadBytes,
      fill: fillOf(row, snapshot?.items ?? []),
      snapshot,
      left: snapshot ? withChanges(snapshot, row.changes) : [],
      isCovered: row.is_covered === 1,
    });
  }

  protected override rowOf(bag: BagRecord, fields: (keyof BagRecord)[], now: number) {
    const row = super.rowOf(bag, fields, now);
    if (!fields.includes('drawn')) return row;
    const { snapshot, changes } = bag as BagToStore;
    return Object.assign(row, {
      fill_hash: bag.fill.hash,
      is_covered: Number(bag.isCovered),
      snapshot_id: snapshot.id,
      changes,
    });
  }

  override async insert(bag: BagRecord, playerId: string | null, now: number): Promise<void> {
    const { bags, newCounts } = withSnapshots([bag]);
    await this.#insertFill(bag);
    await super.insert(bags[0]!, playerId, now);
    await insertMany(this.db, 'bag_counts', newCounts);
  }

  override saveRolled(records: BagRecord[], now: number) {
    const { bags, newCounts } = withSnapshots(records);
    return Promise.all([super.saveRolled(bags, now), updateMany(this.db, 'bag_counts', newCounts)]);
  }

  async saveRefilled(bag: BagRecord, now: number): Promise<void> {
    // Only a table's log can be verified, so elsewhere nothing needs the earlier fill.
    if (bag.tableId === null) {
      await this.db.deleteFrom('fills').where('log_id', '=', bag.id).execute();
    }
    await this.#insertFill(bag);
    await this.saveRolled([bag], now);
  }

  #insertFill({ id, tableId, fill }: BagRecord): Promise<void> {
    const row = {
      hash: fill.hash,
      log_id: tableId ?? id,
      bag_id: id,
      number: fill.number,
      refills_when_empty: Number(fill.refillsWhenEmpty),
      kept_out: fill.keptOut.length > 0 ? JSON.stringify(fill.keptOut) : null,
      items: jsonOfItems(fill.items),
    };
    return insertMany(this.db, 'fills', [row]);
  }

  /** A page of each table's fills, in order of hash. It is short where they are large. See `readLists`. */
  async findFills(pages: [tableId: string, after: string][]): Promise<FillRecord[][]> {
    const query: ListQuery = {
      columns: `hash, ${bytesOf('items')} + ${bytesOf('kept_out')} as bytes`,
      table: 'fills',
      where: 'log_id = column1 and hash > column2',
      orderBy: 'hash',
      limit: MAX_FILLS_IN_PAGE,
    };
    const sizes = await readLists<{ hash: string; bytes: number }>(this.db, query, pages);
    const wanted = firstUpTo(
      sizes.map((page) => firstUpTo(page, FILL_BYTES_IN_PAGE, ({ bytes }) => bytes)),
      FILL_BYTES_IN_READ,
      (page) => page.reduce((sum, { bytes }) => sum + bytes, 0),
    );
    const hashes = wanted.flat().map(({ hash }) => hash);
    const rows = await findRows(this.db, 'fills', 'hash', hashes);
    const fills = new Map(rows.map((row) => [row.hash, fillOf(row, itemsOfJson(row.items))]));
    return wanted.map((page) => page.flatMap(({ hash }) => fills.get(hash) ?? []));
  }
}
