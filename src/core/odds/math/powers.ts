// Powers of polynomials, by J. C. P. Miller's recurrence. If F is a product of powers G^n, then
// x·F'/F is the sum of their n·x·G'/G: a fraction R/Q of two short polynomials. Q·x·F' = R·F then
// gives each coefficient of F from a few earlier ones. For dice of one size it takes three.
import { bitsOf, checkMemory, costOf, takesStep } from '../budget';
import {
  Factor,
  multiply,
  type Polynomial,
  type Power,
  standInFor,
  sumOf,
  zeros,
} from './polynomial';

type Terms = Map<number, bigint>;

/** Each further factor about doubles the recurrence. Past this, it is quicker to multiply. */
const MAX_TERMS = 48;
const ONE_MINUS_X: Terms = new Map([
  [0, 1n],
  [1, -1n],
]);

/** The first coefficient of each base is not 0. */
export function productOfPowers(powers: Power[]): Polynomial {
  const factors = powers.map(({ base }) => new Factor(base));
  const terms = factors.reduce((all, factor) => all * factor.terms.size, 2);
  if (powers.length > 1 && terms > MAX_TERMS) {
    const others = powers.slice();
    const half = others.splice(0, powers.length >> 1);
    return multiply(productOfPowers(half), productOfPowers(others));
  }

  let [length, bits, factorBits, first] = [1, 0, 0, 1n];
  for (const { base, exponent } of powers) {
    const baseBits = bitsOf(sumOf(base));
    length += (base.length - 1) * exponent;
    bits += baseBits * exponent;
    factorBits += baseBits;
  }
  const isSymmetric = powers.every(({ base }) => base.every((each, at) => each === base.at(~at)));
  const computed = isSymmetric ? Math.ceil(length / 2) : length;
  checkMemory(length, bits);
  const cost = costOf(computed * (terms + 1) * 2.5, bits, factorBits);
  if (!takesStep(cost)) return standInFor(powers, bits);

  for (const { base, exponent } of powers) first *= base[0]! ** BigInt(exponent);
  const product = zeros(length).fill(first, 0, 1);
  followRecurrence(product, computed, logarithmicDerivative(factors, powers));
  for (let at = computed; at < length; at++) product[at] = product[length - 1 - at]!;
  return product;
}

function logarithmicDerivative(factors: Factor[], powers: Power[]) {
  let q: Terms = new Map([[0, 1n]]);
  let r: Terms = new Map();
  function include(g: Terms, n: number): void {
    const slope: Terms = new Map([...g].map(([power, each]) => [power, each * BigInt(power * n)]));
    [q, r] = [addProduct(new Map(), q, g), addProduct(addProduct(new Map(), r, g), q, slope)];
  }

  let divisions = 0;
  factors.forEach(({ terms, isDifferenced }, at) => {
    include(terms, powers[at]!.exponent);
    if (isDifferenced) divisions += powers[at]!.exponent;
  });
  if (divisions > 0) include(ONE_MINUS_X, -divisions);
  return { q, r };
}

function addProduct(target: Terms, a: Terms, b: Terms): Terms {
  for (const [i, left] of a) {
    for (const [j, right] of b) target.set(i + j, (target.get(i + j) ?? 0n) + left * right);
  }
  return target;
}

/** Q₀·k·F(k) is the sum, over each power p from 1, of (Rₚ - (k - p)·Qₚ)·F(k - p). */
function followRecurrence(f: Polynomial, length: number, { q, r }: { q: Terms; r: Terms }): void {
  const terms = [...q]
    .filter(([power]) => power > 0)
    .map(([power, step]) => ({ power, step, factor: r.get(power)! }))
    .sort((a, b) => a.power - b.power);
  const first = q.get(0)!;

  for (let k = 1, divisor = first; k < length; k++, divisor += first) {
    let sum = 0n;
    for (let at = 0; at < terms.length && terms[at]!.power <= k; at++) {
      const term = terms[at]!;
      sum += term.factor * f[k - term.power]!;
      term.factor -= term.step;
    }
    f[k] = sum / divisor;
  }
}
