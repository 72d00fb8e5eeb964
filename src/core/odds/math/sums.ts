// Sums of independent values. Whole values that lie close together are added as polynomials.
import { add, type Rational, toInteger } from '../../notation/rational';
import { bitsOf, charge, checkMemory, costOf, takesStep, wholeGcd } from '../budget';
import { certain, combine, type Distribution, flatMap, isCertain } from './distribution';
import {
  Factor,
  multiply,
  type Polynomial,
  type Power,
  standInFor,
  sumOf,
  zeros,
} from './polynomial';
import { productOfPowers, sparsePower } from './powers';

/** Some dice, or other independent values, that are all alike. */
export interface Alike {
  die: Distribution;
  count: number;
}

/** Whole values as `first + step * k`, for k from 0 to `span`: 10, 30 and 40 have a step of 10. */
export interface Grid {
  first: number;
  step: number;
  span: number;
}

/** Small enough that 10,000 of them add up to a safe integer. */
const MAX_GRID_VALUE = 1e11;
/** With more empty places than this for each value, a polynomial is mostly zeros. */
const MAX_GAP = 100;

/** Undefined unless the values are whole, and fill at least one in `mostGap` places. */
export function gridOf(values: Rational[], mostGap = MAX_GAP): Grid | undefined {
  let [first, last, step] = [Infinity, -Infinity, 0];
  for (const value of values) {
    if (typeof value !== 'number' || Math.abs(value) >= MAX_GRID_VALUE) return undefined;
    if (step !== 1) step = wholeGcd(step, value - (values[0] as number));
    first = Math.min(first, value);
    last = Math.max(last, value);
  }
  const span = (last - first) / (step ||= 1);
  return span >= 0 && span <= values.length * mostGap ? { first, step, span } : undefined;
}

function toPolynomial({ values, weights }: Distribution, first: number, step: number): Polynomial {
  const placeOf = (value: Rational) => (toInteger(value) - first) / step;
  const polynomial = zeros(placeOf(values.at(-1)!) + 1);
  values.forEach((value, index) => (polynomial[placeOf(value)] = weights[index]!));
  return polynomial;
}

export function fromPolynomial(
  polynomial: Polynomial,
  first: number,
  step: number,
  denominator: bigint,
): Distribution {
  const [values, weights]: [number[], bigint[]] = [[], []];
  for (let place = 0; place < polynomial.length; place++) {
    if (polynomial[place] === 0n) continue;
    values.push(first + step * place);
    weights.push(polynomial[place]!);
  }
  return { values, weights, denominator };
}

/** A die whose faces, from 1, have these weights. */
export function weightedDie(weights: readonly number[]): Distribution {
  charge(costOf(weights.length * 3));
  const polynomial = weights.map(BigInt);
  return fromPolynomial(polynomial, 1, 1, sumOf(polynomial));
}

export function sum(a: Distribution, b: Distribution): Distribution {
  if (isCertain(b)) return combine(a, b, add);
  if (isCertain(a)) return sum(b, a);

  const [aGrid, bGrid] = [gridOf(a.values, Infinity), gridOf(b.values, Infinity)];
  if (!aGrid || !bGrid) return combine(a, b, add);
  const step = wholeGcd(aGrid.span && aGrid.step, bGrid.span && bGrid.step) || 1;
  const span = (aGrid.span * aGrid.step + bGrid.span * bGrid.step) / step;
  if (span * 4 > a.values.length * b.values.length) return combine(a, b, add);

  checkMemory(span);
  const product = multiply(toPolynomial(a, aGrid.first, step), toPolynomial(b, bGrid.first, step));
  return fromPolynomial(product, aGrid.first + bGrid.first, step, a.denominator * b.denominator);
}

/** The sum of all these dice. Fractions, and a few dice of many far-apart values, are added one by one. */
export function sumOfAll(parts: Alike[]): Distribution {
  const addends: Distribution[] = [];
  const byStep = new Map<number, { dice: Alike[]; powers: Power[]; first: number }>();
  for (const part of parts) {
    const { die, count } = part;
    const grid = count > 1 ? gridOf(die.values) : undefined;
    if (grid) {
      const same = byStep.get(grid.step) ?? { dice: [], powers: [], first: 0 };
      byStep.set(grid.step, same);
      same.dice.push(part);
      same.powers.push({ base: toPolynomial(die, grid.first, grid.step), exponent: count });
      same.first += grid.first * count;
    } else if (count > 2 && die.values.length < count * 8 && gridOf(die.values, Infinity)) {
      addends.push(sparsePower(die, count));
    } else addends.push(...new Array<Distribution>(count).fill(die));
  }
  for (const [step, { dice, powers, first }] of byStep) {
    addends.unshift(fromPolynomial(productOfPowers(powers), first, step, denominatorOf(dice)));
  }
  return addends.length > 0 ? addends.reduce(sum) : certain(0);
}

export const repeatedSum = (die: Distribution, count: number) => sumOfAll([{ die, count }]);

export const denominatorOf = (parts: Alike[]) =>
  parts.reduce((all, { die, count }) => all * die.denominator ** BigInt(count), 1n);

/** The sum of a number of dice that is itself left to chance, by Horner's rule over that number. */
export function sumOfRandomCount(counts: Distribution, die: Distribution): Distribution {
  const [fewest, most] = [toInteger(counts.values[0]!), toInteger(counts.values.at(-1)!)];
  const extra = most - fewest;
  const grid = gridOf([0, ...die.values]);
  if (!grid || extra === 0 || extra > counts.values.length * 10) {
    return flatMap(counts, (count) => repeatedSum(die, toInteger(count)));
  }

  const base = toPolynomial(die, grid.first, grid.step);
  const factor = new Factor(base);
  const dieBits = bitsOf(die.denominator);
  const bits = bitsOf(counts.denominator) + dieBits * extra;
  checkMemory(grid.span * extra, bits);
  const cost = costOf((extra * extra * grid.span * factor.passes) / 2, bits / 1.5, dieBits);

  const ways = toPolynomial(counts, fewest, 1);
  let [sums, scale] = [[ways[extra]!], 1n];
  const isTaken = takesStep(cost);
  for (let dice = 1; isTaken && dice <= extra; dice++) {
    sums = factor.times(sums);
    scale *= die.denominator;
    // A die with no face above 0 has a polynomial that stops short of the total 0.
    const placeOfZero = (-grid.first * dice) / grid.step;
    while (sums.length <= placeOfZero) sums.push(0n);
    sums[placeOfZero]! += ways[extra - dice]! * scale;
  }
  if (!isTaken) sums = standInFor([{ base, exponent: extra }], bits);
  const denominator = counts.denominator * die.denominator ** BigInt(extra);
  return sum(
    repeatedSum(die, fewest),
    fromPolynomial(sums, grid.first * extra, grid.step, denominator),
  );
}
