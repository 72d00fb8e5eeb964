import { type Kysely, type Migration, sql } from 'kysely';
import type { SerialType } from '../engines/engine';

const STATEMENTS = [
  'alter table fills add column kept_out text',
  'update seats set external_id = null where is_removed = 1 and external_id is not null',
  'alter table seats add column is_unclaimed integer not null default 0',
  // The host of a table where nothing has happened may still be waiting for its token.
  `update seats set is_unclaimed = 1
    where id || ' ' || first_token_hash in (select reference from receipts)
      and table_id in (select id from tables where roll_count = 0 and change_count = 0)`,
];

/** In the order of bytes, which SQLite has already, the ids with one prefix lie together in the index. */
const ORDER_BY_BYTES = 'alter table tables alter column external_id type text collate "C"';

/** Reshuffles, seats that change, and finding tables by a prefix. */
export const seats = (serial: SerialType): Migration => ({
  async up(db: Kysely<unknown>) {
    for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
    if (serial !== 'integer') await sql.raw(ORDER_BY_BYTES).execute(db);
  },
});
