// Lists of chances. They are worked out as columns, which cross between threads cheaply, and become
// objects where they are read.
import { limitExceeded } from '../errors';
import { LIMITS } from '../limits';
import type { RollSpec } from '../roll-spec';
import { bitsOf, charge, costOf, hasSkipped } from './budget';
import { basesOf, lowestTerms, ratioOver } from './math/ratio';

export interface Rows {
  /** The numbers of each row, one row after another. Every row has as many. */
  numbers: number[] | Int32Array;
  probabilities: number[];
  fractions: string[] | null;
}

/** One total, and its chance. */
export interface Outcome {
  total: number;
  /** The name of that face, for a single die whose faces have names, or one item of a bag. */
  faceName: string | null;
  /** From 0 to 1. */
  probability: number;
  /** The exact chance in lowest terms, such as `2/7`; null when `cutOff` is above 0. */
  fraction: string | null;
}

/** One set of faces, in whatever order the dice show them, and its chance. */
export interface Combination {
  /** One for each die, ascending. */
  faces: number[];
  /** The name of each of `faces`; null when the dice have no names. */
  faceNames: string[] | null;
  probability: number;
  /** The exact chance in lowest terms, such as `5/3888`. */
  fraction: string;
}

/** The totals of a roll's results, as they can come up together, and their chance. */
export interface Result {
  /** One for each result and each repeat, as in a roll's `totals`. */
  totals: number[];
  probability: number;
  /** The exact chance in lowest terms; null when `cutOff` is above 0. */
  fraction: string | null;
}

export function rowsOf(
  numbers: Rows['numbers'],
  weights: bigint[],
  denominator: bigint,
  withFractions: boolean,
): Rows {
  const bits = bitsOf(denominator);
  charge(costOf(weights.length * (bits > 53 ? 8 : 2), bits * 2));
  const addDigits = (all: number, weight: bigint) => all + (bitsOf(weight) + bits) * Math.log10(2);
  if (withFractions && weights.reduce(addDigits, 0) > LIMITS.answerBytes) {
    throw limitExceeded(
      `the fractions would pass the limit of ${LIMITS.answerBytes / 1e6} MB: leave out fraction`,
    );
  }
  if (hasSkipped()) return { numbers: [], probabilities: [], fractions: null };

  const chanceOf = ratioOver(denominator);
  const probabilities: number[] = [];
  for (let row = 0, mirror = weights.length - 1; mirror >= 0; row++, mirror--) {
    const isRepeat = mirror < row && weights[mirror] === weights[row];
    probabilities.push(isRepeat ? probabilities[mirror]! : chanceOf(weights[row]!));
  }
  const fractions = withFractions ? fractionsOf(weights, probabilities, denominator) : null;
  return { numbers, probabilities, fractions };
}

function fractionsOf(weights: bigint[], probabilities: number[], denominator: bigint) {
  const [bits, bases] = [bitsOf(denominator), basesOf(denominator)];
  // Each base takes a few long divisions, and Euclid's algorithm on numbers of its own size.
  const cost = bases.reduce(
    (all, base) => all + costOf(6, bits, bits / 4) + costOf(bitsOf(base), bitsOf(base)),
    costOf(40, bits, bits / 4),
  );

  // Many rows share their chance: the 92,378 combinations of `10d10` have 36 between them.
  const rowWithChance = new Map<number, number>();
  const fractions: string[] = [];
  weights.forEach((weight, row) => {
    const earlier = rowWithChance.get(probabilities[row]!) ?? -1;
    if (earlier >= 0 && weights[earlier] === weight) return fractions.push(fractions[earlier]!);
    charge(cost);
    rowWithChance.set(probabilities[row]!, row);
    return fractions.push(lowestTerms(weight, denominator, bases));
  });
  return fractions;
}

function eachRow<T>(
  { numbers, probabilities, fractions }: Rows,
  make: (numbers: number[], probability: number, fraction: string | null) => T,
): T[] {
  const width = numbers.length / probabilities.length;
  return probabilities.map((probability, row) => {
    const own = new Array<number>(width);
    for (let at = 0; at < width; at++) own[at] = numbers[row * width + at]!;
    return make(own, probability, fractions?.[row] ?? null);
  });
}

export const namesOfFaces = ({ bag, faceNames = null }: RollSpec) =>
  bag?.items.map(({ name }) => name) ?? faceNames;

export function outcomesOf({ numbers, probabilities, fractions }: Rows, spec: RollSpec): Outcome[] {
  const nameOf = namerOfTotals(spec, numbers.at(-1)!);
  return probabilities.map((probability, row) => {
    const [total, fraction] = [numbers[row]!, fractions?.[row] ?? null];
    return { total, faceName: nameOf(total) ?? null, probability, fraction };
  });
}

/** A total has a name only where it tells which face or item came up. */
function namerOfTotals({ bag, faceNames }: RollSpec, highest: number) {
  // With two dice or more, the totals pass the last face.
  if (faceNames && highest <= faceNames.length) return (total: number) => faceNames[total - 1];
  const names = new Map<number, string | null>();
  if (bag?.count === 1) {
    for (const { name, value } of bag.items.filter((_, kind) => bag.left[kind]! > 0)) {
      names.set(value, names.has(value) && names.get(value) !== name ? null : name);
    }
  }
  return (total: number) => names.get(total);
}

/** Rows without fractions leave `fraction` null. Those are only for a caller who does not read it. */
export function combinationsOf(rows: Rows, spec: RollSpec): Combination[] {
  const names = namesOfFaces(spec);
  return eachRow(rows, (faces, probability, fraction) => ({
    faces,
    faceNames: names && faces.map((face) => names[face - 1]!),
    probability,
    fraction: fraction!,
  }));
}

export const resultsOf = (rows: Rows): Result[] =>
  eachRow(rows, (totals, probability, fraction) => ({ totals, probability, fraction }));
