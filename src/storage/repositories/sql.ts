// SQL that several repositories share. All of it runs on both databases.
import { sql } from 'kysely';

/** Callers can send anything as an id, including text that PostgreSQL cannot even compare. */
export const isId = (text: string) => text.length === 36 && /^[0-9a-f-]+$/.test(text);

/** Without the sum, a plan made while a table was small would walk its whole primary key. */
export const OLDEST_FIRST = sql.raw('position + 0');

const columns = new Map<string, string>();

/** `roll_count` for `rollCount`. */
export function columnOf(field: string): string {
  if (!columns.has(field)) columns.set(field, field.replace(/[A-Z]/g, '_$&').toLowerCase());
  return columns.get(field)!;
}

/** These fields of a record, as the columns that hold them. */
export function columnsOf<Fields extends object>(
  record: Fields,
  fields = Object.keys(record) as (keyof Fields)[],
) {
  const row: Record<string, unknown> = {};
  for (const field of fields) {
    const value = record[field];
    const isFlag = typeof value === 'boolean';
    row[columnOf(field as string)] = isFlag
      ? Number(value)
      : Array.isArray(value)
        ? JSON.stringify(value)
        : value;
  }
  return row;
}

/** True for a row of `rolls` while that roll is hidden from any seat. */
export const IS_HIDDEN = `(rolls.visibility is not null and rolls.is_revealed is null
  and rolls.sequence > coalesce((select opened_through from tables where tables.id = rolls.table_id), 0))`;

/** 1 for a row of `rolls` that is a draw or of a die with unequal weights, and otherwise 0. */
export const HAS_UNEQUAL_CHANCES = `case when rolls.fill_hash is not null then 1
  when rolls.weights_id is null then 0
  else (select 1 - is_fair from weight_lists where weight_lists.id = rolls.weights_id) end`;

/** Neither database reads the text to find this. */
export const bytesOf = (column: string) => `coalesce(octet_length(${column}), 0)`;
