import { badInput, limitExceeded } from '../errors';
import { formatNumber } from '../limits';
import { type NotationOptions, parseNotation } from '../notation';
import { type RollSpec, specOfNotation } from '../roll-spec';
import { plainDiceOf } from './plain-dice';

/** Anything that can say what it rolls, as a Die and a DiceRoller do. */
export interface Rollable {
  notation: string;
  /** For one weighted die: a whole weight for each side. */
  probabilities?: readonly number[] | null;
  /** For dice of one size: a name for each side. */
  faceNames?: readonly string[] | null;
}

/** Checks what a caller gave, and copies it, so that a later change to it changes no result. */
export function specOfSubject(
  subject: string | Rollable,
  options?: NotationOptions | null,
): RollSpec {
  const given = typeof subject === 'string' ? { notation: subject } : subject;
  if (typeof given?.notation !== 'string') {
    throw badInput('expected notation as text, a Die or a DiceRoller', { argument: 'notation' });
  }
  const notation = parseNotation(given.notation, options);
  const spec = specOfNotation(notation.canonical);
  const { probabilities = null, faceNames = null } = given;
  if (probabilities === null && faceNames === null) return spec;

  const [dice, ...others] = plainDiceOf(notation) ?? [];
  const sides = dice && 'sides' in dice && others.length === 0 ? dice.sides : undefined;
  if (probabilities !== null) {
    spec.probabilities = checkedWeights(probabilities, dice?.count === 1 ? sides : undefined);
  }
  if (faceNames !== null) spec.faceNames = checkedNames(faceNames, sides);
  return spec;
}

function checkedWeights(given: readonly number[], sides: number | undefined): number[] {
  const details = { argument: 'probabilities' };
  if (!sides) throw badInput('probabilities need the notation of one die, such as 1d6', details);
  const weights = oneForEachSide(given, sides, 'probabilities', details);
  if (!weights.every(Number.isInteger)) throw badInput('only integer values allowed', details);
  if (weights.some((weight) => weight < 0)) {
    throw badInput('negative probabilities not allowed', details);
  }
  const sum = weights.reduce((all, weight) => all + weight);
  if (sum === 0) throw badInput('probability sum must be greater than 0', details);
  if (!Number.isSafeInteger(sum)) {
    const most = formatNumber(Number.MAX_SAFE_INTEGER);
    throw limitExceeded(`probability sum must be at most ${most}`, details);
  }
  return weights;
}

function checkedNames(given: readonly string[], sides: number | undefined): string[] {
  const details = { argument: 'faceNames' };
  if (!sides) {
    throw badInput('face names need the notation of dice of one size, such as 5d6', details);
  }
  const names = oneForEachSide(given, sides, 'face names', details);
  if (!names.every((name) => typeof name === 'string')) {
    throw badInput('face names must be a list of strings', details);
  }
  return names;
}

function oneForEachSide<Item>(
  list: readonly Item[],
  sides: number,
  what: string,
  details: { argument: string },
): Item[] {
  if (!Array.isArray(list)) throw badInput(`${what} must be a list`, details);
  if (list.length !== sides) {
    throw badInput(
      `expected ${sides} ${what}, one for each side, but ${list.length} given`,
      details,
    );
  }
  // Copying reads through a Proxy, and turns the holes of a sparse array into undefined.
  return Array.from<Item>(list);
}

/** Null and undefined stand for no options. Anything else that is not an object is a mistake. */
export function checkedOptions<Options extends object>(
  options: Options | null | undefined,
  example: string,
): Partial<Options> {
  if (options === null || options === undefined) return {};
  if (typeof options !== 'object' || Array.isArray(options)) {
    throw badInput(`options must be an object, such as ${example}`, { argument: 'options' });
  }
  return options;
}
