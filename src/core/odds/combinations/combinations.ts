import type { BagDraw } from '../../bag';
import { badInput, limitExceeded } from '../../errors';
import { formatNumber, LIMITS } from '../../limits';
import { readNotation } from '../../notation';
import type { RollSpec } from '../../roll-spec';
import { bitsOf, charge, checkTime, costOf } from '../budget';
import { choiceOf } from '../draw';
import { type Alike, denominatorOf, weightedDie } from '../math/sums';
import { worthsOf } from '../pools/term';
import { namesOfFaces, type Rows, rowsOf } from '../rows';
import { plainDiceOf } from '../subject';
import {
  builderOfChoice,
  builderOfFamilies,
  builderOfFamily,
  type Family,
  forEachFaceSet,
  type SetBuilder,
} from './face-sets';

interface FaceSets {
  builder: SetBuilder<unknown>;
  /** Faces that every set has, beside those that are built. */
  certain: number[];
  /** There are at least this many sets. */
  fewest: number;
  denominator: bigint;
}

export function combinationRows(spec: RollSpec, withFractions: boolean): Rows {
  const sets = spec.bag ? setsOfDraw(spec.bag) : setsOfDice(termsOf(spec));
  const { builder, certain, fewest, denominator } = sets;
  const size = builder.size + certain.length;
  const checkCount = countChecker(spec, size);
  checkCount(fewest);
  const costOfSet = costOf(6 + size / 4 + certain.length, bitsOf(denominator));
  checkTime(costOfSet * fewest);

  let numbers = new Int32Array(size * Math.ceil(fewest));
  const weights: bigint[] = [];
  forEachFaceSet(builder, (built, ways) => {
    const start = size * weights.length;
    checkCount(weights.push(ways));
    charge(costOfSet);
    if (start === numbers.length) {
      const full = numbers;
      (numbers = new Int32Array(start * 2)).set(full);
    }
    const faces = certain.length > 0 ? certain.concat(built).sort((a, b) => a - b) : built;
    for (let at = 0; at < size; at++) numbers[start + at] = faces[at]!;
  });
  const all = numbers.slice(0, size * weights.length);
  return rowsOf(all, weights, denominator, withFractions);
}

function setsOfDraw(bag: BagDraw): FaceSets {
  const { certain, among, count, denominator } = choiceOf(bag);
  const faces = certain.flatMap((items, kind) => new Array<number>(items).fill(kind + 1));
  return { builder: builderOfChoice(among, count), certain: faces, fewest: 1, denominator };
}

function setsOfDice(terms: Alike[]): FaceSets {
  // A sum has at least as many sets as any of its terms, and is checked again as it grows.
  const fewest = Math.max(1, ...terms.map(countOfSets));
  const denominator = denominatorOf(terms);
  const families = familiesOf(terms);
  const builder =
    families.length === 1
      ? builderOfFamily(families[0]!)
      : builderOfFamilies(families, bitsOf(denominator));
  return { builder, certain: [], fewest, denominator };
}

function termsOf({ notation, probabilities }: RollSpec): Alike[] {
  if (probabilities) return [{ die: weightedDie(probabilities), count: 1 }];
  const dice = plainDiceOf(readNotation(notation).expression);
  if (!dice) {
    throw badInput(
      'combinations need a sum of dice with no modifiers and no constants, such as 2d6+1d8',
      { argument: 'notation' },
    );
  }
  return dice
    .filter(({ count }) => count > 0)
    .map(({ dice, count, sides }) => ({ die: worthsOf(dice, sides)[0], count }));
}

/** `count + sides - 1` choose `count`, or Infinity where a double cannot hold it. */
function countOfSets({ count, die }: Alike): number {
  let sets = 1;
  for (let dice = 1; dice <= count; dice++) sets = (sets * (die.values.length - 1 + dice)) / dice;
  return sets;
}

/** Makes a function that refuses `count` combinations of `size` faces, if they are too many. */
function countChecker(spec: RollSpec, size: number) {
  const names = namesOfFaces(spec) ?? [''];
  const nameLength = names.reduce((all, name) => all + name.length, 0) / names.length;
  const advice = spec.bag ? 'ask about fewer items' : 'use fewer dice or sides';
  function check(amount: number, limit: number, what: string): void {
    if (amount <= limit) return;
    throw limitExceeded(`odds may have at most ${formatNumber(limit)} ${what}: ${advice}`);
  }
  return (count: number) => {
    check(count, LIMITS.totals, 'combinations');
    check(count * size, LIMITS.facesInCombinations, 'faces in all their combinations');
    const characters = count * size * nameLength;
    check(characters, LIMITS.answerBytes, 'characters of face names in all their combinations');
  };
}

/** Fair dice numbered from 1 are one family, whatever their sizes. So are equal listed dice. */
function familiesOf(terms: Alike[]): Family[] {
  const families = new Map<string, Family>();
  // Largest first, so that a family takes its faces from its largest die.
  const bySize = terms.toSorted((a, b) => b.die.values.length - a.die.values.length);
  for (const { die, count } of bySize) {
    const own = die.values as number[];
    const isNumbered = own.every((face, at) => face === at + 1 && die.weights[at] === 1n);
    charge(costOf(count + (isNumbered ? 0 : own.length * 10)));
    const weighted = isNumbered ? [] : own.map((face, at) => [face, die.weights[at]!] as const);
    const key = weighted.join();
    const { faces, highest: higher } = families.get(key) ?? { faces: own, highest: [] };
    const highest = new Array<number>(count).fill(own.at(-1)!).concat(higher);
    families.set(key, { faces, weights: isNumbered ? undefined : new Map(weighted), highest });
  }
  return [...families.values()];
}
