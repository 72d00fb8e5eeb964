// What a state of the walk holds: the sums that its adders can have reached.
import { add, multiply, type Rational, toInteger } from '../../notation/rational';
import { charge, costOf } from '../budget';
import { type Distribution, Histogram } from '../math/histogram';
import { gridOf } from '../math/sums';
import { type Adder, isAdder, type Reading } from './readers';
import type { Progress, Step } from './steps';

export interface Sums extends Pick<Histogram, 'size' | 'add' | 'over'> {
  addShifted(source: Sums, shift: Rational, factor: bigint): void;
}

/** One adder's part of a packed number. */
interface Digit {
  reading: number;
  adder: Adder;
  /** Scores count from this, so that none is negative. */
  lowest: number;
  /** One more than its largest value. */
  base: number;
  unit: Rational;
  /** The least and the most that a die has added so far. */
  gains: [number, number];
}

/**
 * The sums of all a walk's adders, as the digits of one number. Adding two such numbers adds each sum,
 * so a state can hold them in a histogram, which is far cheaper than a state for each.
 */
export class Packing {
  /** Whether every packed number is a safe integer. */
  readonly isWhole: boolean;
  /** Whether the number is just one sum: that of a lone adder, or that of all together. */
  readonly isOneSum: boolean;
  readonly #digits: Digit[] = [];
  #stepsDone = 0;

  constructor(
    readings: Reading[],
    private readonly views: Progress[],
    steps: Step[],
    addsUp: boolean,
  ) {
    // One sum needs no packing, and only it can have fractions: those of a group's members.
    this.isOneSum = addsUp || readings.filter(({ reader }) => isAdder(reader)).length < 2;
    readings.forEach(({ reader: adder }, reading) => {
      if (!isAdder(adder)) return;
      const scores = this.isOneSum ? [0] : steps.map(({ value }) => toInteger(adder.score(value)));
      const lowest = scores.reduce((a, b) => Math.min(a, b), scores[0] ?? 0);
      const span = scores.reduce((a, b) => Math.max(a, b), lowest) - lowest;
      const base = span * views[reading]!.size + 1;
      this.#digits.push({ reading, adder, lowest, base, unit: 1, gains: [Infinity, -Infinity] });
    });
    // With the widest digit lowest, packed numbers come in the longest ranges.
    this.#digits.sort((a, b) => b.base - a.base);
    let unit: Rational = 1;
    for (const digit of this.#digits) unit = multiply((digit.unit = unit), digit.base);
    const values = steps.flatMap(({ value }) =>
      this.#digits.map(({ adder }) => adder.score(value)),
    );
    this.isWhole = typeof unit === 'number' && gridOf([0, ...values], Infinity) !== undefined;
  }

  /** For each reading, what a die of this value adds to the packed number. */
  gainsOf(value: Rational): Rational[] {
    const gains: Rational[] = this.views.map(() => 0);
    for (const digit of this.#digits) {
      const gain = multiply(add(digit.adder.score(value), -digit.lowest), digit.unit);
      const [least, most] = digit.gains;
      digit.gains = [Math.min(least, toInteger(gain)), Math.max(most, toInteger(gain))];
      gains[digit.reading] = gain;
    }
    this.#stepsDone++;
    return gains;
  }

  histogramFor(seen: number[]): Histogram {
    let [low, high, dice] = [0, 0, 0];
    for (const { reading, gains } of this.#digits.filter(({ reading }) => seen[reading])) {
      [low, high] = [low + gains[0] * seen[reading]!, high + gains[1] * seen[reading]!];
      dice += seen[reading]!;
    }
    return new Histogram(dice * this.#stepsDone + 1, low, high);
  }

  /** Puts each adder's sum at its place in `results`. */
  unpack(packed: Rational, results: Rational[]): void {
    if (this.isOneSum && this.#digits[0]) return void (results[this.#digits[0].reading] = packed);
    let rest = typeof packed === 'number' ? packed : packed.numerator;
    for (const { reading, lowest, base } of this.#digits) {
      const digit = typeof rest === 'number' ? rest % base : Number(rest % BigInt(base));
      results[reading] = digit + lowest * this.views[reading]!.size;
      rest = typeof rest === 'number' ? (rest - digit) / base : rest / BigInt(base);
    }
  }
}

/** Whole sums without their weights, as ranges. A rehearsal counts millions of them this way. */
export class SumRanges implements Sums {
  size = 0;
  /** The start of each range and the number after its end, ascending. */
  #ends: number[] = [];

  add(value: number): void {
    [this.#ends, this.size] = [[value, value + 1], 1];
  }

  addShifted(source: SumRanges, shift: number): void {
    const [own, more, ends] = [this.#ends, source.#ends, [] as number[]];
    charge(costOf((own.length + more.length) / 8));
    this.size = 0;
    for (let i = 0, j = 0, reached = -Infinity; i < own.length || j < more.length;) {
      const isOwn = j === more.length || (i < own.length && own[i]! <= more[j]! + shift);
      const start = isOwn ? own[i++]! : more[j++]! + shift;
      const end = isOwn ? own[i++]! : more[j++]! + shift;
      if (end <= reached) continue;
      this.size += end - Math.max(start, reached);
      if (start > reached) ends.push(start, end);
      else ends[ends.length - 1] = end;
      reached = end;
    }
    this.#ends = ends;
  }

  over(denominator: bigint): Distribution {
    const values: number[] = [];
    for (let at = 0; at < this.#ends.length; at += 2)
      for (let value = this.#ends[at]!; value < this.#ends[at + 1]!; value++) values.push(value);
    return { values, weights: values.map(() => 1n), denominator };
  }
}
