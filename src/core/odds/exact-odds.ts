// From what is rolled to its exact odds.
import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import {
  type Expression,
  fitsInt,
  isResult,
  rangeOf,
  type Rational,
  readNotation,
  repeatsOf,
  statementsOf,
  toInteger,
  tooLargeForInt,
} from '../notation';
import type { RollSpec } from '../roll-spec';
import { charge, costOf } from './budget';
import { Calculator, constantPart } from './calculator';
import { totalsOfDraw } from './draw';
import { combine, type Distribution } from './math/distribution';
import { sumOf } from './math/polynomial';
import { repeatedSum, weightedDie } from './math/sums';
import { Tuples } from './math/tuples';
import { type Rows, rowsOf } from './rows';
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

/** The totals of a roll's results, as they come up together. */
export function resultRows(spec: RollSpec, withFractions: boolean): Rows {
  const root = spec.bag || spec.probabilities ? undefined : readNotation(spec.notation).expression;
  if (root?.kind !== 'sequence' && root?.kind !== 'repeat')
    return totalsOf(spec).rows(withFractions);

  const tuples = new Tuples();
  const { values, weights, denominator } = tuplesOf(root, tuples);
  const rows = values.map((tuple, row) => ({ row, totals: tuples.listOf(tuple) }));
  const width = rows[0]!.totals.length;
  charge(costOf(rows.length * (20 + width)));
  rows.sort((a, b) => compareLists(a.totals, b.totals));
  const numbers = new Int32Array(rows.length * width);
  rows.forEach(({ totals }, row) => {
    if (!totals.every(fitsInt)) throw tooLargeForInt('total');
    numbers.set(totals, row * width);
  });
  const isExact = sumOf(weights) === denominator;
  const sorted = rows.map(({ row }) => weights[row]!);
  return rowsOf(numbers, sorted, denominator, withFractions && isExact);
}

function tuplesOf(root: Expression, tuples: Tuples): Distribution {
  const [calculator, results] = [new Calculator(root), statementsOf(root).filter(isResult)];
  const part = results.reduce((earlier, result) => {
    // The lists of any one length are the beginnings of as many rows.
    let [count, latest] = [0, 0];
    function append(tuple: Rational, total: Rational): number {
      const longer = tuples.append(tuple, toInteger(total));
      if (longer > latest) checkCount(++count);
      latest = Math.max(latest, longer);
      return longer;
    }
    return calculator.pair(earlier, calculator.rounded(result), append, (a, b) => {
      checkCount(a.values.length * b.values.length);
      return combine(a, b, append);
    });
  }, constantPart(Tuples.EMPTY));

  const once = calculator.oddsOf(part);
  checkCount(once.values.length ** repeatsOf(root));
  return new Array<Distribution>(repeatsOf(root))
    .fill(once)
    .reduce((a, b) => combine(a, b, (tuple, more) => tuples.appendAll(tuple, tuples.listOf(more))));
}

function compareLists(a: number[], b: number[]): number {
  let at = 0;
  while (at < a.length - 1 && a[at] === b[at]) at++;
  return a[at]! - b[at]!;
}

function checkCount(count: number): void {
  if (count <= LIMITS.totals) return;
  const limit = `odds may have at most ${formatNumber(LIMITS.totals)} results`;
  throw limitExceeded(`${limit}: ask about fewer results or repeats at once`);
}
