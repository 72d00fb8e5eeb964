import { diceTermsOf, type Expression, isPlainDie, type Notation, wholeRangeOf } from '../notation';

/** A dice term with no modifier, and with a count and a size that are not left to chance. */
export type PlainDice = { count: number } & ({ sides: number } | { faces: readonly number[] });

/** The terms of a sum such as `2d6+1d8`, or undefined when the notation is anything else. */
export function plainDiceOf({ expression }: Notation): PlainDice[] | undefined {
  const terms = addendsOf(expression).map(plainTermOf);
  return terms.every((term) => term !== undefined) ? terms : undefined;
}

function addendsOf(node: Expression): Expression[] {
  if (node.kind === 'parentheses') return addendsOf(node.inner);
  const isSum = node.kind === 'binary' && node.operator === '+';
  return isSum ? [...addendsOf(node.left), ...addendsOf(node.right)] : [node];
}

function plainTermOf(node: Expression): PlainDice | undefined {
  if (node.kind !== 'dice') return undefined;
  const isModified = !isPlainDie(node.model) || node.counting || node.selections.length > 0;
  const hasRolledCountOrSize = diceTermsOf(node).length > 1;
  if (isModified || hasRolledCountOrSize) return undefined;

  const count = valueOf(node.count);
  return 'faces' in node.die
    ? { count, faces: node.die.faces }
    : { count, sides: valueOf(node.die.sides) };
}

const valueOf = (constant: Expression) => wholeRangeOf(constant, 0).low;
