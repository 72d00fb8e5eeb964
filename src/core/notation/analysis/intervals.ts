// Arithmetic on ranges of exact numbers.
import {
  add,
  compare,
  EXTREMES,
  floor,
  isInfinite,
  multiply,
  negate,
  type Rational,
} from '../rational';

/** Bounds that hold every value of an expression. Either may be infinite. */
export interface Range<T extends Rational = Rational> {
  low: T;
  high: T;
}

export const spanning = <T extends Rational>(values: T[]): Range<T> => ({
  low: values.reduce(EXTREMES.min),
  high: values.reduce(EXTREMES.max),
});

export const plus = (a: Rational, b: Rational) =>
  isInfinite(a) ? a : isInfinite(b) ? b : add(a, b);

export function times(a: Rational, b: Rational): Rational {
  if (a === 0 || b === 0) return 0;
  return isInfinite(a) || isInfinite(b) ? compare(a, 0) * compare(b, 0) * Infinity : multiply(a, b);
}

export const negated = ({ low, high }: Range): Range => ({ low: negate(high), high: negate(low) });
export const added = (a: Range, b: Range) => ({
  low: plus(a.low, b.low),
  high: plus(a.high, b.high),
});
export const multiplied = (a: Range, b: Range) =>
  spanning([
    times(a.low, b.low),
    times(a.low, b.high),
    times(a.high, b.low),
    times(a.high, b.high),
  ]);
export const either = (a: Range, b: Range) => spanning([a.low, a.high, b.low, b.high]);

export const floored = ({ low, high }: Range): Range => ({ low: floor(low), high: floor(high) });

export const ZERO: Range = { low: 0, high: 0 };

export const includesZero = ({ low, high }: Range) => compare(low, 0) <= 0 && compare(high, 0) >= 0;
