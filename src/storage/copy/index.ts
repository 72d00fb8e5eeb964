import { existsSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { type CopyEnd, inSnapshot, inTargetTransaction } from './connections';
import {
  type CopiedTable,
  copiedTablesIn,
  countRows,
  hasRows,
  insertRows,
  markAsCopy,
  readBatches,
} from './rows';
import { reasonOf } from '../engines/engine';
import { nameOf } from '../location';
import { createTables, tablesIn, type Version, versionOf } from '../migrations/migrate';
import { type CopiedName, ownTablesAt } from '../table-list';

export type RowCounts = Partial<Record<CopiedName, number>>;

/** It says which of the two databases is at fault. */
class CopyError extends Error {}

const failure = (direction: 'from' | 'to', location: string, error: unknown) =>
  error instanceof CopyError
    ? error
    : new CopyError(`cannot copy ${direction} ${nameOf(location)}: ${reasonOf(error)}`, {
        cause: error,
      });

/** By whatever paths and links. */
function isSameFile(first: string, second: string): boolean {
  if (!existsSync(first) || !existsSync(second)) return false;
  const [a, b] = [statSync(first, { bigint: true }), statSync(second, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

/**
 * Copies one snapshot of a database in one transaction of the target, so that it arrives whole or
 * not at all. Neither is upgraded: a backup made before an upgrade still opens in the old release.
 */
export async function copyDatabase(
  from: string,
  to: string,
  onProgress: (copiedRows: number, allRows: number) => void,
): Promise<RowCounts> {
  if (from === to || isSameFile(from, to)) throw new Error('cannot copy a database to itself');

  async function* batchesOf(source: CopyEnd, table: CopiedTable) {
    try {
      yield* readBatches(source.db, table);
    } catch (error) {
      throw failure('from', from, error);
    }
  }

  async function copySnapshot(source: CopyEnd): Promise<RowCounts> {
    const version = await versionOf(source.db, source.schema);
    if (!version) throw new Error('it has no tables of graphql-dice');
    const tables = await copiedTablesIn(source.db, version, source.schema);
    const counts: RowCounts = {};
    for (const table of tables) counts[table.name] = await countRows(source.db, table);
    const allRows = Object.values(counts).reduce((sum, count) => sum + count);

    await inTargetTransaction(to, async (target) => {
      await prepareTarget(target, version, tables);
      // Only now is the target known to be ours, and it has no secret in it yet.
      await target.makePrivate(ownTablesAt(version));
      await markAsCopy(target.db, version);
      let copiedRows = 0;
      for (const table of tables) {
        for await (const rows of batchesOf(source, table)) {
          await insertRows(target.db, table, rows);
          onProgress((copiedRows += rows.length), allRows);
          // SQLite answers at once, so without this Ctrl-C would go unheard until the end.
          await setImmediate();
        }
        await target.finishTable(table);
      }
    }).catch((error: unknown) => Promise.reject(failure('to', to, error)));
    return counts;
  }

  return inSnapshot(from, copySnapshot).catch((error: unknown) =>
    Promise.reject(failure('from', from, error)),
  );
}

/** Empty tables, which a server has made by starting there, are used as they are. */
async function prepareTarget(target: CopyEnd, version: Version, tables: CopiedTable[]) {
  const { db, serial, schema, file } = target;
  const targetVersion = await versionOf(db, schema);
  if (!targetVersion) {
    // Programs may share a PostgreSQL schema, but another's file has been named by mistake.
    if (file && (await tablesIn(db)).length > 0) throw new Error("it holds another program's data");
    return createTables(db, version, serial, schema);
  }

  const targetTables = await copiedTablesIn(db, targetVersion, schema);
  async function refuseData() {
    for (const table of targetTables) {
      if (await hasRows(db, table)) throw new Error('it already holds data');
    }
  }
  // The first look spares a database that is in use from being locked.
  await refuseData();
  if (targetVersion !== version) {
    throw new Error(
      'its tables are empty, but another release made them: copy to a new file, database or schema',
    );
  }
  await target.lockTables(tables);
  await refuseData();
}
