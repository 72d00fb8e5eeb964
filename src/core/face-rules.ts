// The rules for a die's weights and face names. The classes check them as class-validator rules,
// and odds and simulations check them on any object that they are given.
import { formatNumber } from './limits';

export interface ListRule<Item> {
  name: string;
  /** It sees only a list that passed the rules before it. */
  holds(list: readonly Item[], sides: number): boolean;
  message(list: readonly Item[], sides: number): string;
  /** A limit on size gives `LIMIT_EXCEEDED`. */
  isLimit?: boolean;
}

const sumOf = (weights: readonly number[]) => weights.reduce((sum, weight) => sum + weight, 0);

/** Unlike `every`, `findIndex` does not pass over the holes of a sparse array. */
const isListOf = (list: unknown, test: (item: unknown) => boolean) =>
  Array.isArray(list) && list.findIndex((item) => !test(item)) < 0;

export const oneForEachSide = (what: string): ListRule<unknown> => ({
  name: 'oneForEachSide',
  holds: (list, sides) => list.length === sides,
  message: (list, sides) =>
    `expected ${sides} ${what}, one for each side, but ${list.length} given`,
});

export const WEIGHT_RULES: ListRule<number>[] = [
  {
    name: 'isInt',
    holds: (weights) => isListOf(weights, Number.isInteger),
    message: () => 'only integer values allowed',
  },
  {
    name: 'min',
    holds: (weights) => weights.every((weight) => weight >= 0),
    message: () => 'negative probabilities not allowed',
  },
  {
    name: 'hasWeight',
    holds: (weights) => sumOf(weights) > 0,
    message: () => 'probability sum must be greater than 0',
  },
];

export const HAS_EXACT_SUM: ListRule<number> = {
  name: 'hasExactSum',
  holds: (weights) => Number.isSafeInteger(sumOf(weights)),
  message: () => `probability sum must be at most ${formatNumber(Number.MAX_SAFE_INTEGER)}`,
  isLimit: true,
};

export const FACE_NAME_RULES: ListRule<string>[] = [
  {
    name: 'isString',
    holds: (names) => isListOf(names, (name) => typeof name === 'string'),
    message: () => 'face names must be a list of strings',
  },
  oneForEachSide('face names'),
];
