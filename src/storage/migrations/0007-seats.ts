/** Reshuffles, seats that change, late reveals, and finding tables by a prefix. */
export const SEATS = [
  'alter table fills add column kept_out text',
  'alter table bags drop column hidden_through',
  'update seats set external_id = null where is_removed = 1 and external_id is not null',
  'alter table seats add column is_unclaimed integer not null default 0',
  // The host of a table where nothing has happened may still be waiting for its token.
  `update seats set is_unclaimed = 1
    where id || ' ' || first_token_hash in (select reference from receipts)
      and table_id in (select id from tables where roll_count = 0 and change_count = 0)`,
  // An instance of 0.3.0 would go on showing a seat what its old role may see. Each of its
  // requests with a token names the first of these columns, and each read of a roll the second.
  'alter table seats rename column first_token_hash to own_token_hash',
  'alter table tables rename column revealed_through to opened_through',

  'alter table tables add column last_hidden_sequence integer not null default 0',
  `update tables set last_hidden_sequence = hidden.sequence
    from (select table_id, max(sequence) as sequence from rolls
      where visibility is not null or (fill_hash is not null
        and commitment in (select commitment from secrets where is_open is null and is_revealed = 0))
      group by table_id) as hidden
    where tables.id = hidden.table_id`,
];

/** In the order of bytes, which SQLite has already, the ids with one prefix lie together in the index. */
export const ORDER_BY_BYTES = 'alter table tables alter column external_id type text collate "C"';
