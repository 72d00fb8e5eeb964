/**
 * Exact rational arithmetic. A safe integer is a plain number, which keeps ordinary rolls fast;
 * anything else is a fraction in lowest terms. So each value has one form.
 */
export type Rational = number | Fraction;

interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export function gcd(a: bigint, b: bigint): bigint {
  if (a < 0n) a = -a;
  if (b < 0n) b = -b;
  while (b > MAX_SAFE) [a, b] = [b, a % b];
  if (b <= 1n) return b === 0n ? a : b;
  // The last steps are several times quicker in plain numbers.
  return BigInt(gcdOfNumbers(Number(b), Number(a % b)));
}

const gcdOfNumbers = (a: number, b: number): number => (b === 0 ? a : gcdOfNumbers(b, a % b));

function fromReduced(numerator: bigint, denominator: bigint): Rational {
  const isSafe = denominator === 1n && Number.isSafeInteger(Number(numerator));
  return isSafe ? Number(numerator) : { numerator, denominator };
}

const numeratorOf = (value: Rational) =>
  typeof value === 'number' ? BigInt(value) : value.numerator;
const denominatorOf = (value: Rational) => (typeof value === 'number' ? 1n : value.denominator);

export function fromDecimal(text: string): Rational {
  const [whole = '', decimals = ''] = text.split('.');
  const power = fromReduced(10n ** BigInt(decimals.length), 1n);
  return divide(fromReduced(BigInt(whole + decimals), 1n), power);
}

// Sums and products cancel common factors first (Knuth, TAOCP 4.5.1). A long fraction then meets
// only short numbers in gcd(), which is far quicker than reducing the whole result.

export function add(a: Rational, b: Rational): Rational {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  const shared = gcd(denominatorOf(a), denominatorOf(b));
  const numerator =
    numeratorOf(a) * (denominatorOf(b) / shared) + numeratorOf(b) * (denominatorOf(a) / shared);
  const common = gcd(numerator, shared);
  return fromReduced(numerator / common, (denominatorOf(a) / shared) * (denominatorOf(b) / common));
}

export function negate(value: Rational): Rational {
  return typeof value === 'number' ? 0 - value : { ...value, numerator: -value.numerator };
}

export function multiply(a: Rational, b: Rational): Rational {
  // Adding 0 turns -0 into 0.
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a * b))
    return a * b + 0;
  const [first, second] = [
    gcd(numeratorOf(a), denominatorOf(b)),
    gcd(numeratorOf(b), denominatorOf(a)),
  ];
  return fromReduced(
    (numeratorOf(a) / first) * (numeratorOf(b) / second),
    (denominatorOf(a) / second) * (denominatorOf(b) / first),
  );
}

export function divide(a: Rational, b: Rational): Rational {
  if (typeof a === 'number' && typeof b === 'number' && a % b === 0) return a / b + 0;
  const sign = numeratorOf(b) < 0n ? -1n : 1n;
  return multiply(a, fromReduced(sign * denominatorOf(b), sign * numeratorOf(b)));
}

/** Negative when `a` is the smaller. A plain number may be infinite here, as the end of a range. */
export function compare(a: Rational, b: Rational): number {
  if (typeof a === 'number' && typeof b === 'number') return a < b ? -1 : a > b ? 1 : 0;
  if (isInfinite(a)) return a;
  if (isInfinite(b)) return -1 * b;
  return Number(numeratorOf(a) * denominatorOf(b) - numeratorOf(b) * denominatorOf(a));
}

export const isInfinite = (value: Rational): value is number & { infinite: true } =>
  value === Infinity || value === -Infinity;

export const isWhole = (value: Rational) => typeof value === 'number' || value.denominator === 1n;

export function floor(value: Rational): Rational {
  if (typeof value === 'number' || value.denominator === 1n) return value;
  return fromReduced(value.numerator / value.denominator - (value.numerator < 0n ? 1n : 0n), 1n);
}

/** Rounds down to a plain number, which is approximate only far outside every limit. */
export function toInteger(value: Rational): number {
  if (typeof value === 'number') return value;
  const whole = floor(value);
  return typeof whole === 'number' ? whole : Number(whole.numerator);
}

/** Equal values have equal keys, for a Map. */
export const keyOf = (value: Rational) =>
  typeof value === 'number' ? value : `${value.numerator}/${value.denominator}`;

export const HALF = divide(1, 2);

export const OPERATORS = {
  '+': add,
  '-': (a: Rational, b: Rational) => add(a, negate(b)),
  '*': multiply,
  '/': divide,
};

const ceil = (value: Rational) => negate(floor(negate(value)));

export const UNARY_FUNCTIONS = {
  floor,
  ceil,
  trunc: (value: Rational) => (compare(value, 0) < 0 ? ceil(value) : floor(value)),
  round: (value: Rational) => (typeof value === 'number' ? value : floor(add(value, HALF))),
  abs: (value: Rational) => (compare(value, 0) < 0 ? negate(value) : value),
};

export const EXTREMES = {
  min: <T extends Rational>(a: T, b: T) => (compare(a, b) <= 0 ? a : b),
  max: <T extends Rational>(a: T, b: T) => (compare(a, b) >= 0 ? a : b),
};
