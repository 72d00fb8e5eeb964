import { type Kysely, type Migration, sql } from 'kysely';

type AnyDb = Kysely<Record<string, Record<string, unknown>>>;

const WEIGHT_LISTS_PER_STEP = 100;

const NEW_COLUMNS = {
  tables: [
    'external_id text',
    'players_may_create integer not null default 1',
    'players_may_roll_notation integer not null default 1',
    'players_may_give integer not null default 1',
    'max_rerolls integer',
  ],
  seats: ['external_id text', 'turn_position integer', 'roll_count integer not null default 0'],
  dice: ['player_id text'],
  dice_rollers: ['player_id text'],
  factories: ['player_id text'],
  rolls: ['rolled_by text', 'player_rerolls integer'],
  weight_lists: ['is_fair integer not null default 0'],
};

const NEW_TABLES_AND_INDEXES = [
  `create table receipts (
    key_hash text primary key not null,
    fingerprint text not null,
    reference text not null,
    expires_at bigint not null)`,
  'create index receipts_by_expires_at on receipts (expires_at)',
  `create table extra_tokens (
    token_hash text primary key not null,
    seat_id text not null references seats (id) on delete cascade)`,
  'create index extra_tokens_by_seat_id on extra_tokens (seat_id)',
  'create unique index tables_by_external_id on tables (external_id) where external_id is not null',
  `create unique index seats_by_external_id on seats (external_id, table_id)
    where external_id is not null and is_removed = 0`,
  'create index rolls_by_seat_id on rolls (seat_id, sequence) where seat_id is not null',
];

const BACKFILLS = [
  'update seats set roll_count = (select count(*) from rolls where rolls.seat_id = seats.id)',
  // Who made a die or roller was not recorded, so its present owner stands in.
  ...['dice', 'dice_rollers'].map(
    (table) => `update ${table} set player_id = owner_id
      where owner_id in (select id from seats where role = 'PLAYER')`,
  ),
  // Nor was it recorded who asked for a reroll, so each counts as its player's.
  `with recursive rerolls (position, table_id, sequence, count) as (
    select later.position, later.table_id, later.sequence, 1
      from rolls as later cross join rolls as earlier
      where later.reroll_of is not null and earlier.table_id = later.table_id
        and earlier.sequence = later.reroll_of and earlier.reroll_of is null
    union all
    select later.position, later.table_id, later.sequence, rerolls.count + 1
      from rerolls cross join rolls as later
      where later.reroll_of = rerolls.sequence and later.table_id = rerolls.table_id)
  update rolls set player_rerolls = rerolls.count from rerolls
    where rolls.position = rerolls.position`,
];

/** Retries of any mutation, back ends, a table's rules, and each seat's own log. */
export const games: Migration = {
  async up(db: AnyDb) {
    const newColumns = Object.entries(NEW_COLUMNS).flatMap(([table, columns]) =>
      columns.map((column) => `alter table ${table} add column ${column}`),
    );
    for (const statement of [...newColumns, ...NEW_TABLES_AND_INDEXES, ...BACKFILLS]) {
      await sql.raw(statement).execute(db);
    }
    await markFairWeightLists(db);
  },
};

async function markFairWeightLists(db: AnyDb): Promise<void> {
  for (let after: unknown = ''; ;) {
    const lists = await db
      .selectFrom('weight_lists')
      .select(['id', 'weights'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(WEIGHT_LISTS_PER_STEP)
      .execute();
    if (lists.length === 0) return;
    after = lists.at(-1)!.id;

    const fair = lists.filter(
      ({ weights }) => new Set(JSON.parse(weights as string) as number[]).size === 1,
    );
    if (fair.length === 0) continue;
    const ids = fair.map(({ id }) => id);
    await db.updateTable('weight_lists').set({ is_fair: 1 }).where('id', 'in', ids).execute();
  }
}
