import type { Generated, Kysely, Selectable } from 'kysely';
import type { NewRollRow } from './repositories/roll-rows';

// Only types that SQLite and PostgreSQL treat alike: times are milliseconds since 1970, flags are
// 0 or 1, and lists are JSON text.

/** What every thing has. The rest of its columns are in things.ts. */
interface ThingColumns {
  /** The order of creation. */
  position: Generated<number>;
  id: string;
  table_id: string | null;
  /** The player who made it; null if no player did. */
  player_id: string | null;
  used_at: number;
}

export type ThingTable = 'dice' | 'dice_rollers' | 'factories' | 'bags';

export interface Schema extends Record<ThingTable, ThingColumns> {
  /** It also has a column for each of `TABLE_RULES`. */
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
    opened_through: Generated<number>;
    last_hidden_sequence: Generated<number>;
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
    own_token_hash: string;
    is_removed: number;
    external_id: string | null;
    turn_position: number | null;
    is_unclaimed: Generated<number>;
    roll_count: Generated<number>;
  };
  /** The tokens that retries were given. They are deleted when their seat's own token ends. */
  extra_tokens: { token_hash: string; seat_id: string };
  receipts: { key_hash: string; fingerprint: string; reference: string; expires_at: number };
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
  rolls: NewRollRow & {
    position: Generated<number>;
    /** 1 once `revealRoll` has opened it. */
    is_revealed: number | null;
  };
  /** Logs of deleted tables and things, too long to remove in one transaction. */
  discarded_logs: { id: string; kind: 'table' | 'source' };
}

export type Row<Name extends keyof Schema> = Selectable<Schema[Name]>;

/** A connection, or a transaction on one. */
export type Db = Kysely<Schema>;
