// Powers of polynomials, by J. C. P. Miller's recurrence. If F is a product of powers G^n, then
// x·F'/F is the sum of their n·x·G'/G: a fraction R/Q of two short polynomials. Q·x·F' = R·F then
// gives each coefficient of F from a few earlier ones. For dice of one size it takes three.
import { bitsOf, charge, checkMemory, costOf, skip, startTimer, takesStep } from '../budget';
import type { Distribution } from './distribution';
import { Factor, multiply, type Polynomial, type Power, standInFor, sumOf } from './polynomial';

type Terms = Map<number, bigint>;
type PowerOfTerms = Pick<Factor, 'terms' | 'isDifferenced'> & { exponent: number };

/** Each further factor about doubles the recurrence. Past this, it is quicker to multiply. */
const MAX_TERMS = 48;
const ONE_MINUS_X: Terms = new Map([1n, -1n].entries());

/** The first coefficient of each base is not 0. */
export function productOfPowers(powers: Power[]): Polynomial {
  const factors = powers.map(({ base, exponent }) => ({ ...new Factor(base), exponent }));
  const terms = factors.reduce((all, factor) => all * factor.terms.size, 2);
  if (powers.length > 1 && terms > MAX_TERMS) {
    const half = powers.length >> 1;
    return multiply(productOfPowers(powers.slice(0, half)), productOfPowers(powers.slice(half)));
  }

  let [length, bits, factorBits] = [1, 0, 0];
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

  const product = followRecurrence(factors, [...new Array<undefined>(computed).keys()]);
  for (let at = computed; at < length; at++) product.push(product[length - 1 - at]!);
  return product;
}

/** The sum of dice whose whole values lie too far apart for a polynomial with all its zeros. */
export function sparsePower({ values, weights, denominator }: Distribution, exponent: number) {
  const [lowest, bits] = [values[0] as number, bitsOf(denominator) * exponent];
  const terms = new Map(weights.map((weight, at) => [(values[at] as number) - lowest, weight]));
  const places = placesOfPower([...terms.keys()].slice(1), exponent, bits);
  return {
    values: places.map((place) => lowest * exponent + place),
    weights: takesStep(costOf(places.length * terms.size * 2.5, bits, bits / exponent))
      ? followRecurrence([{ terms, isDifferenced: false, exponent }], places)
      : places.map(() => 1n),
    denominator: denominator ** BigInt(exponent),
  };
}

/** Every sum of up to `count` of these powers, ascending. A rehearsal may have time for only some. */
function placesOfPower(powers: number[], count: number, bits: number): number[] {
  const [places, isOutOfTime] = [new Set([0]), startTimer(0.4)];
  for (let newest = [0], left = count - 1; left >= 0; left--) {
    const found: number[] = [];
    for (let at = 0; at < newest.length && !isOutOfTime(); at++) {
      const before = places.size;
      for (const power of powers)
        if (places.size < places.add(newest[at]! + power).size) found.push(newest[at]! + power);
      charge(costOf(powers.length + (places.size - before) * 8));
      // Each round that is left will find about as many as this one, or more.
      checkMemory(places.size + found.length * left, bits);
    }
    newest = found;
  }
  if (isOutOfTime()) skip(0);
  return [...Float64Array.from(places).sort()];
}

function logarithmicDerivative(powers: PowerOfTerms[]) {
  let q: Terms = new Map([[0, 1n]]);
  let r: Terms = new Map();
  function include(g: Terms, n: number): void {
    const slope: Terms = new Map([...g].map(([power, each]) => [power, each * BigInt(power * n)]));
    [q, r] = [addProduct(new Map(), q, g), addProduct(addProduct(new Map(), r, g), q, slope)];
  }

  let divisions = 0;
  for (const { terms, isDifferenced, exponent } of powers) {
    include(terms, exponent);
    if (isDifferenced) divisions += exponent;
  }
  if (divisions > 0) include(ONE_MINUS_X, -divisions);
  return { q, r };
}

function addProduct(target: Terms, a: Terms, b: Terms): Terms {
  for (const [i, left] of a) {
    for (const [j, right] of b) target.set(i + j, (target.get(i + j) ?? 0n) + left * right);
  }
  return target;
}

/**
 * The coefficients at these places, which leave out none below them but zeros. Q₀·k·F(k) is the sum,
 * over each power p from 1, of (Rₚ - (k - p)·Qₚ)·F(k - p).
 */
function followRecurrence(powers: PowerOfTerms[], places: number[]): bigint[] {
  const { q, r } = logarithmicDerivative(powers);
  const all = [...q].map(([power, step]) => ({ power, step, at: 0, factor: r.get(power)! }));
  const [lowest, ...terms] = all;
  const f = [powers.reduce((all, each) => all * each.terms.get(0)! ** BigInt(each.exponent), 1n)];
  const timesGap = (step: bigint, at: number) => {
    const gap = places[at + 1]! - places[at]!;
    return gap === 1 ? step : step * BigInt(gap);
  };

  for (let k = 1, divisor = 0n; k < places.length; k++) {
    let sum = 0n;
    for (const term of terms) {
      const from = places[k]! - term.power;
      while (places[term.at]! < from) term.factor -= timesGap(term.step, term.at++);
      if (places[term.at] === from) sum += term.factor * f[term.at]!;
    }
    f.push(sum / (divisor += timesGap(lowest!.step, k - 1)));
  }
  return f;
}
