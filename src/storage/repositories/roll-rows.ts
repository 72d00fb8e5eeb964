// Between a roll and its row.
import type { RollRecord, WholeRollRecord } from '../../models/records';
import { decodeDice, encodeDice } from './dice-encoding';
import { HAS_UNEQUAL_CHANCES, IS_HIDDEN } from './sql';

/** A roll's idempotency key, with what it takes to recognise a retry. */
export interface RollKey {
  /** Keys are unique within one scope. */
  scope: string;
  key: string;
  /** Tells the same request from another. */
  fingerprint: string;
  /** When the key is forgotten, and its roll with it; null for never. */
  expiresAt: number | null;
}

export interface KeyedRoll {
  roll: WholeRollRecord;
  key: RollKey;
}

/** The columns that a new roll is given. */
export type NewRollRow = ReturnType<typeof rowOfRoll>;

export type RollRow = Omit<NewRollRow, 'key_scope' | 'fingerprint' | 'expires_at' | 'dice'> & {
  dice: string | null;
  is_hidden: number;
  has_unequal_chances: number;
};

/** A brief row leaves these out. */
const OTHER_COLUMNS = `table_id, source_id, source_sequence, group_id, rolled_by, weights_id, reroll_of,
  player_rerolls, fill_hash, drawn_before, drawn_count, commitment, derivation, idempotency_key, salt,
  seal, log_hash`;

/** The columns of a `RollRow`. For a roll larger than `maxSize`, the two long ones are left out. */
export function rollColumns(maxSize = Infinity, isBrief = false) {
  const long = (column: string) =>
    maxSize === Infinity
      ? column
      : `case when answer_size <= ${maxSize} then ${column} end as ${column}`;
  return `id, created_at, sequence, seat_id, visibility, answer_size, total, notation, note,
    ${long('breakdown')}, ${long('dice')}, ${HAS_UNEQUAL_CHANCES} as has_unequal_chances,
    case when ${IS_HIDDEN} then 1 else 0 end as is_hidden ${isBrief ? '' : `, ${OTHER_COLUMNS}`}`;
}

export function rollFromRow(row: RollRow): RollRecord {
  const { dice, notation, note, breakdown } = row;
  return {
    id: row.id,
    createdAt: row.created_at,
    tableId: row.table_id,
    sequence: row.sequence,
    seatId: row.seat_id,
    rolledById: row.rolled_by,
    draw:
      row.fill_hash == null
        ? null
        : { fill: row.fill_hash, drawnBefore: row.drawn_before!, count: row.drawn_count! },
    sourceId: row.source_id,
    sourceSequence: row.source_sequence,
    groupId: row.group_id,
    visibility: row.visibility ?? 'OPEN',
    isHidden: row.is_hidden === 1,
    commitment: row.commitment,
    seal: row.seal,
    logHash: row.log_hash,
    size: row.answer_size,
    content:
      dice === null
        ? null
        : {
            notation,
            total: row.total,
            breakdown,
            note,
            weightsId: row.weights_id,
            rerollOf: row.reroll_of,
            playerRerolls: row.player_rerolls ?? 0,
            hasUnequalChances: row.has_unequal_chances === 1,
            idempotencyKey: row.idempotency_key,
            derivation: row.derivation,
            salt: row.salt,
            readDice: () => decodeDice(dice),
            bytes: dice.length + breakdown.length + notation.length + (note?.length ?? 0),
          },
  };
}

export const isWhole = (roll: RollRecord): roll is WholeRollRecord => roll.content !== null;

export function rowOfRoll(roll: WholeRollRecord, key?: RollKey) {
  const { content } = roll;
  return {
    id: roll.id,
    table_id: roll.tableId,
    sequence: roll.sequence,
    seat_id: roll.seatId,
    commitment: roll.commitment,
    derivation: content.derivation,
    source_id: roll.sourceId,
    source_sequence: roll.sourceSequence,
    // Of a keyed group, every roll has the key but only the first has its scope.
    key_scope: key?.scope ?? null,
    idempotency_key: content.idempotencyKey,
    fingerprint: key?.fingerprint ?? null,
    expires_at: key?.expiresAt ?? null,
    created_at: roll.createdAt,
    answer_size: roll.size,
    total: content.total,
    notation: content.notation,
    weights_id: content.weightsId,
    note: content.note,
    breakdown: content.breakdown,
    dice: encodeDice(content.readDice()),
    visibility: roll.visibility === 'OPEN' ? null : roll.visibility,
    group_id: roll.groupId,
    reroll_of: content.rerollOf,
    player_rerolls: content.playerRerolls || null,
    rolled_by: roll.rolledById,
    fill_hash: roll.draw?.fill ?? null,
    drawn_before: roll.draw?.drawnBefore ?? null,
    drawn_count: roll.draw?.count ?? null,
    salt: content.salt,
    seal: roll.seal,
    log_hash: roll.logHash,
  };
}
