// A bag can have 1,000 kinds, and reading and writing them all would take most of a draw's time. So
// its row holds only the few counts that differ from a snapshot, which is kept in memory once read.
import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Item } from '../../core/bag';
import type { BagRecord, BagSnapshot } from '../../models/records';

/** With more changes than this, a bag gets a new snapshot. */
const MAX_CHANGES = 32;

type StoredItem = [name: string, count: number, value: number];
type Change = [index: number, count: number];

export const jsonOfItems = (items: readonly Item[]) =>
  JSON.stringify(items.map(({ name, count, value }): StoredItem => [name, count, value]));

export const itemsOfJson = (json: string): Item[] =>
  (JSON.parse(json) as StoredItem[]).map(([name, count, value]) => ({ name, count, value }));

/** What an id names never changes, so nothing here can be stale, even after a rollback or restore. */
const snapshots = new LRUCache<string, BagSnapshot>({
  maxSize: 16_000_000,
  sizeCalculation: ({ items }) =>
    items.reduce((bytes, { name }) => bytes + 100 + 2 * name.length, 0),
});

function remember(snapshot: BagSnapshot): BagSnapshot {
  snapshots.set(snapshot.id, snapshot);
  return snapshot;
}

/** Undefined if the row came without its lists, and they are not in memory. */
export function snapshotOfRow(row: {
  snapshot_id: string;
  items: string | null;
  counts: string | null;
}): BagSnapshot | undefined {
  const known = snapshots.get(row.snapshot_id);
  if (known || row.items === null) return known;
  const counts = JSON.parse(row.counts!) as number[];
  return remember({ id: row.snapshot_id, items: itemsOfJson(row.items), counts });
}

export function withChanges({ counts }: BagSnapshot, json: string): number[] {
  const left = counts.slice();
  for (const [index, count] of JSON.parse(json) as Change[]) left[index] = count;
  return left;
}

/** Gives what to store for a bag: its earlier snapshot if that is near enough, or a new one. */
export function snapshotToStore({ snapshot: earlier, fill: { items }, left }: BagRecord) {
  if (earlier?.items === items) {
    const changes: Change[] = [];
    for (let index = 0; index < left.length; index++) {
      if (left[index] !== earlier.counts[index]) changes.push([index, left[index]!]);
    }
    if (changes.length <= MAX_CHANGES)
      return { snapshot: earlier, changes: JSON.stringify(changes) };
  }
  if (earlier) snapshots.delete(earlier.id);
  return { snapshot: remember({ id: randomUUID(), items, counts: left }), changes: '[]' };
}
