// Which tables a database has, and which of them are ours.
import { ERA_TABLE } from '../era';
import type { Transaction } from '../engines/transaction';
import type { Schema } from '../schema';

/** How far a database has been migrated: the name of its last migration. */
export type Version = string;

// Kysely's default name, which 0.1.0 used, is shared with any other Kysely program in the database.
export const MIGRATION_TABLE = 'graphql_dice_migration';

/** The migration that makes each. `tables` is first, since others refer to it. */
const MADE_BY: Record<keyof Schema, Version> = {
  tables: '0001',
  secrets: '0001',
  seats: '0001',
  dice: '0001',
  dice_rollers: '0001',
  factories: '0001',
  weight_lists: '0001',
  rolls: '0001',
  discarded_logs: '0001',
  extra_tokens: '0004',
  receipts: '0004',
  bags: '0005',
  bag_counts: '0005',
  fills: '0005',
};

/** Beside the database of an earlier release, the name of a later table may be another program's. */
export const dataTablesAt = (version: Version) =>
  (Object.keys(MADE_BY) as (keyof Schema)[]).filter((name) => MADE_BY[name] <= version);

/** The table whose `place` tells a server of that version that it is on a copy. */
export const eraTableAt = (version: Version) =>
  version < '0006' ? 'graphql_dice_identity' : ERA_TABLE;

/** Releases up to 0.3.0 made the last of these. */
export const ownTablesAt = (version: Version) => [
  ...dataTablesAt(version),
  ...['heartbeat', eraTableAt(version), MIGRATION_TABLE, `${MIGRATION_TABLE}_lock`],
];

export interface Column {
  table: string;
  name: string;
  type: string;
}

const COLUMNS = {
  sqlite: `select tbl_name as "table", info.name, lower(info.type) as type
    from sqlite_master, pragma_table_info(tbl_name) as info where sqlite_master.type = 'table'`,
  postgres: `select table_name as table, column_name as name, data_type as type
    from information_schema.columns where table_schema = current_schema() order by ordinal_position`,
};

/** Of every table in the file, or in PostgreSQL's current schema, in their order. */
export const columnsIn = async (transaction: Transaction) =>
  (await transaction.query<Column>(COLUMNS[transaction.dialect])).rows;
