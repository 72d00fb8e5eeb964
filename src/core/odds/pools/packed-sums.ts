import { add, multiply, type Rational, toInteger } from '../../notation/rational';
import { isAdder, type Reading } from './readers';
import type { Progress, Step } from './steps';

/** One adder's part of the packed number. Its scores count from the lowest, so that none is negative. */
interface Digit {
  reading: number;
  lowest: number;
  /** One more than its largest value. */
  base: number;
  unit: Rational;
}

/**
 * The sums of all a walk's adders, as the digits of one number. Adding two such numbers adds each sum,
 * so a state can hold them in a histogram, which is far cheaper than a state for each.
 */
export class PackedSums {
  readonly #digits: Digit[] = [];

  constructor(
    private readonly readings: Reading[],
    private readonly views: Progress[],
    steps: Step[],
  ) {
    // A lone adder needs no packing, and only it can have fractions: those of a group's members.
    const isAlone = readings.filter(({ reader }) => isAdder(reader)).length === 1;
    let unit: Rational = 1;
    readings.forEach(({ reader }, reading) => {
      if (!isAdder(reader)) return;
      const scores = isAlone ? [0] : steps.map(({ value }) => toInteger(reader.score(value)));
      const lowest = scores.reduce((a, b) => Math.min(a, b));
      const base = (scores.reduce((a, b) => Math.max(a, b)) - lowest) * views[reading]!.size + 1;
      this.#digits.push({ reading, lowest, base, unit });
      unit = multiply(unit, base);
    });
  }

  /** For each reading, what a die of this value adds to the packed number. */
  gainsOf(value: Rational): Rational[] {
    return this.readings.map(({ reader }, at) => {
      if (!isAdder(reader)) return 0;
      const { lowest, unit } = this.#digits.find(({ reading }) => reading === at)!;
      return multiply(add(reader.score(value), -lowest), unit);
    });
  }

  /** Puts each adder's sum at its place in `results`. */
  unpack(packed: Rational, results: Rational[]): void {
    if (this.#digits.length === 1) return void (results[this.#digits[0]!.reading] = packed);
    let rest = typeof packed === 'number' ? BigInt(packed) : packed.numerator;
    for (const { reading, lowest, base } of this.#digits) {
      results[reading] = Number(rest % BigInt(base)) + lowest * this.views[reading]!.size;
      rest /= BigInt(base);
    }
  }
}
