// The totals of a roll's results, as they come up together.
import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import {
  type Expression,
  fitsInt,
  pastLimit,
  readNotation,
  repeatsOf,
  toInteger,
  TOTAL_MUST_FIT,
} from '../notation';
import type { RollSpec } from '../roll-spec';
import { charge, costOf } from './budget';
import { Calculator } from './calculator';
import { totalsOf } from './exact-odds';
import { combine, type Distribution, mapValues } from './math/distribution';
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

  const [calculator, tuples] = [new Calculator(root), new Tuples()];
  const { values, weights, denominator } = tuplesOf(root, calculator, tuples);
  checkCount(values.length);

  const rows = values.map((tuple, row) => ({
    totals: tuples.listOf(tuple),
    weight: weights[row]!,
  }));
  const width = rows[0]!.totals.length;
  charge(costOf(rows.length * (20 + width)));
  rows.sort((a, b) => compareLists(a.totals, b.totals));
  const numbers = new Int32Array(rows.length * width);
  rows.forEach(({ totals }, row) => {
    if (!totals.every(fitsInt)) throw pastLimit(TOTAL_MUST_FIT);
    numbers.set(totals, row * width);
  });
  const bases = withFractions && sumOf(weights) === denominator ? calculator.bases : undefined;
  return rowsOf(
    numbers,
    rows.map(({ weight }) => weight),
    denominator,
    bases,
  );
}

function tuplesOf(root: Expression, calculator: Calculator, tuples: Tuples): Distribution {
  function join(earlier: Distribution, later: Distribution): Distribution {
    checkCount(earlier.values.length * later.values.length);
    return combine(earlier, later, (a, b) =>
      tuples.numberOf(tuples.listOf(a).concat(tuples.listOf(b))),
    );
  }
  function of(node: Expression): Distribution {
    if (node.kind === 'sequence')
      return calculator.overCases(node, 'tuples', () => node.statements.map(of).reduce(join));
    const totals = calculator.rounded(node);
    checkCount(totals.values.length);
    return mapValues(totals, (total) => tuples.numberOf([toInteger(total)]));
  }

  const once = of(calculator.results);
  checkCount(once.values.length ** repeatsOf(root));
  return new Array<Distribution>(repeatsOf(root)).fill(once).reduce(join);
}

function compareLists(a: number[], b: number[]): number {
  let at = 0;
  while (at < a.length - 1 && a[at] === b[at]) at++;
  return a[at]! - b[at]!;
}
