// How a table's rolls follow from its secret. docs/formats.md is the specification:
// logs in players' hands depend on every byte, so a change needs a new version.
import { bytesOfHex, hmacSha256, sha256, sha256Hex } from '#crypto';
import type { DiceSpec } from '../roll-spec';
import { hashFields, writeUint32 } from './fields';
import { type RandomSource, Sampler } from './sampler';

/** Whether a roll's nonce is the caller's idempotency key or the roll's sequence number. */
export type NonceKind = 'KEY' | 'SEQUENCE';

/** What every seat may know of a draw from a bag, even of a hidden one. */
export interface DrawPlace {
  /** The hash of the fill that it came from. */
  fill: string;
  /** How many items that fill had given before, counting on when the bag refills itself. */
  drawnBefore: number;
  count: number;
}

/** What version 2 of the derivation and of the log hash add. A roll with neither has version 1. */
export interface Additions {
  /** The seat that asked for the roll, where that is not the roll's own. */
  rolledById: string | null;
  draw: DrawPlace | null;
}

/** The version of a roll's derivation, and of its log hash. */
export const versionOf = ({ rolledById, draw }: Additions): 1 | 2 =>
  rolledById == null && draw == null ? 1 : 2;

/** The fields that version 2 hashes after those of version 1. */
export function addedFieldsOf(roll: Additions): (string | null)[] {
  if (versionOf(roll) === 1) return [];
  const { rolledById, draw } = roll;
  if (!draw) return [rolledById, null, null, null];
  return [rolledById, draw.fill, String(draw.drawnBefore), String(draw.count)];
}

/** All that a roll's random numbers depend on, besides the secret. */
export interface RollInputs
  extends Pick<DiceSpec, 'notation' | 'probabilities' | 'held'>, Additions {
  commitment: string;
  seatId: string;
  nonceKind: NonceKind;
  nonce: string;
  /** The id of the die, roller or bag, `reroll:SEQUENCE` for a reroll, or null for other notation. */
  sourceId: string | null;
  note: string | null;
}

const DIGEST_BYTES = 32;

export const commitmentOf = (secret: string): string => sha256Hex(bytesOfHex(secret));

export function digestOf(inputs: RollInputs): Uint8Array {
  const fields = [
    String(versionOf(inputs)),
    inputs.commitment,
    inputs.seatId,
    inputs.nonceKind,
    inputs.nonce,
    inputs.sourceId,
    inputs.notation,
    inputs.probabilities?.join() ?? null,
    inputs.held.map(({ dieNumber, face }) => `${dieNumber}:${face}`).join(),
    inputs.note,
    ...addedFieldsOf(inputs),
  ];
  return hashFields(fields, sha256);
}

/** The random numbers of one roll. `secret` is in hex. */
export function derivedRandom(secret: string, inputs: RollInputs): RandomSource {
  const key = bytesOfHex(secret);
  const digestAndCounter = new Uint8Array(DIGEST_BYTES + 4);
  digestAndCounter.set(digestOf(inputs));
  let counter = 0;
  return new Sampler(() => {
    writeUint32(digestAndCounter, DIGEST_BYTES, counter++);
    return hmacSha256(key, digestAndCounter);
  });
}
