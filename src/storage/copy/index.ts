import { existsSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { inSnapshot, inTarget } from './ends';
import { type AnyRow, finishTable, insertRows, readBatch } from './rows';
import { cannot } from '../engines/engine';
import { LOCK_SCHEMA } from '../engines/postgres';
import { closeToOtherRoles } from '../engines/postgres-privileges';
import { makePrivate } from '../engines/sqlite';
import type { Transaction } from '../engines/transaction';
import { migrate, versionOf } from '../migrations/migrate';
import {
  columnsIn,
  dataTablesAt,
  eraTableAt,
  ownTablesAt,
  type Version,
} from '../migrations/tables';
import type { Schema } from '../schema';

export type RowCounts = Partial<Record<keyof Schema, number>>;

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

  const blameSource = (error: unknown) => Promise.reject(cannot('copy from', from, error));

  return inSnapshot(from, async (source, version) => {
    const [tables, allColumns] = [dataTablesAt(version), await columnsIn(source)];
    const counts: RowCounts = {};
    for (const table of tables) {
      const { rows } = await source.query<{ n: number }>(`select count(*) as n from ${table}`);
      counts[table] = rows[0]!.n;
    }
    const allRows = Object.values(counts).reduce((sum, count) => sum + count);

    await inTarget(to, async (target) => {
      await prepareTarget(target, version);
      // Only now is the target known to be ours, and it has no secret in it yet.
      if (target.dialect === 'sqlite') makePrivate(to);
      else await closeToOtherRoles(target, ownTablesAt(version));
      // A server that finds this starts new secrets before any roll.
      if (version > '0003')
        await target.query(`update ${eraTableAt(version)} set place = 'a copy'`);

      let copiedRows = 0;
      for (const table of tables) {
        const columns = allColumns.filter((column) => column.table === table);
        const read = (after?: AnyRow) => readBatch(source, columns, after).catch(blameSource);
        for (let rows = await read(); rows.length > 0; rows = await read(rows.at(-1))) {
          await insertRows(target, table, rows);
          onProgress((copiedRows += rows.length), allRows);
          // SQLite answers at once, so without this Ctrl-C would go unheard until the end.
          await setImmediate();
        }
        await finishTable(target, table, columns);
      }
    }).catch((error: unknown) => Promise.reject(cannot('copy to', to, error)));
    return counts;
  }).catch(blameSource);
}

/** Empty tables, which a server has made by starting there, are used as they are. */
async function prepareTarget(target: Transaction, version: Version): Promise<void> {
  const isFile = target.dialect === 'sqlite';
  // Of two copies to one target, the second waits here, and then finds the data of the first.
  if (!isFile) await target.query(LOCK_SCHEMA);
  const targetVersion = await versionOf(target);
  if (!targetVersion) {
    // Programs may share a PostgreSQL schema, but another's file has been named by mistake.
    if (isFile && (await columnsIn(target)).length > 0)
      throw new Error("it holds another program's data");
    return migrate(target, version);
  }

  const tables = dataTablesAt(targetVersion);
  async function refuseData() {
    for (const table of tables) {
      const { rows } = await target.query(`select 1 from ${table} limit 1`);
      if (rows.length > 0) throw new Error('it already holds data');
    }
  }
  // The first look spares a database that is in use from being locked.
  await refuseData();
  if (targetVersion !== version) {
    throw new Error(
      'its tables are empty, but another release made them: copy to a new file, database or schema',
    );
  }
  if (!isFile) await target.query(`lock table ${tables.join()} in exclusive mode`);
  await refuseData();
}
