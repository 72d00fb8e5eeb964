// A roll that failed by chance would be a second chance, so notation is refused before any die is
// drawn if it could pass a limit with more than a tiny chance.
import { LIMITS } from '../../limits';
import { type DrawBounds, drawBoundsOf, mostDiceOf } from '../analysis/draw-bounds';
import type { Range } from '../analysis/intervals';
import { type Explosions, poolRangeOf, rangeOf } from '../analysis/range';
import { subtotalRangeOf } from '../analysis/subtotal-range';
import { countsForItsFace } from '../die-model';
import { fitsInt, poolTooLarge, tooDeep, tooLargeForInt, tooManyDice } from '../errors';
import { toInteger } from '../rational';
import type { Expression } from '../syntax/tree';
import {
  childrenOf,
  isPool,
  isResult,
  isSum,
  nodesOf,
  statementsOf,
  targetsOf,
  usesNames,
} from '../syntax/walk';

/** A reroll has `heldExplosions` already, and its own bound on the dice. */
export function checkLimits(
  root: Expression,
  heldExplosions = 0,
  mostDice = (bounds: DrawBounds) => mostDiceOf(root, bounds, LIMITS.diceInRoll),
): void {
  const nodes = nodesOf(root);
  if (nodes.length > LIMITS.notationDepth && depthOf(root) > LIMITS.notationDepth) throw tooDeep();
  const bounds = drawBoundsOf(nodes, heldExplosions);
  if (mostDice(bounds) > LIMITS.diceInRoll) throw tooManyDice();

  if (nodes.every(isSmallAndAdded)) return;
  const { explosions } = bounds;
  const statements = statementsOf(root);
  for (const total of statements.length > 1 ? [root, ...statements.filter(isResult)] : [root]) {
    checkFits(rangeOf(total, explosions), 'total');
  }
  if (usesNames(root)) checkNames(nodes, explosions);
  if (nodes.some(({ label }) => label)) checkFits(subtotalRangeOf(root, explosions), 'subtotal');
}

/**
 * Most texts only add and choose among small numbers. Then 100 repeats of 500 numbers, and 10,000 dice,
 * stay far inside an Int, and no range need be worked out.
 */
function isSmallAndAdded(node: Expression): boolean {
  if (node.kind === 'number') return typeof node.value === 'number' && node.value <= 10_000;
  if (node.kind === 'binary') return isSum(node);
  if (node.kind !== 'dice') return node.kind !== 'name' && node.kind !== 'each';
  return 'sides' in node.die && node.die.sides.kind === 'number' && countsForItsFace(node.model);
}

function checkFits({ low, high }: Range, what: string): void {
  if (!fitsInt(toInteger(low)) || !fitsInt(toInteger(high))) throw tooLargeForInt(what);
}

/** A pool that adds up names, as `@p+@p` does, can hold more values than there are dice. */
function checkNames(nodes: Expression[], explosions: Explosions): void {
  for (const node of nodes) {
    const pool = node.kind === 'let' ? node.inner : 'pool' in node ? node.pool : undefined;
    const size = pool && isPool(pool) ? poolRangeOf(pool, explosions).size.high : 0;
    if (size > LIMITS.diceInRoll) throw poolTooLarge(node.at);
    for (const target of targetsOf(node)) checkFits(rangeOf(target, explosions), 'target');
  }
}

const BRACKETS = new Set([
  'parentheses',
  'group',
  'function',
  'extreme',
  'case',
  'each',
  'pattern',
]);

/** Canonical text may have braces that were not typed, and must be within the limit too. */
function depthOf(node: Expression): number {
  let deepest = 0;
  for (const child of childrenOf(node)) deepest = Math.max(deepest, depthOf(child));
  return BRACKETS.has(node.kind) ? deepest + 1 : deepest;
}
