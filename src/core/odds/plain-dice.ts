import {
  type Dice,
  type Expression,
  hasDice,
  childrenOf,
  isPlainDie,
  poolPartsOf,
  wholeRangeOf,
} from '../notation';

/** A dice term with no modifier, and with a count and a size that are not left to chance. */
export interface PlainDice {
  dice: Dice;
  count: number;
  sides: number;
}

/** The terms of a sum such as `2d6+1d8`, or undefined when the expression is anything else. */
export function plainDiceOf(expression: Expression): PlainDice[] | undefined {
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
