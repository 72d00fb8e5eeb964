// The sum of the best `keep` of some equal dice, split by the face of the last die that is kept.
//
// In `4d6kh3`, say that the lowest kept die is a 4. Then 0, 1 or 2 dice show 5 or 6, which gives the
// polynomial x⁵ + x⁶ to that power, the other kept dice show 4, and the dropped one 4 or less.
//
// Neighbouring faces of equal weight are taken together, as a stretch. A fair die is one stretch.
import { gcd, type Rational } from '../../notation/rational';
import { bitsOf, checkMemory, costOf, takesStep } from '../budget';
import {
  addInto,
  binomials,
  Factor,
  type Polynomial,
  standInFor,
  sumOf,
  takeRunningSums,
  zeros,
} from '../math/polynomial';
import { type Alike, denominatorOf, fromPolynomial, gridOf } from '../math/sums';
import type { Adder } from './readers';

/** `length` faces of one weight, which score `place` and the powers of x after it. */
interface Stretch {
  place: number;
  weight: bigint;
  length: number;
}

/** Undefined where the scores are too far apart for a polynomial. */
export function keepEnd(dice: Alike, adder: Adder, keep: number, keepsLowest: boolean) {
  const { values, weights } = dice.die;
  const scores = values.map((value): Rational => adder.score(value));
  const grid = gridOf(scores, 4);
  if (!grid) return undefined;

  // Places count from the end that is kept, and neighbours that score alike are one face.
  const [faces, die]: [Stretch[], Polynomial] = [[], zeros(grid.span + 1)];
  for (let rank = 0; rank < values.length; rank++) {
    const at = keepsLowest ? rank : values.length - 1 - rank;
    const fromLowest = ((scores[at] as number) - grid.first) / grid.step;
    const [place, last] = [keepsLowest ? fromLowest : grid.span - fromLowest, faces.at(-1)];
    if (last?.place === place) last.weight += weights[at]!;
    else faces.push({ place, weight: weights[at]!, length: 1 });
    die[place]! += weights[at]!;
  }
  const sums = sumsOfBest(stretchesOf(faces, keep <= 2 * grid.span), die, dice.count, keep);
  if (!keepsLowest) sums.reverse();
  return fromPolynomial(sums, grid.first * keep, grid.step, denominatorOf([dice]));
}

function sumsOfBest(stretches: Stretch[], die: Polynomial, count: number, keep: number) {
  let worseWeight = sumOf(die);
  const [span, bits] = [die.length - 1, bitsOf(worseWeight) * count];
  checkMemory(span * keep * 2, bits);
  if (!takesStep(costOfBest(stretches, die, count, keep)))
    return standInFor([{ base: die, exponent: keep }], bits);

  const total = zeros(span * keep + 1);
  const choices = binomials(count, keep);
  const betterFaces: Polynomial = [];

  for (const stretch of stretches) {
    const { place, weight, length } = stretch;
    const fills = Array.from({ length }, () =>
      waysToFill(weight, (worseWeight -= weight), count - keep, keep),
    );
    const within = (better: number) => keptWithin(stretch, fills, count - better, keep - better);
    const hasBetter = betterFaces.length > 0;
    while (betterFaces.length < place + length) betterFaces.push(0n);

    addInto(total, within(0), place * keep);
    if (hasBetter && keep > 1) {
      // Horner's rule, over the number of dice that beat the whole stretch.
      const factor = factorOf(betterFaces);
      let sums = zeros(betterFaces.length);
      for (let better = keep - 1; better > 0; better--) {
        addInto(sums, within(better), place * (keep - better), choices[better]);
        sums = factor.times(sums);
      }
      addInto(total, sums);
    }
    for (let face = 0; face < length; face++) betterFaces[place + face]! += weight;
  }
  return total;
}

/**
 * A d6 that compounds repeats its stretch every six places, a sixth as likely each time. Times
 * (6 - x⁶), all but the first and the last cancel, and a product can be divided by that afterwards.
 */
