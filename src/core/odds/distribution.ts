import { add, compare, gcd, keyOf, type Rational, toInteger } from '../notation';
import { bitsOf, type CostBudget } from './cost-budget';
import { multiply, type Polynomial, power, zeros } from './polynomial';

/**
 * Value `values[i]` has the chance `weights[i] / denominator`. Values ascend and weights are above
 * 0. They sum to less than the denominator where explosions were cut off.
 */
export interface Distribution {
  values: Rational[];
  weights: bigint[];
  denominator: bigint;
}

export const certain = (value: Rational, weight = 1n): Distribution => ({
  values: [value],
  weights: [weight],
  denominator: 1n,
});

/** Collects weights by value, in any order. */
export class Histogram {
  readonly #bins = new Map<number | string, { value: Rational; weight: bigint }>();

  constructor(
    private readonly budget: CostBudget,
    private readonly bits: number,
  ) {}

  get bins() {
    return this.#bins.values();
  }

  get size(): number {
    return this.#bins.size;
  }

  add(value: Rational, weight: bigint): void {
    const key = keyOf(value);
    // Fractions cost far more than integers, and show themselves only here.
    if (typeof key === 'string') this.budget.arithmetic(30 + key.length * 4, 0);
    const bin = this.#bins.get(key);
    if (bin) bin.weight += weight;
    else if (weight !== 0n) {
      this.#bins.set(key, { value, weight });
      if (this.#bins.size % 4096 === 0) this.budget.checkSize(this.#bins.size, this.bits);
    }
  }

  over(denominator: bigint): Distribution {
    this.budget.arithmetic(this.size * 8, 0);
    const bins = [...this.bins].sort((a, b) => compare(a.value, b.value));
    return {
      values: bins.map(({ value }) => value),
      weights: bins.map(({ weight }) => weight),
      denominator,
    };
  }
}

export function mapValues(
  source: Distribution,
  change: (value: Rational) => Rational,
  budget: CostBudget,
) {
  const bits = bitsOf(source.denominator);
  budget.arithmetic(source.values.length * 2, bits);
  const histogram = new Histogram(budget, bits);
  source.values.forEach((value, index) => histogram.add(change(value), source.weights[index]!));
  return histogram.over(source.denominator);
}

/** Any operation on two independent values, pair by pair. */
export function combine(
  a: Distribution,
  b: Distribution,
  operation: (a: Rational, b: Rational) => Rational,
  budget: CostBudget,
): Distribution {
  const [aBits, bBits] = [bitsOf(a.denominator), bitsOf(b.denominator)];
  budget.arithmetic(a.values.length * b.values.length * 2, aBits + bBits, Math.min(aBits, bBits));
  const histogram = new Histogram(budget, aBits + bBits);
  a.values.forEach((left, i) => {
    b.values.forEach((right, j) =>
      histogram.add(operation(left, right), a.weights[i]! * b.weights[j]!),
    );
  });
  return histogram.over(a.denominator * b.denominator);
}

/** Whole values as `first + step * k`, for k from 0 to `span`: 10, 30 and 40 have a step of 10. */
export interface Grid {
  first: number;
  step: number;
  span: number;
}

// Small enough that 10,000 of them add up to a safe integer.
const isSmallInteger = (value: Rational): value is number =>
  typeof value === 'number' && Math.abs(value) < 1e11;

export function gridOf(values: Rational[]): Grid | undefined {
  if (!values.every(isSmallInteger)) return undefined;
  const first = values.reduce((a, b) => Math.min(a, b));
  const last = values.reduce((a, b) => Math.max(a, b));
  const step = values.reduce((shared, value) => wholeGcd(shared, value - first), 0) || 1;
  return { first, step, span: (last - first) / step };
}

const wholeGcd = (a: number, b: number): number => (b === 0 ? a : wholeGcd(b, a % b));

function toPolynomial({ values, weights }: Distribution, first: number, step: number): Polynomial {
  const placeOf = (value: Rational) => (toInteger(value) - first) / step;
  const polynomial = zeros(placeOf(values.at(-1)!) + 1);
  values.forEach((value, index) => (polynomial[placeOf(value)] = weights[index]!));
  return polynomial;
}

export function fromPolynomial(
  polynomial: Polynomial,
  first: number,
  step: number,
  denominator: bigint,
) {
  const result: Distribution = { values: [], weights: [], denominator };
  polynomial.forEach((weight, place) => {
    if (weight === 0n) return;
    result.values.push(first + step * place);
    result.weights.push(weight);
  });
  return result;
}

/** The sum of two independent values. */
export function sum(a: Distribution, b: Distribution, budget: CostBudget): Distribution {
  const [aGrid, bGrid] = [gridOf(a.values), gridOf(b.values)];
  if (!aGrid || !bGrid) return combine(a, b, add, budget);
  const step = wholeGcd(aGrid.span && aGrid.step, bGrid.span && bGrid.step) || 1;
  const span = (aGrid.span * aGrid.step + bGrid.span * bGrid.step) / step;
  if (span > a.values.length * b.values.length) return combine(a, b, add, budget);

  budget.storage(span, 0);
  budget.arithmetic(span * 3, bitsOf(a.denominator * b.denominator));
  const product = multiply(
    toPolynomial(a, aGrid.first, step),
    toPolynomial(b, bGrid.first, step),
    budget,
  );
  return fromPolynomial(product, aGrid.first + bGrid.first, step, a.denominator * b.denominator);
}

/** The sum of `count` independent values from one distribution. */
export function repeatedSum(one: Distribution, count: number, budget: CostBudget): Distribution {
  if (count <= 1) return count === 0 ? certain(0) : one;
  const grid = gridOf(one.values);
  if (grid && grid.span <= one.values.length * 100) {
    const powered = power(toPolynomial(one, grid.first, grid.step), count, budget);
    return fromPolynomial(powered, grid.first * count, grid.step, one.denominator ** BigInt(count));
  }
  let total = one;
  for (let added = 1; added < count; added++) total = sum(total, one, budget);
  return total;
}

/** Exclusive cases together: each one's chances, scaled by its weight over `denominator`. */
export function mixture(
  cases: Iterable<[weight: bigint, Distribution]>,
  denominator: bigint,
  budget: CostBudget,
): Distribution {
  let shared = 1n;
  let histogram = new Histogram(budget, 0);
  for (const [weight, part] of cases) {
    if (shared % part.denominator !== 0n) {
      const growth = part.denominator / gcd(shared, part.denominator);
      shared *= growth;
      budget.storage(histogram.size * 2, bitsOf(shared));
      const rescaled = new Histogram(budget, bitsOf(shared));
      for (const bin of histogram.bins) rescaled.add(bin.value, bin.weight * growth);
      histogram = rescaled;
    }
    const scale = weight * (shared / part.denominator);
    budget.arithmetic(part.values.length * 2, bitsOf(shared), bitsOf(scale));
    part.values.forEach((value, index) => histogram.add(value, part.weights[index]! * scale));
  }
  return histogram.over(shared * denominator);
}
