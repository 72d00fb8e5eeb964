import { compare, gcd, type Rational, toInteger } from '../../notation/rational';
import { bitsOf, charge, checkMemory, checkTime, costOf, forEachCase } from '../budget';
import { type Distribution, Histogram } from './histogram';

export type { Distribution };

export const certain = (value: Rational): Distribution => ({
  values: [value],
  weights: [1n],
  denominator: 1n,
});

export const isCertain = ({ weights, denominator }: Distribution) =>
  weights.length === 1 && weights[0] === denominator;

export function histogramAround(expected: number, samples: Rational[]): Histogram {
  let [low, high] = [Infinity, -Infinity];
  for (const sample of samples) {
    low = Math.min(low, toInteger(sample));
    high = Math.max(high, toInteger(sample));
  }
  return new Histogram(expected, low, high);
}

export function mapValues(source: Distribution, change: (value: Rational) => Rational) {
  const { weights, denominator } = source;
  charge(costOf(weights.length / 2));
  const values = source.values.map((value) => change(value));
  const ascends = values.every((value, at) => at === 0 || compare(values[at - 1]!, value) < 0);
  if (ascends) return { values, weights, denominator };
  charge(costOf(weights.length * 1.5));
  const histogram = histogramAround(values.length, values);
  values.forEach((value, at) => histogram.add(value, weights[at]!));
  return histogram.over(denominator);
}

/** Any operation on two independent values, pair by pair. */
export function combine(
  a: Distribution,
  b: Distribution,
  operation: (a: Rational, b: Rational) => Rational,
): Distribution {
  if (isCertain(a) && isCertain(b)) return certain(operation(a.values[0]!, b.values[0]!));
  if (isCertain(b)) return mapValues(a, (left) => operation(left, b.values[0]!));
  const pairs = a.values.length * b.values.length;
  const [aBits, bBits] = [bitsOf(a.denominator), bitsOf(b.denominator)];
  const costOfRow = costOf(a.values.length * 1.5, aBits + bBits, Math.min(aBits, bBits));
  checkTime(costOfRow * b.values.length);

  const endsOf = ({ values }: Distribution) => [values[0]!, values.at(-1)!];
  const corners = endsOf(a).flatMap((x) => endsOf(b).map((y) => operation(x, y)));
  const histogram = histogramAround(pairs, corners);
  const before = [0n];
  for (const weight of a.weights) before.push(before.at(-1)! + weight);

  forEachCase(b.values.length, (j) => {
    charge(costOfRow);
    // Neighbours that give one result, as most do in a rounded quotient, are weighed together.
    const [right, rightWeight] = [b.values[j]!, b.weights[j]!];
    const isUnit = rightWeight === 1n;
    let [start, result] = [0, operation(a.values[0]!, right)];
    for (let end = 1; end <= a.values.length; end++) {
      const next = end < a.values.length ? operation(a.values[end]!, right) : NaN;
      if (next === result) continue;
      const weight = end - start === 1 ? a.weights[start]! : before[end]! - before[start]!;
      histogram.add(result, isUnit ? weight : weight * rightWeight);
      start = end;
      result = next;
    }
  });
  return histogram.over(a.denominator * b.denominator);
}

/** Exclusive cases together: each one's chances, scaled by its weight over `denominator`. */
export function mixture(
  count: number,
  caseOf: (index: number) => [weight: bigint, Distribution],
  denominator = 1n,
): Distribution {
  let [shared, bits] = [1n, 0];
  let histogram: Histogram | undefined;
  const addScaled = ({ values, weights }: Distribution, scale: bigint) => {
    charge(costOf(values.length * 2, bits, values.length > 1 ? bitsOf(scale) : 0));
    for (let at = 0; at < values.length; at++) histogram!.add(values[at]!, weights[at]! * scale);
  };

  forEachCase(count, (index) => {
    const [weight, part] = caseOf(index);
    if (!histogram || (shared !== part.denominator && shared % part.denominator !== 0n)) {
      const growth = part.denominator / gcd(shared, part.denominator);
      const earlier = histogram?.over(shared) ?? { values: [], weights: [], denominator: 1n };
      const values = earlier.values.concat(part.values);
      shared *= growth;
      checkMemory(values.length, (bits = bitsOf(shared)));
      histogram = histogramAround(values.length, values);
      addScaled(earlier, growth);
    }
    addScaled(part, shared === part.denominator ? weight : weight * (shared / part.denominator));
  });
  return (histogram ?? new Histogram()).over(shared * denominator);
}

/** What comes of each value of `source`, all together. */
export function flatMap(source: Distribution, given: (value: Rational) => Distribution) {
  const { values, weights, denominator } = source;
  if (isCertain(source)) return given(values[0]!);
  return mixture(values.length, (at) => [weights[at]!, given(values[at]!)], denominator);
}

/** Joins distributions that each cover a different part of the rolls. */
export const either = (...parts: Distribution[]) => mixture(parts.length, (at) => [1n, parts[at]!]);
