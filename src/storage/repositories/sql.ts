// SQL that several repositories share. All of it runs on both databases.
import { sql } from 'kysely';
import type { RollableTable } from '../schema';

/** Callers can send anything as an id, including text that PostgreSQL cannot even compare. */
export const isId = (text: string) => text.length === 36 && /^[0-9a-f-]+$/.test(text);

/** Without the sum, a plan made while a table was small would walk its whole primary key. */
export const OLDEST_FIRST = sql.raw('position + 0');

export const jsonOf = (list: readonly unknown[] | null) => list && JSON.stringify(list);

export const listOf = <Item>(json: string | null) =>
  json === null ? null : (JSON.parse(json) as Item[]);

/** True for a row of `rolls` while that roll is hidden from any seat. */
export const IS_HIDDEN = `(rolls.visibility is not null and rolls.is_revealed is null
  and rolls.sequence > coalesce((select revealed_through from tables where tables.id = rolls.table_id), 0))`;

/** 1 for a row of `rolls` that is a draw or of a die with unequal weights, and otherwise 0. */
export const HAS_UNEQUAL_CHANCES = `case when rolls.fill_hash is not null then 1
  when rolls.weights_id is null then 0
  else (select 1 - is_fair from weight_lists where weight_lists.id = rolls.weights_id) end`;

/** The seat that made the last roll of a thing, while that roll is hidden. */
export const hiddenByOf = (table: RollableTable) =>
  sql
    .raw<string | null>(
      `case when ${table}.table_id is not null then (select seat_id from rolls
        where source_id = ${table}.id and source_sequence = ${table}.roll_count and ${IS_HIDDEN}) end`,
    )
    .as('hidden_by');

/**
 * Selects columns that hold lists, unless they come to more than `maxBytes` together, and
 * `unread_bytes`. `bytes` is the SQL for their joint size.
 */
export function listColumns<Name extends string>(names: Name[], bytes: string, maxBytes: number) {
  const isRead = maxBytes === Infinity ? 'true' : `${bytes} <= ${maxBytes}`;
  return [
    ...names.map((name) => sql.raw<string | null>(`case when ${isRead} then ${name} end`).as(name)),
    sql.raw<number>(`case when ${isRead} then 0 else ${bytes} end`).as('unread_bytes'),
  ];
}

/** Neither database reads the text to find this. */
export const bytesOf = (column: string) => `coalesce(octet_length(${column}), 0)`;
