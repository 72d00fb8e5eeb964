// Each rule of the classes, written once. The GraphQL arguments carry the same decorators.
import { IsArray, IsInt, IsOptional, Max, Min } from 'class-validator';
import {
  FACE_NAME_RULES,
  HAS_EXACT_SUM,
  type ListRule,
  oneForEachSide,
  WEIGHT_RULES,
} from '../core/face-rules';
import { formatNumber } from '../core/limits';
import { asLimit, InOrder, Satisfies } from './validation';

const IsIntFrom = (least: number, message: string) =>
  InOrder(IsInt({ message }), Min(least, { message }), Max(Number.MAX_SAFE_INTEGER, { message }));

export const Optional = (...rules: PropertyDecorator[]) => InOrder(IsOptional(), ...rules);

export const IsSides = IsIntFrom(2, 'sides must be an integer greater than 1');

export const IsNumberOfDice = IsIntFrom(1, 'number of dice must be an integer of at least 1');

/** Somewhat past this, V8 cannot make the list of values, and ends the process. */
const MAX_DICE = 100_000_000;

export const FitsInMemory = Max(
  MAX_DICE,
  asLimit(`a roller may have at most ${formatNumber(MAX_DICE)} dice`),
);

export const HasExactTotal = Satisfies<number, { numberOfDice: number }>(
  'hasExactTotal',
  (sides, { numberOfDice }) => !(sides * numberOfDice > Number.MAX_SAFE_INTEGER),
  asLimit(`a roller's total may be at most ${formatNumber(Number.MAX_SAFE_INTEGER)}`),
);

export const IsUpperBound = InOrder(
  IsInt({ message: 'upper bound must be an integer' }),
  Min(2, { message: 'upper bound too small' }),
  Max(20, { message: 'upper bound too big' }),
);

/** The rules for a die's lists are in core/, since its odds check them too. */
const Follows = <Item>(rule: ListRule<Item>) =>
  Satisfies<Item[], { sides: number }>(rule.name, (list, { sides }) => rule.holds(list, sides), {
    ...(rule.isLimit && asLimit('')),
    message: ({ value, object }) =>
      rule.message(value as Item[], (object as { sides: number }).sides),
  });

export const AreProbabilities = InOrder(...WEIGHT_RULES.map(Follows));
export const HasExactSum = Follows(HAS_EXACT_SUM);
export const OneForEachSide = (what: string) => Follows(oneForEachSide(what));
export const AreFaceNames = InOrder(...FACE_NAME_RULES.map(Follows));

interface Rolled {
  values: number[];
}

export const AreDieNumbers = InOrder(
  IsArray({
    message:
      'the dice to hold must be a list: to give a source of randomness, use roll([], random)',
  }),
  Satisfies<number[], Rolled>('isRolled', (_, { values }) => values.length > 0, {
    message: 'the dice have not been rolled yet',
  }),
  Satisfies<number, Rolled>(
    'isDieNumber',
    (number, { values }) => Number.isInteger(number) && number >= 1 && number <= values.length,
    {
      each: true,
      message: ({ object }) =>
        `die number must be between 1 and ${(object as Rolled).values.length}`,
    },
  ),
);
