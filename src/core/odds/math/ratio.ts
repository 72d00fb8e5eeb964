import { gcd } from '../../notation/rational';
import { bitsOf } from '../budget';

/** The smallest double is 2^-1074, and from 2^-1022 down a double has fewer than 53 bits. */
const LAST_BIT = 1074;
const SMALLEST_NORMAL = 2 ** -1022;

/** Makes a function that divides by `denominator`, correctly rounded however large both are. */
export function ratioOver(denominator: bigint): (numerator: bigint) => number {
  const small = Number(denominator);
  let ofLarge: ((numerator: bigint) => number) | undefined;
  return (numerator) => {
    const rough = small <= Number.MAX_SAFE_INTEGER ? Number(numerator) : NaN;
    return Number.isSafeInteger(rough)
      ? rough / small
      : (ofLarge ??= ratioOverLarge(denominator))(numerator);
  };
}

function ratioOverLarge(denominator: bigint): (numerator: bigint) => number {
  const bits = bitsOf(denominator);
  const shift = Math.ceil(bits) + 80;
  if (shift > 1022) return (numerator) => divide(numerator, denominator, bits);

  // Multiplying is quicker. The truth lies between two products, which nearly always round alike.
  const [reciprocal, scale] = [(1n << BigInt(shift)) / denominator, 2 ** -shift];
  return (numerator) => {
    const product = numerator * reciprocal;
    const rounded = Number(product);
    const isSure = rounded === Number(product + numerator) && Number.isFinite(rounded);
    return isSure ? rounded * scale : divide(numerator, denominator, bits);
  };
}

function divide(numerator: bigint, denominator: bigint, denominatorBits: number): number {
  if (numerator <= 0n)
    return numerator === 0n ? 0 : -divide(-numerator, denominator, denominatorBits);
  const shift = Math.max(0, Math.ceil(denominatorBits - bitsOf(numerator)) + 60);
  if (shift > LAST_BIT + 70) return 0;
  const scaled = numerator << BigInt(shift);
  const quotient = scaled / denominator;
  // An odd last bit stands for a remainder, so that a value just past a tie rounds up. A tie ends
  // in zeros, so the remainder of most quotients need not be found.
  const isExact = (quotient & 3n) === 0n && quotient * denominator === scaled;
  const marked = isExact ? quotient : quotient | 1n;
  if (shift <= 1022) return Number(marked) * 2 ** -shift;
  const normal = Number(marked) * 2 ** -1022 * 2 ** (1022 - shift);
  return normal > SMALLEST_NORMAL ? normal : subnormal(marked, shift);
}

/** Rounds `value / 2^shift` once, to the nearest multiple of the smallest double, and ties to even. */
function subnormal(value: bigint, shift: number): number {
  const excess = BigInt(shift - LAST_BIT);
  const justUnderHalf = (1n << (excess - 1n)) - 1n;
  return Number((value + justUnderHalf + ((value >> excess) & 1n)) >> excess) * Number.MIN_VALUE;
}

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** Small numbers that have all the primes of a denominator. None is more than a die's sides or weights. */
export function basesOf(denominator: bigint): bigint[] {
  const bases = [1n];
  const include = (factor: bigint) =>
    bases.push(bases.at(-1)! * factor < MAX_SAFE ? bases.pop()! * factor : factor);
  for (let prime = 2n; denominator > MAX_SAFE; prime++) {
    if (denominator % prime === 0n) include(prime);
    while (denominator % prime === 0n) denominator /= prime;
  }
  include(denominator);
  return bases;
}

/** With the denominator's bases, small divisions do what would take Euclid's algorithm thousands of long ones. */
export function lowestTerms(numerator: bigint, denominator: bigint, bases: bigint[]): string {
  for (let base of bases) {
    while (base > 1n) {
      const inNumerator = gcd(base, numerator % base);
      const shared = inNumerator === 1n ? 1n : gcd(inNumerator, denominator % inNumerator);
      if (shared === 1n) break;
      numerator /= shared;
      denominator /= shared;
      base = shared < 2n ** 32n ? shared * shared : shared;
    }
  }
  return `${numerator}/${denominator}`;
}
