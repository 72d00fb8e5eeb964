// Makes and inspects the nodes that all three dialects need.
import { isAlwaysWhole } from '../analysis/possible-values';
import { constantOf } from '../checks/possible';
import { clamped, drawsOnce, type FaceRange } from '../die-model';
import type { UNARY_FUNCTIONS } from '../rational';
import { facesMeeting } from '../syntax/modifiers';
import { integerNode, listedDie } from '../syntax/nodes';
import type { Condition, Counting, Dice, Expression, Group, KeepsAndCount } from '../syntax/tree';
import { withoutParentheses } from '../syntax/walk';

export const call = (name: keyof typeof UNARY_FUNCTIONS, inner: Expression): Expression => ({
  kind: 'function',
  at: inner.at,
  name,
  inner: withoutParentheses(inner),
});

/** A die with no sides always shows 0. */
export const dieWith = (sides: Expression): Dice['die'] =>
  sides.kind === 'number' && sides.value === 0 ? listedDie([0]) : { sides };

/** The number 0 in place of `0d0` or `1d0`, unless a modifier makes more of it. */
export function zeroOrDice(dice: Dice): Expression {
  const hasNoSides = 'faces' in dice.die && dice.die.faces.length === 1;
  if (!hasNoSides || dice.count.kind !== 'number') return dice;
  const isZero = drawsOnce(dice.model) && !dice.counting && clamped(dice.model, 0) === 0;
  return isZero || dice.count.value === 0 ? integerNode(0, dice.at) : dice;
}

/** A count or size as a plain number, where it is a whole constant: `(2+5)d10` is `7d10`. */
export function workedOut(node: Expression): Expression {
  const value = constantOf(node);
  return typeof value === 'number' ? integerNode(value, node.at) : node;
}

/** The fewest and the most values that a pool can have before any is dropped. */
export function sizeOf(pool: Dice | Group): { fewest: number; most: number } {
  if (pool.kind === 'group') return { fewest: pool.members.length, most: pool.members.length };
  const { count } = pool;
  const { explosion } = pool.model;
  if (count.kind !== 'number' || typeof count.value !== 'number') {
    return { fewest: 0, most: Infinity };
  }
  const addsDice = explosion !== undefined && !explosion.compounds;
  return { fewest: count.value, most: addsDice ? Infinity : count.value };
}

/** A condition on whole numbers, in a dialect where `>` and `<` exclude their number. */
export function strictCondition(operator: string, value: number): Condition {
  if (operator === '>') return { operator: '>=', value: value + 1 };
  if (operator === '<') return { operator: '<=', value: value - 1 };
  return { operator: operator === '>=' || operator === '<=' ? operator : '=', value };
}

export const overlap = (a: FaceRange, b: FaceRange) => a.low <= b.high && b.low <= a.high;

export const failsASuccess = ({ success, failure }: Counting) =>
  failure !== undefined && overlap(facesMeeting(success), facesMeeting(failure));

export const hasModifiers = ({ selections, counting }: KeepsAndCount) =>
  selections.length > 0 || counting !== undefined;

/**
 * A total, ready for the condition that `strictCondition` gives. A fraction is above 3 exactly when
 * its ceiling is at least 4.
 */
export function roundedFor(operator: string, total: Expression): Expression {
  if ((operator !== '>' && operator !== '<') || isAlwaysWhole(total)) return total;
  return call(operator === '>' ? 'ceil' : 'floor', total);
}
