import { LIMITS } from '../core/limits';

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