function factorOf(faces: Polynomial): Pick<Factor, 'passes' | 'times'> {
  const plain = new Factor(faces);
  const [first, , third] = plain.terms;
  if (!first || !third) return plain;
  const [period, shared] = [third[0] - first[0], gcd(first[1], third[1])];
  const [constant, ratio] = [first[1] / shared, third[1] / shared];
  const cancelled = zeros(faces.length + period);
  addInto(cancelled, faces, 0, constant);
  addInto(cancelled, faces, period, -ratio);
  const short = new Factor(cancelled);
  if (short.passes + 2 >= plain.passes) return plain;

  function times(other: Polynomial): Polynomial {
    const product = short.times(other).slice(0, -period);
    for (let at = 0; at < product.length; at++) {
      if (at >= period) product[at]! += ratio * product[at - period]!;
      if (constant !== 1n) product[at]! /= constant;
    }
    return product;
  }
  return { passes: short.passes + 2, times };
}

/** Where very many dice are kept, a stretch after the first is slower than its faces one by one. */
function stretchesOf(faces: Stretch[], joinsLater: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  for (const { place, weight } of faces) {
    const last = stretches.at(-1);
    const continues = last?.weight === weight && last.place + last.length === place;
    if (continues && (joinsLater || stretches.length === 1)) last.length++;
    else stretches.push({ place, weight, length: 1 });
  }
  return stretches;
}

/**
 * The sums of the best `keep` of `count` dice, none of which beats the stretch, where the last one
 * kept lies in it. With r faces above that one, b better dice give (1 - x^r)^b / (1 - x)^b. The
 * numerators have few terms, and all faces share each division, which is a running sum.
 */
function keptWithin({ weight, length }: Stretch, fills: bigint[][], count: number, keep: number) {
  const sums = zeros((length - 1) * keep + 1);
  const mostBetter = length > 1 ? keep - 1 : 0;
  const choices = binomials(count, mostBetter);
  let signed = binomials(mostBetter).map((each, term) => (term % 2 ? -each : each));

  for (let better = mostBetter; better >= 0; better--) {
    const scale = choices[better]! * weight ** BigInt(better);
    for (let above = better > 0 ? 1 : 0; above < length; above++) {
      const ways = scale * fills[above]![keep - better]!;
      // The numerator reads the same from both ends, but for its signs.
      for (let low = 0, high = better; low <= high; low++, high--) {
        const term = ways * signed[low]!;
        sums[above * (keep - high)]! += term;
        if (low === high) break;
        if (better % 2) sums[above * (keep - low)]! -= term;
        else sums[above * (keep - low)]! += term;
      }
    }
    if (better === 0) break;
    takeRunningSums(sums);
    takeRunningSums((signed = signed.slice(0, (better >> 1) + 1)));
  }
  return sums;
}

/**
 * At index k: the ways for `dropped + k` dice to show this face or worse, with this face at least
 * k times. One more die multiplies the ways, less those where it is one worse die too many.
 */
function waysToFill(weight: bigint, worseWeight: bigint, dropped: number, keep: number): bigint[] {
  const atMost = weight + worseWeight;
  const ways = [atMost ** BigInt(dropped)];
  let tooManyWorse = worseWeight ** BigInt(dropped + 1);
  for (let k = 1; k <= keep; k++) {
    ways.push(atMost * ways[k - 1]! - tooManyWorse);
    tooManyWorse = (tooManyWorse * weight * BigInt(dropped + k)) / BigInt(k);
  }
  return ways;
}

function costOfBest(stretches: Stretch[], die: Polynomial, count: number, keep: number): number {
  const [dieBits, mostPasses] = [bitsOf(sumOf(die)), factorOf(die).passes + 1];
  const bits = dieBits * count;
  let [nanoseconds, passes] = [0, 0];
  stretches.forEach(({ place, length }, rank) => {
    const sums = length > 1 ? length * keep * keep * 1.5 * (rank > 0 ? keep / 3 : 1) : keep;
    const horner = rank > 0 ? ((place + length) * keep * (keep - 1) * passes) / 2 : 0;
    nanoseconds +=
      costOf(length * (keep * 6 + 4), bits, bits / 4) +
      costOf(sums, bits, keep / 8) +
      costOf(horner, bits, dieBits);
    passes = Math.min(passes + Math.min(length, 2), mostPasses);
  });
  return nanoseconds;
}
