// From what is rolled to its exact odds.
import { LIMITS } from '../limits';
import { type Expression, fitsInt, rangeOf, readNotation, toInteger } from '../notation';
import type { RollSpec } from '../roll-spec';
import { charge, costOf } from './budget';
import { Calculator } from './calculator';
import { totalsOfDraw } from './draw';
import { sumOf } from './math/polynomial';
import { fromPolynomial } from './math/sums';
import { type Bounds, Totals } from './totals';

export function totalsOf(spec: RollSpec): Totals {
  if (spec.bag) {
    const totals = totalsOfDraw(spec.bag);
    return new Totals(totals, [totals.denominator]);
  }
  if (spec.probabilities) {
    charge(costOf(spec.probabilities.length * 3));
    const weights = spec.probabilities.map(BigInt);
    const denominator = sumOf(weights);
    return new Totals(fromPolynomial(weights, 1, 1, denominator), [denominator]);
  }
  return totalsOfExpression(readNotation(spec.notation).expression);
}

function totalsOfExpression(root: Expression): Totals {
  const calculator = new Calculator(root);
  const totals = calculator.totals();
  return new Totals(
    totals,
    calculator.bases,
    calculator.mayCutOff ? () => boundsPastCutOff(root) : undefined,
  );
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
