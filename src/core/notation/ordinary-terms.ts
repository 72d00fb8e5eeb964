import { DiceError } from '../errors';
import { fold } from './fold';
import { readNotation } from './parse';
import { diceTermsOf } from './tree';

/**
 * Tells, by a die's `term`, whether a stored roll drew it from the numbers 1 to `sides`, and not from
 * listed faces or a Fate die.
 */
export function ordinaryTermsOf(notation: string): (term: number) => boolean {
  // Most rolls have no such dice, and need not be parsed.
  if (!/[dwкд] *[{f]/i.test(fold(notation))) return () => true;
  try {
    const terms = diceTermsOf(readNotation(notation).expression);
    // The numbers count on through the repeats.
    return (term) => terms.length > 0 && 'sides' in terms[(term - 1) % terms.length]!.die;
  } catch (error) {
    // Release 0.1.0 stored the size `d(1d4,2)` as `d{1d4,2}`, which cannot be read again.
    if (error instanceof DiceError) return () => false;
    throw error;
  }
}
