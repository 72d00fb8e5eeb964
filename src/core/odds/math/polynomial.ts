import { bitsOf, charge, checkMemory, costOf, takesStep } from '../budget';

/** Coefficients from x^0 up. The coefficient of x^k is the number of ways to total k. */
export type Polynomial = bigint[];

export const zeros = (length: number): Polynomial => new Array<bigint>(length).fill(0n);

export function sumOf(weights: readonly bigint[]): bigint {
  let sum = 0n;
  for (const weight of weights) sum += weight;
  return sum;
}

/** C(n, 0) up to C(n, most). */
export function binomials(n: number, most = n): bigint[] {
  const row = [1n];
  for (let k = 1; k <= most; k++) {
    row.push(2 * k > n ? (row[n - k] ?? 0n) : (row[k - 1]! * BigInt(n - k + 1)) / BigInt(k));
  }
  return row;
}

/** Adds `factor` times `source` times x^`shift` to `target`, as far as `target` reaches. */
export function addInto(target: Polynomial, source: Polynomial, shift = 0, factor = 1n): void {
  const end = Math.min(source.length, target.length - shift);
  if (factor === 1n) for (let at = 0; at < end; at++) target[shift + at]! += source[at]!;
  else if (factor === -1n) for (let at = 0; at < end; at++) target[shift + at]! -= source[at]!;
  else for (let at = 0; at < end; at++) target[shift + at]! += factor * source[at]!;
}

/** Divides by (1 - x), in place. */
export function takeRunningSums(polynomial: Polynomial): void {
  for (let at = 1; at < polynomial.length; at++) polynomial[at]! += polynomial[at - 1]!;
}

/**
 * A polynomial, as the few terms that it takes to multiply by it. A die is mostly a run of equal
 * weights, which (1 - x) turns into just two terms: x + x² + … + x⁶ is (x - x⁷) / (1 - x).
 */
export class Factor {
  /** The coefficients that are not 0, by power. */
  readonly terms: Map<number, bigint>;
  /** Whether `terms` are still to be divided by (1 - x). */
  readonly isDifferenced: boolean;
  readonly length: number;

  constructor(polynomial: Polynomial) {
    const [plain, differences] = [new Map<number, bigint>(), new Map<number, bigint>()];
    for (let power = 0, before = 0n; power <= polynomial.length; power++) {
      const coefficient = polynomial[power] ?? 0n;
      if (coefficient !== 0n) plain.set(power, coefficient);
      if (coefficient !== before) differences.set(power, coefficient - before);
      before = coefficient;
    }
    this.isDifferenced = differences.size + 1 < plain.size;
    this.terms = this.isDifferenced ? differences : plain;
    this.length = polynomial.length;
  }

  /** How often `times` goes over the other polynomial. */
  get passes(): number {
    return this.terms.size + Number(this.isDifferenced);
  }

  times(other: Polynomial): Polynomial {
    const product = zeros(other.length + this.length - 1);
    for (const [power, coefficient] of this.terms) addInto(product, other, power, coefficient);
    if (this.isDifferenced) takeRunningSums(product);
    return product;
  }
}

export interface Power {
  base: Polynomial;
  exponent: number;
}

/**
 * For a rehearsal: some of the terms of a product, with made-up coefficients that add up to about
 * `bits`. One factor after another climbs from its lowest term to its highest.
 */
export function standInFor(powers: Power[], bits: number): Polynomial {
  const last = powers.reduce((all, { base, exponent }) => all + (base.length - 1) * exponent, 0);
  const product = zeros(last + 1);
  const placesOf = (base: Polynomial) => [...base.keys()].filter((place) => base[place] !== 0n);
  let start = powers.reduce((all, { base, exponent }) => all + placesOf(base)[0]! * exponent, 0);
  // Equal coefficients would make the next product look cheap.
  const coefficients = [2n, 3n].map((each) => each << BigInt(Math.floor(bits / 2)));
  for (const { base, exponent } of powers) {
    const places = placesOf(base);
    for (let left = exponent; left > 0; left--, start += places.at(-1)! - places[0]!) {
      for (const place of places) product[start + place - places[0]!] = coefficients[place % 2]!;
    }
  }
  return product.fill(1n << BigInt(Math.floor(bits)), start, start + 1);
}

/** Multiplies by the cheapest of three methods. */
export function multiply(a: Polynomial, b: Polynomial): Polynomial {
  const [aBits, bBits] = [bitsOf(sumOf(a)), bitsOf(sumOf(b))];
  const [length, bits] = [a.length + b.length, aBits + bBits];
  checkMemory(length, bits);
  charge(costOf(length * 4, bits));

  const termByTerm = (factor: Factor, other: Polynomial) => ({
    cost: costOf(other.length * factor.passes * 1.5, bits, Math.min(aBits, bBits)),
    run: () => factor.times(other),
  });
  const { cost, run } = [
    termByTerm(new Factor(b), a),
    termByTerm(new Factor(a), b),
    { cost: costOf(length * 20, bits * 25), run: () => multiplyPacked(a, b, bits) },
  ].reduce((best, method) => (method.cost < best.cost ? method : best));
  const factors = [a, b].map((base) => ({ base, exponent: 1 }));
  return takesStep(cost) ? run() : standInFor(factors, bits);
}

/** Kronecker substitution: packs each polynomial into one integer, for V8's fast multiplication. */
function multiplyPacked(a: Polynomial, b: Polynomial, bits: number): Polynomial {
  const digits = Math.ceil(bits / 4) + 1;
  const hexOf = (coefficient: bigint) => coefficient.toString(16).padStart(digits, '0');
  const pack = (polynomial: Polynomial) => BigInt(`0x${polynomial.map(hexOf).reverse().join('')}`);
  return unpack(pack(a) * pack(b), a.length + b.length - 1, digits);
}

/** The coefficients that lie side by side in an integer, from its low end, in so many hex digits each. */
export function unpack(packed: bigint, length: number, digits: number): Polynomial {
  const hex = packed.toString(16).padStart(length * digits, '0');
  return zeros(length).map((_, at) =>
    BigInt(`0x${hex.slice((length - at - 1) * digits, (length - at) * digits)}`),
  );
}
