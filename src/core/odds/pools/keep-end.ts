// The sum of the best `keep` of some equal dice, split by the face of the last die that is kept.
//
// In `4d6kh3`, say that the lowest kept die is a 4. Then 0, 1 or 2 dice show 5 or 6, which gives the
// polynomial x⁵ + x⁶ to that power, the other kept dice show 4, and the dropped one 4 or less.
//
// Neighbouring faces of equal weight are taken together, as a stretch. A fair die is one stretch.
import { bitsOf, charge, checkMemory, costOf } from '../budget';
import {
  addInto,
  binomials,
  Factor,
  type Polynomial,
  sumOf,
  takeRunningSums,
  zeros,
} from '../math/polynomial';

/** A face, by the power of x that it scores. */
export interface RankedFace {
  place: number;
  weight: bigint;
}

/** `length` faces of one weight, at `place` and the places after it. */
interface Stretch extends RankedFace {
  length: number;
}

/** `faces` begin with the best. */
export function keepEnd(faces: RankedFace[], count: number, keep: number): Polynomial {
  const span = faces.reduce((most, { place }) => Math.max(most, place), 0);
  const stretches = stretchesOf(faces, keep <= 2 * span);
  let worseWeight = sumOf(faces.map(({ weight }) => weight));
  chargeFor(stretches, keep, span, count, bitsOf(worseWeight));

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
      const factor = new Factor(betterFaces);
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

/** Where very many dice are kept, a stretch after the first is slower than its faces one by one. */
function stretchesOf(faces: RankedFace[], joinsLater: boolean): Stretch[] {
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

function chargeFor(
  stretches: Stretch[],
  keep: number,
  span: number,
  count: number,
  dieBits: number,
) {
  const bits = dieBits * count;
  checkMemory(span * keep * 2, bits);
  let [nanoseconds, passes] = [0, 0];
  stretches.forEach(({ place, length }, rank) => {
    const sums = length > 1 ? length * keep * keep * 1.5 * (rank > 0 ? keep / 3 : 1) : keep;
    const horner = rank > 0 ? ((place + length) * keep * (keep - 1) * passes) / 2 : 0;
    nanoseconds +=
      costOf(length * (keep * 6 + 4), bits, bits / 4) +
      costOf(sums, bits, keep / 8) +
      costOf(horner, bits, dieBits);
    passes += Math.min(length, 2);
  });
  charge(nanoseconds);
}
