import { badInput, limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import { readNotation } from '../notation';
import type { RollSpec } from '../roll-spec';
import { bitsOf, CostBudget } from './cost-budget';
import { type Family, forEachFaceSet } from './face-sets';
import { type PlainDice, plainDiceOf } from './plain-dice';
import { sumOf } from './polynomial';
import { lowestTerms, ratioOver } from './ratio';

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

/** Dice with the same faces. Without `weightOfFace`, the faces are 1 to `sides`, and fair. */
interface Term {
  count: number;
  /** How many different faces can come up. */
  sides: number;
  weightOfFace?: Map<number, bigint>;
}

export function computeCombinations(
  { spec }: { spec: RollSpec },
  budget = new CostBudget(),
): Combination[] {
  const terms = termsOf(spec).filter(({ count }) => count > 0);
  const checkCount = countChecker(terms, spec.faceNames);
  // Exact for a single term. A sum has at least as many as any of its terms, and is checked again
  // as it grows.
  for (const term of terms) checkCount(countOfSets(term));

  const dieWeights = terms.map(({ sides, weightOfFace }) =>
    weightOfFace ? sumOf([...weightOfFace.values()]) : BigInt(sides),
  );
  const denominator = terms.reduce(
    (all, { count }, at) => all * dieWeights[at]! ** BigInt(count),
    1n,
  );
  const bits = bitsOf(denominator);
  const chanceOf = ratioOver(denominator);
  // Most sets share their chance with many others: the 92,378 of `10d10` have 36 between them.
  const fractions = new Map<bigint, string>();
  const { faceNames } = spec;
  const combinations: Combination[] = [];

  forEachFaceSet(familiesOf(terms, budget), bits, budget, (faces, ways) => {
    checkCount(combinations.length + 1);
    budget.arithmetic(10 + faces.length / 2, 0);
    if (!fractions.has(ways)) {
      budget.arithmetic(40 + dieWeights.length * 6, bits, bits / 4);
      fractions.set(ways, lowestTerms(ways, denominator, dieWeights));
    }
    combinations.push({
      faces,
      faceNames: faceNames && faces.map((face) => faceNames[face - 1]!),
      probability: chanceOf(ways),
      fraction: fractions.get(ways)!,
    });
  });
  return combinations;
}

function termsOf({ notation, probabilities }: RollSpec): Term[] {
  if (probabilities) {
    const weightOfFace = new Map<number, bigint>();
    probabilities.forEach((weight, at) => weight > 0 && weightOfFace.set(at + 1, BigInt(weight)));
    return [{ count: 1, sides: weightOfFace.size, weightOfFace }];
  }
  const dice = plainDiceOf(readNotation(notation));
  if (!dice) {
    throw badInput(
      'combinations need a sum of dice with no modifiers and no constants, such as 2d6+1d8',
      { argument: 'notation' },
    );
  }
  return dice.map(termOf);
}

function termOf(dice: PlainDice): Term {
  if ('sides' in dice) return dice;
  const weightOfFace = new Map<number, bigint>();
  for (const face of dice.faces.toSorted((a, b) => a - b)) {
    weightOfFace.set(face, (weightOfFace.get(face) ?? 0n) + 1n);
  }
  return { count: dice.count, sides: weightOfFace.size, weightOfFace };
}

/** `count + sides - 1` choose `count`, or Infinity where a double cannot hold it. */
function countOfSets({ count, sides }: Term): number {
  let sets = 1;
  for (let die = 1; die <= count; die++) sets = (sets * (sides - 1 + die)) / die;
  return sets;
}

/** Makes a function that refuses a number of combinations of these dice, if it is too many. */
function countChecker(terms: Term[], faceNames: RollSpec['faceNames']) {
  const diceCount = terms.reduce((all, { count }) => all + count, 0);
  const meanNameLength = faceNames
    ? faceNames.reduce((all, name) => all + name.length, 0) / faceNames.length
    : 0;
  const tooMany = (limit: number, what: string) =>
    limitExceeded(`odds may have at most ${formatNumber(limit)} ${what}: use fewer dice or sides`);

  return (count: number) => {
    const faces = count * diceCount;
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
function familiesOf(terms: Term[], budget: CostBudget): Family[] {
  const families = new Map<string, Family>();
  // Largest first, so that a family takes its faces from its largest die.
  for (const { count, sides, weightOfFace } of terms.toSorted((a, b) => b.sides - a.sides)) {
    budget.arithmetic(count + (weightOfFace ? sides * 10 : sides), 0);
    const key = weightOfFace ? [...weightOfFace].join() : 'numbered';
    const family = families.get(key) ?? {
      faces: weightOfFace
        ? [...weightOfFace.keys()]
        : Array.from({ length: sides }, (_, at) => at + 1),
      weights: weightOfFace ? [...weightOfFace.values()] : new Array<bigint>(sides).fill(1n),
      highest: [],
    };
    family.highest = new Array<number>(count).fill(family.faces[sides - 1]!).concat(family.highest);
    families.set(key, family);
  }
  return [...families.values()];
}
