import type { Generated, Kysely, Selectable } from 'kysely';

// Only types that SQLite and PostgreSQL treat alike: times are milliseconds since 1970, flags are
// 0 or 1, and lists are JSON text.

interface ThingColumns {
  /** The order of creation. */
  position: Generated<number>;
  id: string;
  table_id: string | null;
  /** The player who made it; null if no player did. */
  player_id: string | null;
  used_at: number;
}

interface FaceColumns {
  sides: number;
  face_names: string | null;
}

interface RollableColumns extends ThingColumns {
  owner_id: string | null;
  name: string | null;
  roll_count: number;
}

export interface Schema {
  tables: {
    id: string;
    name: string;
    commitment: string;
    hidden_commitment: string;
    /** The era of those two. In any other, the table's secrets come from that era's key. */
    era: string | null;
    log_hash: string | null;
    roll_count: number;
    used_at: number;
    reveal_count: Generated<number>;
    /** Every hidden roll up to this sequence is open, since its secret has been published. */
    revealed_through: Generated<number>;
    players_may_hide: Generated<number>;
    players_may_reroll: Generated<number>;
    players_may_create: Generated<number>;
    players_may_roll_notation: Generated<number>;
    players_may_give: Generated<number>;
    max_rerolls: number | null;
    external_id: string | null;
    has_player_secrets: Generated<number>;
    change_count: Generated<number>;
    seat_change_count: Generated<number>;
  };
  secrets: {
    commitment: string;
    table_id: string;
    secret: string;
    is_revealed: number;
    /** 1 for a secret of open rolls. One that is published may lack it. */
    is_open: number | null;
  };
  seats: {
    position: Generated<number>;
    id: string;
    table_id: string;
    name: string;
    role: 'HOST' | 'PLAYER' | 'SPECTATOR';
    first_token_hash: string;
    is_removed: number;
    external_id: string | null;
    turn_position: number | null;
    is_unclaimed: Generated<number>;
    roll_count: Generated<number>;
  };
  /** The tokens that retries were given. They are deleted when their seat's own token ends. */
  extra_tokens: { token_hash: string; seat_id: string };
  receipts: { key_hash: string; fingerprint: string; reference: string; expires_at: number };
  dice: RollableColumns &
    FaceColumns & {
      probabilities: string | null;
      weights_id: string | null;
      dots: number;
    };
  dice_rollers: RollableColumns &
    FaceColumns & {
      number_of_dice: number;
      faces: string;
      throws_per_turn: number | null;
      throws_left: number | null;
    };
  factories: ThingColumns & FaceColumns;
  bags: RollableColumns & {
    fill_hash: string;
    drawn: number;
    remaining: number;
    hidden_through: number;
    is_covered: number;
    /** Names what `bag_counts` holds for it now, with its fill's items. */
    snapshot_id: string;
    /** The counts that differ from those. */
    changes: string;
  };
  bag_counts: { id: string; counts: string };
  /** `log_id` is the table, or outside one the bag. A fill is deleted with that log. */
  fills: {
    hash: string;
    log_id: string;
    bag_id: string;
    number: number;
    refills_when_empty: number;
    items: string;
    /** The numbers of the draws that stayed out; null for none. */
    kept_out: string | null;
  };
  /** `log_id` is the table, or outside one the die, whose rolls need the list. */
  weight_lists: { id: string; log_id: string; weights: string; is_fair: number };
  rolls: {
    position: Generated<number>;
    id: string;
    table_id: string | null;
    sequence: number | null;
    seat_id: string | null;
    commitment: string | null;
    derivation: number | null;
    source_id: string | null;
    source_sequence: number | null;
    /** Of a keyed group, every roll has the key but only the first has its scope. */
    key_scope: string | null;
    idempotency_key: string | null;
    fingerprint: string | null;
    expires_at: number | null;
    created_at: number;
    answer_size: number;
    total: number;
    notation: string;
    weights_id: string | null;
    note: string | null;
    breakdown: string;
    dice: string;
    /** Null for an open roll. */
    visibility: 'HIDDEN' | 'BLIND' | null;
    /** 1 once `revealRoll` has opened it. */
    is_revealed: number | null;
    group_id: string | null;
    reroll_of: number | null;
    /** Null for none. */
    player_rerolls: number | null;
    rolled_by: string | null;
    fill_hash: string | null;
    drawn_before: number | null;
    drawn_count: number | null;
    salt: string | null;
    seal: string | null;
    log_hash: string | null;
  };
  /** Logs of deleted tables and things, too long to remove in one transaction. */
  discarded_logs: { id: string; kind: 'table' | 'source' };
}

type TablesWith<Columns> = {
  [Name in keyof Schema]: Schema[Name] extends Columns ? Name : never;
}[keyof Schema];

export type ThingTable = TablesWith<ThingColumns>;
export type RollableTable = TablesWith<RollableColumns>;

export type Row<Name extends keyof Schema> = Selectable<Schema[Name]>;

/** A connection, or a transaction on one. */
export type Db = Kysely<Schema>;
