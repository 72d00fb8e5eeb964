import { LIMITS } from '../../limits';
import { includesZero } from '../analysis/intervals';
import { standingFaces } from '../analysis/pool-values';
import { isAlwaysWhole, ListingBudget, possibleValues } from '../analysis/possible-values';
import { rangeOf, sidesOf, wholeRangeOf } from '../analysis/range';
import { drawsOnce } from '../die-model';
import { NotationError, type Suggestion, tooManyDice, tooManySides } from '../errors';
import { compare, isWhole, type Rational } from '../rational';
import { constantValue } from '../roll/simulate-tree';
import { print } from '../syntax/printer';
import type { Dice, Each, Expression, Pattern } from '../syntax/tree';
import { hasDice, nodesOf, readablePartsOf, targetsOf } from '../syntax/walk';
import type { Written } from '../syntax/written';
import { rewrite } from './rule';

/** Refuses what is, or on some rolls would be, impossible. Each part is checked before its whole. */
export function checkPossible(root: Expression, budget: ListingBudget, written?: Written): void {
  for (const node of nodesOf(root)) {
    if (node.kind === 'dice') checkDice(node, budget, written);
    else if (node.kind === 'binary' && node.operator === '/' && mayBeZero(node.right, budget))
      throw expected('a divisor that is never 0', node.right);
    else if (node.kind === 'each' || node.kind === 'pattern') checkPool(node);
    for (const target of targetsOf(node)) {
      if (!isWholeEveryTime(target, budget))
        throw expected('a target that is always whole, as floor() and ceil() make it,', target);
    }
  }
}

const expected = (what: string, found: Expression, suggestions?: Suggestion[]) =>
  new NotationError(`expected ${what} but found ${print(found)}`, found.at, suggestions);

const isWholeEveryTime = (node: Expression, budget: ListingBudget) =>
  isAlwaysWhole(node) || possibleValues(node, budget)?.every(isWhole);

const mayBeZero = (node: Expression, budget: ListingBudget) =>
  includesZero(rangeOf(node, Infinity)) && possibleValues(node, budget)?.includes(0) !== false;

function checkPool(node: Each | Pattern): void {
  if (readablePartsOf(node.pool)) return;
  const name = node.kind === 'each' ? 'each' : node.name;
  const problem = `${name}() reads dice that are only added up and not counted, or their name`;
  throw new NotationError(`${problem}, but found ${print(node.pool)}`, node.pool.at);
}

function checkDice(dice: Dice, budget: ListingBudget, written?: Written): void {
  const { count, die } = dice;
  if (!isWholeFrom(0, count, budget)) {
    const suggestions = written && mendedCounts(dice, written);
    throw expected('a number of dice that is always whole and at least 0', count, suggestions);
  }
  if ('sides' in die && !isWholeFrom(1, die.sides, budget))
    throw expected('a number of sides that is always whole and at least 1', die.sides);
  if (wholeRangeOf(dice.count, 0).high > LIMITS.diceInRoll) throw tooManyDice(dice.at);
  if (sidesOf(dice, 0).high > LIMITS.sides) throw tooManySides(dice.at);

  // More sides only add faces to end on, so the smallest die decides.
  const { low } = sidesOf(dice, Infinity);
  if (!drawsOnce(dice.model) && standingFaces(dice, { low, high: low }).ending.length === 0) {
    throw new NotationError(
      `${print(dice)} would never end: every face rerolls or explodes`,
      dice.at,
    );
  }
}

const isWholeFrom = (least: number, node: Expression, budget: ListingBudget) =>
  compare(rangeOf(node, Infinity).low, least) >= 0 && isWholeEveryTime(node, budget);

function mendedCounts(dice: Dice, written: Written): Suggestion[] {
  const { start, end } = written.terms.find(({ node }) => node === dice)!.die!.count!;
  const count = written.source.typed(start, end).replace(/^\((.*)\)$/, '$1');
  const to = (text: string, meaning: string) => rewrite(start, end, text, meaning, 'attributes');
  return compare(rangeOf(dice.count, Infinity).low, 0) < 0
    ? [to(`max(0,${count})`, 'roll no dice when it is below 0')]
    : [to(`floor(${count})`, 'round it down'), to(`ceil(${count})`, 'round it up')];
}

/** The value of an expression that has no dice. */
export function constantOf(node: Expression, budget = new ListingBudget()): Rational | undefined {
  if (node.kind === 'number') return node.value;
  if (hasDice(node)) return undefined;
  checkPossible(node, budget);
  return constantValue(node);
}
