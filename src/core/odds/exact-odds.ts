// From what is rolled to its exact odds.
import { LIMITS } from '../limits';
import {
  type Expression,
  fitsInt,
  isResult,
  rangeOf,
  readNotation,
  repeatsOf,
  statementsOf,
  toInteger,
} from '../notation';
import type { RollSpec } from '../roll-spec';
import { Calculator } from './calculator';
import { totalsOfDraw } from './draw';
import { repeatedSum, weightedDie } from './math/sums';
import { type Bounds, Totals } from './totals';

export function totalsOf(spec: RollSpec): Totals {
  if (spec.bag) return totalsOfDraw(spec.bag);
  if (spec.probabilities) return new Totals(weightedDie(spec.probabilities));
  const root = readNotation(spec.notation).expression;
  return totalsBy(root, statementsOf(root).filter(isResult), root);
}

/** The totals of each result of one repeat, by itself. */
export const totalsOfEachResult = (root: Expression): Totals[] =>
  statementsOf(root)
    .filter(isResult)
    .map((result) => totalsBy(root, [result], result));

/** `whole` is the sum of the results, and of any repeats of them. */
function totalsBy(root: Expression, results: Expression[], whole: Expression): Totals {
  const calculator = new Calculator(root);
  const totals = repeatedSum(calculator.oddsOf(calculator.totalOf(results)), repeatsOf(whole));
  const bounds = calculator.mayCutOff ? () => boundsPastCutOff(whole) : undefined;
  return new Totals(totals, bounds);
}

/**
 * The minimum and maximum of odds that have a cut-off. The rolls that were left out may reach past
 * the computed totals, so these come from the notation's range: no roll is ever outside them, but
 * a roll may be unable to reach them. `{1d6!}=600` has the maximum 1, though it is always 0.
 */
export function boundsPastCutOff(expression: Expression): Bounds {
  const unlimited = rangeOf(expression, Infinity);
  const withinLimit = rangeOf(expression, LIMITS.diceInRoll);
  const bound = (end: 'low' | 'high') =>
    fitsInt(toInteger(unlimited[end])) ? toInteger(withinLimit[end]) : null;
  return { minimum: bound('low'), maximum: bound('high') };
}
