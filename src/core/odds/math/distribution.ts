// Here and in the other inner loops of odds, arithmetic is imported from its own file: a call through
// notation's index costs a lookup each time.
import { add, compare, gcd, keyOf, type Rational, toInteger } from '../../notation/rational';
import { bitsOf, charge, checkMemory, checkTime, costOf, forEachCase } from '../budget';

/**
 * Value `values[i]` has the chance `weights[i] / denominator`. Values ascend and weights are above
 * 0. They sum to less than the denominator where explosions were cut off.
 */
export interface Distribution {
  values: Rational[];
  weights: bigint[];
  denominator: bigint;
}

const MAX_ARRAY_LENGTH = 4_000_000;

/** Collects weights by value, in any order. */
export class Histogram {
  size = 0;

  readonly #low: number;
  /** For whole values from `#low`. It is several times faster than the map, and needs no sorting. */
  readonly #array: (bigint | undefined)[];
  #map: Map<number | string, { value: Rational; weight: bigint }> | undefined;

  /** Takes a guess, which need not be right, of how many values will come and between what. */
  constructor(expected = 0, low = 0, high = -1) {
    const length = high - low + 1;
    const isDense = length > 0 && length <= Math.min(expected * 8, MAX_ARRAY_LENGTH);
    this.#low = isDense ? low : 0;
    this.#array = new Array<undefined>(isDense ? length : 0);
  }

  add(value: Rational, weight: bigint): void {
    const at = typeof value === 'number' ? value - this.#low : -1;
    if (at < 0 || at >= this.#array.length) return this.#addToMap(value, weight);
    const before = this.#array[at];
    if (before === undefined) this.#grow(weight);
    this.#array[at] = before === undefined ? weight : before + weight;
  }

  /** Adds each value of `source` plus `shift`, with its weight times `factor`. */
  addShifted(source: Histogram, shift: Rational, factor: bigint): void {
    for (let at = 0; at < source.#array.length; at++) {
      const weight = source.#array[at];
      if (weight !== undefined) this.add(add(source.#low + at, shift), weight * factor);
    }
    source.#map?.forEach(({ value, weight }) => this.add(add(value, shift), weight * factor));
  }

  #addToMap(value: Rational, weight: bigint): void {
    const key = keyOf(value);
    const bin = (this.#map ??= new Map()).get(key) as { weight: bigint } | undefined;
    // Fractions cost far more than integers, and show themselves only here. A new value must be sorted.
    charge(costOf((typeof key === 'string' ? 30 + key.length * 4 : 1) + (bin ? 0 : 8)));
    if (bin) bin.weight += weight;
    else {
      this.#map.set(key, { value, weight });
      this.#grow(weight);
    }
  }

  #grow(weight: bigint): void {
    if (++this.size % 4096 > 0) return;
    // So many weights no longer fit the processor's caches.
    if (this.size > 100_000) charge(costOf(4096 * 6));
    checkMemory(this.size, bitsOf(weight));
  }

  over(denominator: bigint): Distribution {
    const [values, weights]: [Rational[], bigint[]] = [[], []];
    for (let at = 0; at < this.#array.length; at++) {
      const weight = this.#array[at];
      if (weight === undefined) continue;
      values.push(this.#low + at);
      weights.push(weight);
    }
    if (!this.#map) return { values, weights, denominator };

    const bins = values.map((value, at) => ({ value, weight: weights[at]! }));
    const all = bins.concat([...this.#map.values()]).sort((a, b) => compare(a.value, b.value));
    return {
      values: all.map((bin) => bin.value),
      weights: all.map((bin) => bin.weight),
      denominator,
    };
  }
}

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
    // A part with a large scale has small weights.
    charge(costOf(values.length * 2, bits, values.length > 1 ? bitsOf(scale) / 2 : 0));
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
