import type { BagDraw } from '../../bag';
import { badInput, limitExceeded } from '../../errors';
import { formatNumber, LIMITS } from '../../limits';
import { readNotation } from '../../notation';
import type { RollSpec } from '../../roll-spec';
import { bitsOf, charge, costOf, foresee } from '../budget';
import { choiceOf } from '../draw';
import { sumOf } from '../math/polynomial';
import { type PlainDice, plainDiceOf } from '../plain-dice';
import { namesOfFaces, type Rows, rowsOf } from '../rows';
import { builderOfChoice, builderOfFamilies, builderOfFamily, type Family } from './builders';
import { forEachFaceSet, type SetBuilder } from './face-sets';

/** Dice with the same faces. Without `weights`, the faces are 1 to `sides`, and fair. */
interface Term {
  count: number;
  /** How many different faces can come up. */
  sides: number;
  weights?: Map<number, bigint>;
}

interface FaceSets {
  builder: SetBuilder<unknown>;
  /** Faces that every set has, beside those that are built. */
  certain: number[];
  /** There are at least this many sets. */
  fewest: number;
  denominator: bigint;
  /** Every prime of the denominator divides one of these. */
  bases: bigint[];
}

export function combinationRows(spec: RollSpec, withFractions: boolean): Rows {
  const checkCount = countChecker(spec);
  const { builder, certain, fewest, denominator, bases } = spec.bag
    ? setsOfDraw(spec.bag)
    : setsOfDice(termsOf(spec), checkCount);
  const size = builder.size + certain.length;
  const costOfSet = costOf(6 + size / 4 + certain.length, bitsOf(denominator));

  foresee(costOfSet * fewest);

  let numbers = new Int32Array(size * Math.ceil(fewest));
  const weights: bigint[] = [];
  forEachFaceSet(builder, (built, ways) => {
    const start = size * weights.length;
    checkCount(weights.push(ways), size);
    charge(costOfSet);
    if (start === numbers.length) {
      const full = numbers;
      (numbers = new Int32Array(start * 2)).set(full);
    }
    const faces = certain.length > 0 ? certain.concat(built).sort((a, b) => a - b) : built;
    for (let at = 0; at < size; at++) numbers[start + at] = faces[at]!;
  });
  const all = numbers.slice(0, size * weights.length);
  return rowsOf(all, weights, denominator, withFractions ? bases : undefined);
}

function setsOfDraw(bag: BagDraw): FaceSets {
  const { certain, among, count, denominator, bases } = choiceOf(bag);
  return {
    builder: builderOfChoice(among, count),
    certain: certain.flatMap((items, kind) => new Array<number>(items).fill(kind + 1)),
    fewest: 1,
    denominator,
    bases,
  };
}

function setsOfDice(terms: Term[], checkCount: (count: number, size: number) => void): FaceSets {
  // A sum has at least as many sets as any of its terms, and is checked again as it grows.
  const size = terms.reduce((all, { count }) => all + count, 0);
  const fewest = Math.max(1, ...terms.map(countOfSets));
  checkCount(fewest, size);

  const bases = terms.map(({ sides, weights }) =>
    weights ? sumOf([...weights.values()]) : BigInt(sides),
  );
  const denominator = terms.reduce((all, { count }, at) => all * bases[at]! ** BigInt(count), 1n);
  const families = familiesOf(terms);
  const builder =
    families.length === 1
      ? builderOfFamily(families[0]!)
      : builderOfFamilies(families, bitsOf(denominator));
  return { builder, certain: [], fewest, denominator, bases };
}

function termsOf({ notation, probabilities }: RollSpec): Term[] {
  if (probabilities) {
    const weights = new Map<number, bigint>();
    probabilities.forEach((weight, at) => weight > 0 && weights.set(at + 1, BigInt(weight)));
    return [{ count: 1, sides: weights.size, weights }];
  }
  const dice = plainDiceOf(readNotation(notation));
  if (!dice) {
    throw badInput(
      'combinations need a sum of dice with no modifiers and no constants, such as 2d6+1d8',
      { argument: 'notation' },
    );
  }
  return dice.filter(({ count }) => count > 0).map(termOf);
}

function termOf(dice: PlainDice): Term {
  if ('sides' in dice) return dice;
  const weights = new Map<number, bigint>();
  for (const face of dice.faces.toSorted((a, b) => a - b)) {
    weights.set(face, (weights.get(face) ?? 0n) + 1n);
  }
  return { count: dice.count, sides: weights.size, weights };
}

/** `count + sides - 1` choose `count`, or Infinity where a double cannot hold it. */
function countOfSets({ count, sides }: Term): number {
  let sets = 1;
  for (let die = 1; die <= count; die++) sets = (sets * (sides - 1 + die)) / die;
  return sets;
}

/** Makes a function that refuses `count` combinations of `size` faces, if they are too many. */
function countChecker(spec: RollSpec) {
  const names = namesOfFaces(spec);
  const advice = spec.bag ? 'ask about fewer items' : 'use fewer dice or sides';
  const meanNameLength = names
    ? names.reduce((all, name) => all + name.length, 0) / names.length
    : 0;
  const tooMany = (limit: number, what: string) =>
    limitExceeded(`odds may have at most ${formatNumber(limit)} ${what}: ${advice}`);

  return (count: number, size: number) => {
    const faces = count * size;
    if (count > LIMITS.totals) throw tooMany(LIMITS.totals, 'combinations');
    if (faces > LIMITS.facesInCombinations) {
      throw tooMany(LIMITS.facesInCombinations, 'faces in all their combinations');
    }
    if (faces * meanNameLength > LIMITS.answerBytes) {
      throw tooMany(LIMITS.answerBytes, 'characters of face names in all their combinations');
    }
  };
}

/** Fair dice numbered from 1 are one family, whatever their sizes. So are equal listed dice. */
function familiesOf(terms: Term[]): Family[] {
  const families = new Map<string, Family>();
  // Largest first, so that a family takes its faces from its largest die.
  for (const { count, sides, weights } of terms.toSorted((a, b) => b.sides - a.sides)) {
    charge(costOf(count + (weights ? sides * 10 : sides)));
    const key = weights ? [...weights].join() : 'numbered';
    const faces =
      families.get(key)?.faces ??
      (weights ? [...weights.keys()] : Array.from({ length: sides }, (_, at) => at + 1));
    const highest = new Array<number>(count)
      .fill(faces[sides - 1]!)
      .concat(families.get(key)?.highest ?? []);
    families.set(key, { faces, weights, highest });
  }
  return [...families.values()];
}
