import { gcd } from '../notation';
import { bitsOf } from './cost-budget';

/** Makes a function that divides by `denominator`, correctly rounded however large both are. */
export function ratioOver(denominator: bigint): (numerator: bigint) => number {
  const denominatorBits = bitsOf(denominator);
  const small = Number(denominator);

  return function ratio(numerator): number {
    if (numerator < 0n) return -ratio(-numerator);
    const rough = Number(numerator);
    if (Number.isSafeInteger(small) && Number.isSafeInteger(rough)) return rough / small;
    if (numerator === 0n) return 0;

    const numeratorBits = Number.isFinite(rough) ? Math.floor(Math.log2(rough)) : bitsOf(numerator);
    const shift = Math.max(0, denominatorBits - numeratorBits + 72);
    // The odd last bit stands for the remainder, so that a value just past a tie rounds up.
    const quotient = ((numerator << BigInt(shift)) / denominator) | 1n;
    // In two steps, as 2 ** -shift alone can underflow where the result does not.
    return Number(quotient) * 2 ** -Math.min(shift, 1000) * 2 ** -Math.max(shift - 1000, 0);
  };
}

/**
 * `numerator/denominator` in lowest terms. Every prime of the denominator divides one of `bases`,
 * so small divisions do what would take Euclid's algorithm thousands of long ones.
 */
export function lowestTerms(
  numerator: bigint,
  denominator: bigint,
  bases: Iterable<bigint>,
): string {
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
