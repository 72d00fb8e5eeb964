import { LIMITS } from '../core/limits';
import type { RollResult } from '../core/notation';
import { bytesOfValues } from './units';

/** A page can show the same roll three times: in `nodes`, `edges` and `entries`. */
const TIMES_IN_PAGE = 3;
/** Every field of a die, and `__typename`. */
const DIE = { values: 14, bytes: 230 };
/** Every other field of a roll, with 10,000 weights and 100 totals. */
const REST_OF_ROLL = { values: 5_000, bytes: 120_000 };

/**
 * Whether a roll fits in an answer that selects all of its fields. `textBytes` is the `bytesOfText`
 * of its notation, breakdown and note, and of the label and face name of each die.
 */
export function isReadable(dice: number, textBytes: number): boolean {
  const values = REST_OF_ROLL.values + dice * DIE.values;
  const bytes = REST_OF_ROLL.bytes + dice * DIE.bytes + textBytes;
  return (
    values * TIMES_IN_PAGE <= LIMITS.answerValues && bytes * TIMES_IN_PAGE <= LIMITS.answerBytes
  );
}

/** The work of making a roll, or of working it out again. Its breakdown has every die and term. */
export const priceOfRoll = ({ notation, breakdown }: { notation: string; breakdown: string }) =>
  notation.length * 4 + breakdown.length;

/** Roughly what it takes to show a roll in full, which is stored so that pages can be cut to fit. */
export function answerBytesOfRoll(
  result: RollResult,
  note: string | null,
  weights: number,
): number {
  let bytes = Buffer.byteLength(result.breakdown + result.notation + (note ?? ''));
  for (const { label, faceName } of result.dice) {
    if (label) bytes += Buffer.byteLength(label);
    if (faceName) bytes += Buffer.byteLength(faceName);
  }
  return bytesOfValues(result.dice.length * DIE.values + weights) + bytes;
}
