import { badInput, limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import { fitsInt, tooLargeForInt } from '../notation';
import { countUpTo } from '../random/weighted';
import { bitsOf, charge, costOf } from './budget';
import type { Distribution } from './math/distribution';
import { sumOf } from './math/polynomial';
import { ratioOver } from './math/ratio';
import { type Rows, rowsOf } from './rows';

export interface Bounds {
  minimum: number | null;
  maximum: number | null;
}

const BLOCK = 32;

/** The exact chances of a roll's total. What is read from them is divided only when it is asked for. */
export class Totals {
  readonly minimum: number | null;
  readonly maximum: number | null;
  readonly cutOff: number;

  readonly #totals: number[];
  readonly #weights: bigint[];
  readonly #denominator: bigint;
  /** The weight of all the totals, which is short of the denominator by the cut-off. */
  readonly #followed: bigint;
  readonly #chanceOf: (ways: bigint) => number;
  /** A running sum for each block of totals. One for each total would double the memory. */
  readonly #waysBeforeBlock = [0n];

  /** Bounds are needed past a cut-off. */
  constructor({ values, weights, denominator }: Distribution, boundsPastCutOff?: () => Bounds) {
    if (values.length > LIMITS.totals) {
      const most = formatNumber(LIMITS.totals);
      throw limitExceeded(
        `odds may have at most ${most} totals: use a simulation of up to ${most} trials for an estimate`,
      );
    }
    this.#totals = values as number[];
    const [lowest, highest] = [this.#totals[0]!, this.#totals.at(-1)!];
    if (!fitsInt(lowest) || !fitsInt(highest)) throw tooLargeForInt('total');
    charge(costOf(values.length * 6, bitsOf(denominator)));

    this.#weights = weights;
    this.#denominator = denominator;
    this.#followed = boundsPastCutOff ? sumOf(weights) : denominator;
    this.#chanceOf = ratioOver(denominator);
    this.cutOff = this.#chanceOf(denominator - this.#followed);
    ({ minimum: this.minimum, maximum: this.maximum } =
      this.cutOff > 0 ? boundsPastCutOff!() : { minimum: lowest, maximum: highest });
  }

  rows(withFractions: boolean): Rows {
    const isExact = this.cutOff === 0;
    return rowsOf(this.#totals, this.#weights, this.#denominator, withFractions && isExact);
  }

  moments(): { mean: number; standardDeviation: number } {
    let [sum, sumOfSquares] = [0n, 0n];
    for (let row = 0; row < this.#totals.length; row++) {
      const total = BigInt(this.#totals[row]!);
      const weighted = this.#weights[row]! * total;
      sum += weighted;
      sumOfSquares += weighted * total;
    }
    const followed = this.#followed;
    const variance = ratioOver(followed * followed)(sumOfSquares * followed - sum * sum);
    return { mean: ratioOver(followed)(sum), standardDeviation: Math.sqrt(variance) };
  }

  atLeast(total: number): number {
    if (total <= (this.minimum ?? -Infinity)) return 1;
    return this.#chanceOf(this.#followed - this.#waysAtMost(Math.ceil(total) - 1));
  }

  atMost(total: number): number {
    if (total >= (this.maximum ?? Infinity)) return 1;
    return this.#chanceOf(this.#waysAtMost(total));
  }

  /**
   * The lowest total that `percent` of all rolls do not pass, or null if it lies past the cut-off.
   *
   * For example, `1d8` has 8 ways, and 37.5% of them is 3. The total 3 is the first with 3 ways at
   * or below it, so it is the answer. 37.6% needs 4 ways, and gives 4.
   */
  percentile(percent: number): number | null {
    const totals = this.#totals;
    const leftOut = this.#denominator - this.#followed;
    const [goesLower, goesHigher] = [this.minimum !== totals[0], this.maximum !== totals.at(-1)];

    let needed = waysToReach(percent, this.#denominator);
    if ((goesLower && needed <= leftOut) || (goesHigher && needed > this.#followed)) return null;
    // Unless the rolls that were cut off are high ones, they may count towards any total. Exactly
    // half of all rolls of `-1d6!` are -4 or less, but only with those.
    if (goesLower || !goesHigher) needed -= leftOut;

    let [low, high] = [0, totals.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#waysAtMost(totals[middle]!) >= needed) high = middle;
      else low = middle + 1;
    }
    return totals[low]!;
  }

  #waysAtMost(total: number): bigint {
    const rows = countUpTo(this.#totals, total);
    const [before, block] = [this.#waysBeforeBlock, Math.floor(rows / BLOCK)];
    const sumFrom = (start: number, end: number) => sumOf(this.#weights.slice(start * BLOCK, end));
    for (let at = before.length; at <= block; at++)
      before.push(before[at - 1]! + sumFrom(at - 1, at * BLOCK));
    return before[block]! + sumFrom(block, rows);
  }
}

export const isPercent = (percent: number) =>
  typeof percent === 'number' && percent >= 0 && percent <= 100;

export function checkedPercent(percent: number): number {
  if (isPercent(percent)) return percent;
  throw badInput('percent must be a number from 0 to 100', { argument: 'percent' });
}

/** Reads `percent` as the decimal that it prints as: the double nearest to 0.1 is above a tenth. */
function waysToReach(percent: number, denominator: bigint): bigint {
  const [mantissa, exponent] = percent.toExponential().split('e');
  const digits = mantissa!.replace('.', '');
  const decimalPlaces = digits.length - 1 - Number(exponent);
  const scale = 10n ** BigInt(decimalPlaces + 2);
  return (BigInt(digits) * denominator + scale - 1n) / scale;
}
