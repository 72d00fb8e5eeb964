import { LIMITS } from '../limits';
import { type Expression, fitsInt, rangeOf, toInteger } from '../notation';

/**
 * The minimum and maximum of odds that have a cut-off. The rolls that were left out may reach past
 * the computed totals, so these come from the notation's range: no roll is ever outside them, but
 * a roll may be unable to reach them. `{1d6!}=600` has the maximum 1, though it is always 0.
 */
export function boundsPastCutOff(expression: Expression) {
  const unlimited = rangeOf(expression, Infinity);
  const withinLimit = rangeOf(expression, LIMITS.diceInRoll);
  const bound = (end: 'low' | 'high') =>
    fitsInt(toInteger(unlimited[end])) ? toInteger(withinLimit[end]) : null;
  return { minimum: bound('low'), maximum: bound('high') };
}
