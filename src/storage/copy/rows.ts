// Reads and writes the rows of a copy, with the same SQL on both databases.
import { type Kysely, sql, type TableMetadata } from 'kysely';
import { tablesIn, type Version } from '../migrations/migrate';
import { bytesOf } from '../repositories/sql';
import type { Db } from '../schema';
import { type CopiedName, eraTableAt, ownTablesAt, PRIMARY_KEYS } from '../table-list';

const MAX_BATCH_ROWS = 200;
const MAX_BATCH_BYTES = 2_000_000;

export interface CopiedTable {
  name: CopiedName;
  key: string;
  columns: TableMetadata['columns'];
}

type AnyRow = Record<string, unknown>;

/** An older database has other columns than `Schema`. */
const untyped = (db: Db) => db as unknown as Kysely<Record<string, AnyRow>>;

/** In the order in which they can be filled, with the columns that they have in this database. */
export async function copiedTablesIn(
  db: Db,
  version: Version,
  schema?: string,
): Promise<CopiedTable[]> {
  const own = ownTablesAt(version);
  const present = (await tablesIn(db, schema)).filter(({ name }) => own.includes(name));
  return (Object.keys(PRIMARY_KEYS) as CopiedName[]).flatMap((name) => {
    const table = present.find((each) => each.name === name);
    return table ? { name, key: PRIMARY_KEYS[name], columns: table.columns } : [];
  });
}

export async function countRows(db: Db, { name }: CopiedTable): Promise<number> {
  const query = db.selectFrom(name).select((eb) => eb.fn.countAll<number>().as('count'));
  return (await query.executeTakeFirstOrThrow()).count;
}

export async function hasRows(db: Db, { name, key }: CopiedTable): Promise<boolean> {
  return (await untyped(db).selectFrom(name).select(key).limit(1).execute()).length > 0;
}

/** A row may be of a hundred bytes or of megabytes, so the sizes of rows are read before the rows. */
export async function* readBatches(db: Db, { name, key, columns }: CopiedTable) {
  const inOrder = untyped(db).selectFrom(name).orderBy(key);
  const texts = columns.filter(({ dataType }) => dataType.toLowerCase() === 'text');
  const bytes = sql.raw<number>(texts.map((column) => bytesOf(column.name)).join(' + '));
  const sizesInOrder = inOrder
    .select([sql.ref(key).as('key'), bytes.as('bytes')])
    .limit(MAX_BATCH_ROWS);

  let sizes = await sizesInOrder.execute();
  while (sizes.length > 0) {
    for (const { first, last } of rangesOf(sizes)) {
      yield await inOrder
        .select(columns.map((column) => column.name))
        .where(key, '>=', first)
        .where(key, '<=', last)
        .execute();
    }
    sizes = await sizesInOrder.where(key, '>', sizes.at(-1)!.key).execute();
  }
}

/** Groups neighbouring rows, up to the size of a batch. A larger row is a batch by itself. */
function rangesOf(sizes: { key: unknown; bytes: number }[]) {
  const ranges: { first: unknown; last: unknown; bytes: number }[] = [];
  for (const { key, bytes } of sizes) {
    const range = ranges.at(-1);
    if (range && range.bytes + bytes <= MAX_BATCH_BYTES) {
      range.last = key;
      range.bytes += bytes;
    } else ranges.push({ first: key, last: key, bytes });
  }
  return ranges;
}

/** A server that finds this replaces every table's secrets before any roll. */
export async function markAsCopy(db: Db, version: Version): Promise<void> {
  if (version < '0003') return;
  await untyped(db).updateTable(eraTableAt(version)).set({ place: 'a copy' }).execute();
}

export async function insertRows(db: Db, { name }: CopiedTable, rows: AnyRow[]): Promise<void> {
  await untyped(db).insertInto(name).values(rows).execute();
}
