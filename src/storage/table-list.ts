import { ERA_TABLE } from './era';
import {
  FIRST_TABLES,
  MIGRATION_LOCK_TABLE,
  MIGRATION_TABLE,
  type Version,
} from './migrations/migrate';
import type { Schema, ThingTable } from './schema';
import { THINGS } from './things';

/** The heartbeat and the era are not in `Schema`: each database has its own. */
export type CopiedName = keyof Schema;

/** `tables` is first, since others refer to it. */
export const PRIMARY_KEYS: { [Name in CopiedName]: keyof Schema[Name] } = {
  tables: 'id',
  secrets: 'commitment',
  seats: 'position',
  extra_tokens: 'token_hash',
  receipts: 'key_hash',
  ...(Object.fromEntries(Object.values(THINGS).map(({ table }) => [table, 'position'])) as Record<ThingTable, 'position'>),
  bag_counts: 'id',
  fills: 'hash',
  weight_lists: 'id',
  rolls: 'position',
  discarded_logs: 'id',
};

/** The table whose `place` tells a server of that version that it is on a copy. */
export const eraTableAt = (version?: Version) =>
  version !== undefined && version < '0006' ? 'graphql_dice_identity' : ERA_TABLE;

/** Beside the database of an earlier release, the name of a later table may be another program's. */
export function ownTablesAt(version?: Version): string[] {
  const isEarlier = version !== undefined && version < '0003';
  const tables = isEarlier ? FIRST_TABLES : [...Object.keys(PRIMARY_KEYS), 'heartbeat'];
  return [...tables, eraTableAt(version), MIGRATION_TABLE, MIGRATION_LOCK_TABLE];
}
