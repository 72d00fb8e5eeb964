import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import { fitsInt, pastLimit, readNotation, TOTAL_MUST_FIT } from '../notation';
import type { RollSpec } from '../roll-spec';
import { boundsPastCutOff } from './bounds';
import { Calculator } from './calculator';
import { type Distribution, fromPolynomial } from './distribution';
import { bitsOf, CostBudget } from './cost-budget';
import { percentileOf, type RunningSums } from './percentile';
import { sumOf } from './polynomial';
import { lowestTerms, ratioOver } from './ratio';

/** Odds as columns, one row for each total, which cross between threads cheaply. */
export interface OddsTable {
  spec: RollSpec;
  totals: number[];
  probabilities: number[];
  atLeast: number[];
  atMost: number[];
  fractions: string[] | null;
  minimum: number | null;
  maximum: number | null;
  mean: number;
  standardDeviation: number;
  cutOff: number;
  /** The total for a percent. Between threads it is a Map of only those that were asked for. */
  percentiles: { get(percent: number): number | null | undefined };
}

export interface OddsRequest {
  spec: RollSpec;
  withFractions: boolean;
}

type Columns = Omit<OddsTable, 'spec' | 'percentiles'> & RunningSums;

export function computeOdds(request: OddsRequest, budget = new CostBudget()): OddsTable {
  const { waysAtMost, denominator, ...columns } = columnsOf(request, budget);
  const sums = { ...columns, waysAtMost, denominator };
  const percentiles = { get: (percent: number) => percentileOf(sums, percent) };
  return { ...columns, spec: request.spec, percentiles };
}

function columnsOf({ spec, withFractions }: OddsRequest, budget: CostBudget): Columns {
  if (spec.probabilities) {
    const weights = spec.probabilities.map(BigInt);
    const die = fromPolynomial(weights, 1, 1, sumOf(weights));
    return tabulate(die, withFractions ? [die.denominator] : undefined, budget);
  }

  const { expression } = readNotation(spec.notation);
  const calculator = new Calculator(expression, budget);
  const totals = calculator.totals();
  const table = tabulate(totals, withFractions ? [...calculator.dieWeights] : undefined, budget);
  return table.cutOff > 0 ? { ...table, ...boundsPastCutOff(expression) } : table;
}

function tabulate(
  distribution: Distribution,
  bases: bigint[] | undefined,
  budget: CostBudget,
): Columns {
  const { weights, denominator } = distribution;
  const totals = distribution.values as number[];
  if (totals.length > LIMITS.totals) {
    throw limitExceeded(
      `odds may have at most ${formatNumber(LIMITS.totals)} totals, and these have ${formatNumber(totals.length)}: ` +
        `use a simulation of up to ${formatNumber(LIMITS.totals)} trials for an estimate`,
    );
  }
  if (!totals.every(fitsInt)) throw pastLimit(TOTAL_MUST_FIT);
  budget.arithmetic(totals.length * 30, bitsOf(denominator) * 3);

  const chanceOf = ratioOver(denominator);
  const covered = sumOf(weights);
  const [atLeast, atMost]: [number[], number[]] = [[], []];
  const waysAtMost: bigint[] = [];
  let [below, sum, sumOfSquares] = [0n, 0n, 0n];
  weights.forEach((weight, row) => {
    const total = BigInt(totals[row]!);
    atLeast.push(chanceOf(covered - below));
    atMost.push(chanceOf((below += weight)));
    waysAtMost.push(below);
    sum += weight * total;
    sumOfSquares += weight * (total * total);
  });

  return {
    totals,
    probabilities: weights.map(chanceOf),
    atLeast,
    atMost,
    waysAtMost,
    denominator,
    fractions: bases && covered === denominator ? fractionsOf(distribution, bases, budget) : null,
    minimum: totals[0]!,
    maximum: totals.at(-1)!,
    mean: ratioOver(covered)(sum),
    standardDeviation: Math.sqrt(ratioOver(covered * covered)(sumOfSquares * covered - sum * sum)),
    cutOff: chanceOf(denominator - covered),
  };
}

function fractionsOf({ weights, denominator }: Distribution, bases: bigint[], budget: CostBudget) {
  const bits = bitsOf(denominator);
  const digits = Math.log10(2) * weights.reduce((all, weight) => all + bitsOf(weight) + bits, 0);
  if (digits > LIMITS.answerBytes) {
    throw limitExceeded(
      `the fractions would pass the limit of ${LIMITS.answerBytes / 1e6} MB: leave out fraction`,
    );
  }
  budget.arithmetic(weights.length * (40 + bases.length * 6), bits, bits / 4);
  return weights.map((weight) => lowestTerms(weight, denominator, bases));
}
