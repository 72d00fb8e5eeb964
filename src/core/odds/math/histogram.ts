// Here and in the other inner loops of odds, arithmetic is imported from its own file: a call through
// notation's index costs a lookup each time.
import { add, compare, keyOf, type Rational } from '../../notation/rational';
import { bitsOf, charge, checkMemory, costOf } from '../budget';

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

    const bins = values
      .map((value, at) => ({ value, weight: weights[at]! }))
      .concat([...this.#map.values()])
      .sort((a, b) => compare(a.value, b.value));
    return {
      values: bins.map(({ value }) => value),
      weights: bins.map(({ weight }) => weight),
      denominator,
    };
  }
}
