// The totals of a roll's results, as they come up together.
import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import {
  type Expression,
  fitsInt,
  isResult,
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
import { totalsOf } from './exact-odds';
import { combine, type Distribution } from './math/distribution';
import { sumOf } from './math/polynomial';
import { Tuples } from './math/tuples';
import { type Rows, rowsOf } from './rows';

function checkCount(count: number): void {
  if (count <= LIMITS.totals) return;
  throw limitExceeded(
    `odds may have at most ${formatNumber(LIMITS.totals)} results: ask about fewer results or repeats at once`,
  );
}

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
