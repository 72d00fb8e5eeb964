import { type Kysely, type Migration, sql } from 'kysely';
import type { SerialType } from '../engines/engine';

const statementsFor = (serial: SerialType) => [
  `create table bags (
    position ${serial} primary key not null,
    id text not null unique,
    table_id text references tables (id) on delete cascade,
    player_id text,
    used_at bigint not null,
    owner_id text,
    name text,
    roll_count integer not null,
    fill_hash text not null,
    drawn integer not null,
    remaining integer not null check (remaining >= 0),
    hidden_through integer not null,
    is_covered integer not null,
    snapshot_id text not null,
    changes text not null)`,
  `create table bag_counts (
    id text primary key not null references bags (id) on delete cascade,
    counts text not null)`,
  'create index bags_by_table_id on bags (table_id) where table_id is not null',
  `create table fills (
    hash text primary key not null,
    log_id text not null,
    bag_id text not null,
    number integer not null,
    refills_when_empty integer not null,
    items text not null)`,
  'create index fills_by_log_id on fills (log_id, hash)',
  'alter table rolls add column fill_hash text',
  'alter table rolls add column drawn_before integer',
  'alter table rolls add column drawn_count integer',

  // An instance of 0.2.0 knows nothing of a table's rules, so it must not go on with this database.
  // Each of its requests with a seat reads the first of these columns, and each roll writes the second.
  'alter table seats rename column token_hash to first_token_hash',
  'alter table rolls rename column size to answer_size',
];

export const bags = (serial: SerialType): Migration => ({
  async up(db: Kysely<unknown>) {
    for (const statement of statementsFor(serial)) await sql.raw(statement).execute(db);
  },
});
