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

/** The sums of the kept dice where the last of them lies in a stretch, and `better` dice beat that. */
type Within = (rank: number, better: number) => Polynomial;

function sumsOfBest(stretches: Stretch[], die: Polynomial, count: number, keep: number) {
  let worseWeight = sumOf(die);
  const [length, bits] = [(die.length - 1) * keep + 1, bitsOf(worseWeight) * count];
  checkMemory(length * 2, bits);
  const { common, byStretch, inRepeats } = costsOf(stretches, keep, bits, bits / count);
  const repeats = inRepeats < byStretch && stretches.every(isRepeat);
  if (!takesStep(common + (repeats ? inRepeats : byStretch)))
    return standInFor([{ base: die, exponent: keep }], bits);

  const fills = stretches.map(({ weight, length }) =>
    Array.from({ length }, () => waysToFill(weight, (worseWeight -= weight), count - keep, keep)),
  );
  const within: Within = (rank, better) =>
    keptWithin(stretches[rank]!, fills[rank]!, count - better, keep - better);
  const choices = binomials(count, keep - 1);

  const total = (repeats ? beatenInRepeats : beatenByStretch)(stretches, within, choices, length);
  stretches.forEach(({ place }, rank) => addInto(total, within(rank, 0), place * keep));
  return total;
}

/** The rolls in which some dice beat the last kept one's stretch, by Horner's rule over how many. */
function beatenByStretch(stretches: Stretch[], within: Within, choices: bigint[], size: number) {
  const [total, keep, betterFaces] = [zeros(size), choices.length, zeros(0)];
  stretches.forEach(({ place, weight, length }, rank) => {
    while (betterFaces.length < place + length) betterFaces.push(0n);
    if (rank > 0 && keep > 1) {
      const factor = new Factor(betterFaces);
      let sums = zeros(betterFaces.length);
      for (let better = keep - 1; better > 0; better--) {
        addInto(sums, within(rank, better), place * (keep - better), choices[better]);
        sums = factor.times(sums);
      }
      addInto(total, sums);
    }
    for (let face = 0; face < length; face++) betterFaces[place + face]! += weight;
  });
  return total;
}

/** A d6 that compounds repeats its stretch every six places, a sixth as likely each time. */
const isRepeat = ({ place, weight, length }: Stretch, rank: number, all: Stretch[]) =>
  length === all[0]!.length &&
  place === rank * all[1]!.place &&
  (rank === 0 || (place > 0 && weight * all[0]!.weight === all[rank - 1]!.weight * all[1]!.weight));

/**
 * The same, for stretches that repeat. Those before any one are then a geometric series: the first
 * less that one, which is two terms, times a fraction that all stretches share.
 */
function beatenInRepeats(stretches: Stretch[], within: Within, choices: bigint[], size: number) {
  const [first, second] = stretches as [Stretch, Stretch];
  const shared = gcd(first.weight, second.weight);
  const [under, over] = [first.weight / shared, second.weight / shared];
  const [faces, keep] = [new Factor(zeros(first.length).fill(under)), choices.length];

  let sums = zeros(size);
  for (let better = keep - 1; better > 0; better--) {
    const terms = binomials(better).map((ways, n) => ways * first.weight ** BigInt(better - n));
    for (let rank = 1; rank < stretches.length; rank++) {
      const [{ place, weight }, own] = [stretches[rank]!, within(rank, better)];
      for (let n = 0, ways = choices[better]!; n <= better; n++, ways *= -weight)
        addInto(sums, own, place * (keep - better + n), ways * terms[n]!);
    }
    sums = faces.times(sums).slice(0, size);
    for (let at = 0; at < size; at++) {
      if (at >= second.place) sums[at]! += over * sums[at - second.place]!;
      if (under !== 1n) sums[at]! /= under;
    }
  }
  return sums;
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

function costsOf(stretches: Stretch[], keep: number, bits: number, dieBits: number) {
  let [common, byStretch, inRepeats, passes] = [0, 0, 0, 0];
  stretches.forEach(({ place, length }, rank) => {
    const sums = length > 1 ? length * keep * keep * 1.5 * (rank > 0 ? keep / 3 : 1) : keep;
    common += costOf(length * (keep * 6 + 4), bits, bits / 4) + costOf(sums, bits, keep / 8);
    byStretch += costOf(((place + length) * keep * (keep - 1) * passes) / 2, bits, dieBits);
    inRepeats += costOf(length * keep * keep * (keep / 4 + 6), bits, bits / 4);
    passes += Math.min(length, 2);
  });
  return { common, byStretch, inRepeats };
}
