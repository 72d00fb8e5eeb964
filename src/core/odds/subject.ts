import type { BagDraw } from '../bag';
import { badInput, DiceError } from '../errors';
import {
  FACE_NAME_RULES,
  HAS_EXACT_SUM,
  type ListRule,
  oneForEachSide,
  WEIGHT_RULES,
} from '../face-rules';
import {
  childrenOf,
  type Dice,
  type Expression,
  hasDice,
  isPlainDie,
  type NotationOptions,
  parseNotation,
  poolPartsOf,
  wholeRangeOf,
} from '../notation';
import { type DiceSpec, type RollSpec, specOfDraw, specOfNotation } from '../roll-spec';

/** Anything that can say what it rolls, as a Die and a DiceRoller do, or what it draws, as a Bag does. */
export type Rollable = Described | { nextDraw(): Described };

interface Described {
  notation: string;
  /** For one weighted die: a whole weight for each side. */
  probabilities?: readonly number[] | null;
  /** For dice of one size: a name for each side. */
  faceNames?: readonly string[] | null;
  /** For what a Bag's `nextDraw` gives. */
  bag?: BagDraw;
}

const ALL_WEIGHT_RULES: ListRule<number>[] = [
  ...WEIGHT_RULES,
  oneForEachSide('probabilities'),
  HAS_EXACT_SUM,
];

/** Checks what a caller gave, and copies it, so that a later change to it changes no result. */
export function specOfSubject(
  subject: string | Rollable,
  options?: NotationOptions | null,
): RollSpec {
  const given = describe(subject);
  if (typeof given?.notation !== 'string') {
    throw badInput('expected notation as text, a Die, a DiceRoller or a Bag', {
      argument: 'notation',
    });
  }
  const { probabilities = null, faceNames = null, bag } = given;
  if (bag) {
    const items = bag.items.map(({ name, count, value }) => ({ name, count, value }));
    return specOfDraw({ ...bag, items, left: [...bag.left] }, bag.count);
  }

  const notation = parseNotation(given.notation, options);
  if (probabilities === null && faceNames === null) return specOfNotation(notation.canonical);
  const spec: DiceSpec = { notation: notation.canonical, held: [], probabilities, faceNames };

  const [plain, ...others] = plainDiceOf(notation.expression) ?? [];
  const sides = plain && 'sides' in plain.dice.die && others.length === 0 && plain.sides;
  if (probabilities !== null) {
    const argument = 'probabilities';
    if (!sides || plain.count !== 1) {
      throw badInput('probabilities need the notation of one die, such as 1d6', { argument });
    }
    spec.probabilities = checkedList(probabilities, sides, ALL_WEIGHT_RULES, argument);
  }
  if (faceNames !== null) {
    const argument = 'faceNames';
    if (!sides)
      throw badInput('face names need the notation of dice of one size, such as 5d6', { argument });
    spec.faceNames = checkedList(faceNames, sides, FACE_NAME_RULES, argument);
  }
  return spec;
}

function describe(subject: string | Rollable): Described | undefined {
  if (typeof subject === 'string') return { notation: subject };
  if (typeof subject !== 'object' || subject === null) return undefined;
  return 'nextDraw' in subject ? subject.nextDraw() : subject;
}

function checkedList<Item>(
  list: readonly Item[],
  sides: number,
  rules: ListRule<Item>[],
  argument: string,
): Item[] {
  const broken = rules.find((rule) => !rule.holds(list, sides));
  if (!broken) return [...list];
  const code = broken.isLimit ? 'LIMIT_EXCEEDED' : 'BAD_USER_INPUT';
  throw new DiceError(code, broken.message(list, sides), { argument });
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

/** The terms of a sum such as `2d6+1d8`, with no modifier and no count or size left to chance. */
export function plainDiceOf(expression: Expression) {
  const terms = poolPartsOf(expression);
  if (!terms?.every(isPlain)) return undefined;
  return terms.map((dice) => ({
    dice,
    count: wholeRangeOf(dice.count, 0).low,
    sides: 'faces' in dice.die ? dice.die.faces.length : wholeRangeOf(dice.die.sides, 0).low,
  }));
}

const isPlain = (node: Expression): node is Dice =>
  node.kind === 'dice' &&
  isPlainDie(node.model) &&
  node.selections.length === 0 &&
  !childrenOf(node).some(hasDice);
