import { add, floor } from '../rational';
import type { Binary, Expression } from '../syntax/tree';
import {
  hasDice,
  hasLabel,
  isPool,
  isResult,
  labelsOf,
  repeatsOf,
  resultsOf,
  statementsOf,
} from '../syntax/walk';
import { remembering } from '../text-cache';
import { added, either, multiplied, negated, type Range, spanning } from './intervals';
import { isAlwaysWhole } from './possible-values';
import { type Explosions, keptRangeOf, rangeOf } from './range';

/** The side of a product that the other side, a constant, multiplies. Each repeat asks again. */
export const scaledSide = remembering(({ left, right }: Binary) => {
  if (hasDice(right)) return hasDice(left) ? undefined : right;
  return hasLabel(right) && !hasDice(left) && !hasLabel(left) ? right : left;
});

/**
 * Bounds that hold every subtotal. They can be wider than those of the total, in which labels may
 * cancel out. A subtotal is a sum of some of the parts, so this bounds every such sum.
 */
export function subtotalRangeOf(root: Expression, explosions: Explosions): Range {
  function anyParts(node: Expression): Range {
    if (node.kind === 'parentheses') return anyParts(node.inner);
    if (node.kind === 'negation') return negated(anyParts(node.inner));
    if (node.kind === 'case') return resultsOf(node).map(anyParts).reduce(either);
    if (node.kind === 'group' && !node.counting) return node.members.map(anyParts).reduce(added);
    if (node.kind === 'name' && !node.counting) {
      if (!isPool(node.definition.inner)) return anyParts(node.definition.inner);
      const { size, values } = keptRangeOf(node, explosions);
      return multiplied({ low: 0, high: size.high }, values);
    }
    if (node.kind === 'binary') {
      const { operator, left, right } = node;
      if (operator === '+') return added(anyParts(left), anyParts(right));
      if (operator === '-') return added(anyParts(left), negated(anyParts(right)));
      const scaled = operator === '*' && scaledSide(node);
      if (scaled)
        return multiplied(anyParts(scaled), rangeOf(scaled === left ? right : left, explosions));
    }
    const { low, high } = rangeOf(node, explosions);
    return spanning([low, 0, high]);
  }

  // Rounding each label down can leave up to 1 more for the null label.
  const leftOver = isAlwaysWhole(root) ? 0 : labelsOf(root).length;
  const ofOneRepeat = statementsOf(root)
    .filter(isResult)
    .map(anyParts)
    .map(({ low, high }) => ({ low: floor(low), high: add(high, leftOver) }))
    .reduce(added);
  return multiplied(ofOneRepeat, spanning([repeatsOf(root)]));
}
