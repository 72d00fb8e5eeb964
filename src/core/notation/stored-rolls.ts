// What can be worked out about a roll of any release, from its notation and its faces.
import { unlessRefused } from './errors';
import { readNotation } from './pipeline';
import { FaceSupply, type HeldDie } from './roll/faces';
import { type DieResult, type Totals, unlabelledTotals } from './roll/result';
import { totalsOf } from './roll/roll';
import { rollTree } from './roll/roll-tree';
import { fold } from './syntax/scanner';
import { diceTermsOf } from './syntax/walk';

export interface EarlierRoll {
  notation: string;
  dice: readonly Pick<DieResult, 'face' | 'isRerolled' | 'isExploded'>[];
}

export function allHeld({ dice }: EarlierRoll): HeldDie[] {
  let cascade = 0;
  return dice.map(({ face, isRerolled, isExploded }, index) => ({
    dieNumber: index + 1,
    face,
    cascade: isRerolled || isExploded ? cascade : cascade++,
  }));
}

export const replay = (roll: EarlierRoll) =>
  rollTree(readNotation(roll.notation).expression, new FaceSupply([], allHeld(roll)));

export function totalsOfRoll(roll: EarlierRoll & { total?: number }): Totals {
  if (roll.total === undefined) return totalsOf(replay(roll), roll.notation);
  // Most rolls have one result and no label, and need not be parsed.
  if (!/[[;]|^ *\d+ *#/.test(fold(roll.notation))) return unlabelledTotals(roll.total);
  // Release 0.1.0 stored the size `d(1,2)` as `d{1,2}`, a die that its faces need not fit.
  return unlessRefused(() => totalsOf(replay(roll), roll.notation)) ?? unlabelledTotals(roll.total);
}

/**
 * Tells, by a die's `term`, whether a stored roll drew it from the numbers 1 to `sides`, and not from
 * listed faces or a Fate die.
 */
export function ordinaryTermsOf(notation: string): (term: number) => boolean {
  // Most rolls have no such dice, and need not be parsed.
  if (!/[dwкд] *[{f]/i.test(fold(notation))) return () => true;
  // Release 0.1.0 stored the size `d(1d4,2)` as `d{1d4,2}`, which cannot be read again.
  const terms = unlessRefused(() => diceTermsOf(readNotation(notation).expression)) ?? [];
  // The numbers count on through the repeats.
  return (term) => terms.length > 0 && 'sides' in terms[(term - 1) % terms.length]!.die;
}
