import { isPlainDie } from '../die-model';
import { keptCount, keptOf, scoreOf } from '../effects';
import {
  add,
  compare,
  divide,
  EXTREMES,
  HALF,
  isInfinite,
  negate,
  type Rational,
  toInteger,
  UNARY_FUNCTIONS,
} from '../rational';
import type { Counting, Dice, Expression, Group, Name, Modifiable } from '../syntax/tree';
import { isPool, isResult, readablePartsOf, resultsOf, targetsOf } from '../syntax/walk';
import {
  added,
  either,
  floored,
  includesZero,
  multiplied,
  negated,
  plus,
  type Range,
  spanning,
  times,
  ZERO,
} from './intervals';
import {
  conditionsOf,
  type PoolValues,
  poolValuesOf,
  standingFaces,
  worthsOf,
} from './pool-values';
import { possibleValues } from './possible-values';

/** The most explosions that a term may have in all: one number for every term, or one for each. */
export type Explosions = number | ((dice: Dice) => number);

const explosionsOf = (dice: Dice, explosions: Explosions) =>
  typeof explosions === 'number' ? explosions : explosions(dice);

const remembered = new WeakMap<Expression, Map<Explosions, Range>>();
const BRACKETS = new Set(['parentheses', 'function', 'extreme', 'case', 'let']);

/** The range of an expression, over the rolls with no more than the given explosions. */
export function rangeOf(node: Expression, explosions: Explosions): Range {
  if (!BRACKETS.has(node.kind)) return computeRange(node, explosions);
  // Every term that encloses a computed count, size or divisor asks about it again.
  const ranges = remembered.get(node) ?? new Map<Explosions, Range>();
  const range = ranges.get(explosions) ?? computeRange(node, explosions);
  remembered.set(node, ranges.set(explosions, range));
  return range;
}

function computeRange(node: Expression, explosions: Explosions): Range {
  const of = (child: Expression) => rangeOf(child, explosions);
  switch (node.kind) {
    case 'number':
      return { low: node.value, high: node.value };
    case 'dice':
      return targetsOf(node).length > 0
        ? rangeOfKept(node, explosions)
        : rangeOfDice(node, explosions);
    case 'group':
      return rangeOfGroup(node, node.members.map(of));
    case 'name':
      return node.counting || node.selections.length > 0
        ? rangeOfKept(node, explosions)
        : of(node.definition);
    case 'each': {
      const scores = spanning([node.otherwise, ...node.arms.map(({ result }) => result)]);
      return multiplied(poolRangeOf(node.pool, explosions).size, scores);
    }
    case 'pattern': {
      const { size } = poolRangeOf(node.pool, explosions);
      return { low: Math.min(size.low, 1), high: size.high };
    }
    case 'sequence':
      return node.statements.filter(isResult).map(of).map(floored).reduce(added, ZERO);
    case 'let':
    case 'parentheses':
      return of(node.inner);
    case 'negation':
      return negated(of(node.inner));
    case 'function': {
      const inner = of(node.inner);
      const ends = includesZero(inner) ? [inner.low, 0, inner.high] : [inner.low, inner.high];
      return spanning(ends.map(UNARY_FUNCTIONS[node.name]));
    }
    case 'extreme': {
      const pick = EXTREMES[node.name];
      return node.members
        .map(of)
        .reduce((a, b) => ({ low: pick(a.low, b.low), high: pick(a.high, b.high) }));
    }
    case 'case':
      return resultsOf(node).map(of).reduce(either);
    case 'repeat':
      return multiplied(floored(of(node.inner)), spanning([node.times]));
    case 'binary': {
      const [left, right] = [of(node.left), of(node.right)];
      if (node.operator === '+') return added(left, right);
      if (node.operator === '-') return added(left, negated(right));
      return multiplied(left, node.operator === '*' ? right : reciprocals(node.right, right));
    }
  }
}

function reciprocals(divisor: Expression, range: Range): Range {
  // A divisor that spans 0 is accepted only when its values are known, and none of them is 0.
  const values = includesZero(range) ? possibleValues(divisor)! : [range.low, range.high];
  const ends = [-1, 1].flatMap((sign) => {
    const side = values.filter((value) => compare(value, 0) * sign > 0);
    return side.length > 0 ? [side.reduce(EXTREMES.min), side.reduce(EXTREMES.max)] : [];
  });
  return spanning(ends.map((value) => (isInfinite(value) ? 0 : divide(1, value))));
}

/** The range of a count or a size, which are whole. */
export function wholeRangeOf(node: Expression, explosions: Explosions): Range<number> {
  if (node.kind === 'number' && typeof node.value === 'number')
    return { low: node.value, high: node.value };
  const { low, high } = rangeOf(node, explosions);
  return { low: toInteger(UNARY_FUNCTIONS.ceil(low)), high: toInteger(high) };
}

export function sidesOf({ die }: Dice, explosions: Explosions): Range<number> {
  if ('sides' in die) return wholeRangeOf(die.sides, explosions);
  return { low: die.faces.length, high: die.faces.length };
}

function rangeOfDice(dice: Dice, explosions: Explosions): Range {
  const count = wholeRangeOf(dice.count, explosions);
  if (count.high === 0) return ZERO;
  const sides = sidesOf(dice, explosions);
  if (isPlainDie(dice.model) && 'sides' in dice.die && !dice.counting) {
    const { selections } = dice;
    return {
      low: keptCount(selections, count.low),
      high: times(keptCount(selections, count.high), sides.high),
    };
  }

  const mostExplosions = explosionsOf(dice, explosions);
  const range = rangeOfPool(dice, count, sides, mostExplosions);
  if (!dice.model.explosion?.compounds || dice.counting) return range;

  // That gave every cascade all the explosions, which in fact they share.
  const worths = spanning([0, ...worthsOf(standingFaces(dice, sides).exploding)]);
  const shared = added(
    rangeOfPool(dice, count, sides, 0),
    multiplied(worths, spanning([mostExplosions])),
  );
  return { low: EXTREMES.max(range.low, shared.low), high: EXTREMES.min(range.high, shared.high) };
}

const largestPool = (values: PoolValues, count: number, mostExplosions: number) =>
  values.repeated.length > 0 ? count + mostExplosions : count * values.perCascade;

function rangeOfPool(
  dice: Dice,
  count: Range<number>,
  sides: Range<number>,
  mostExplosions: number,
): Range {
  const values = poolValuesOf(dice, sides, mostExplosions);
  const mostLimited = count.high * values.perCascade;
  const fewest = keptCount(dice.selections, count.low);
  const most = keptCount(dice.selections, largestPool(values, count.high, mostExplosions));

  /** The highest sum of the kept values, once each is multiplied by `sign`. */
  const highestSum = (sign: 1 | -1): Rational => {
    const best = (among: number[]) =>
      among.reduce((top, value) => Math.max(top, sign * scoreOf(dice.counting, value)), -Infinity);
    const score = Math.max(best(values.limited), best(values.repeated));
    const mostThatHelp = best(values.repeated) > 0 ? most : Math.min(most, mostLimited);
    const certainScore = Math.min(...values.certain.map(best));
    // Keeps go by value, which says nothing of what a count makes of it.
    if (certainScore === score || (dice.counting && dice.selections.length > 0)) {
      return times(score > 0 ? mostThatHelp : fewest, score);
    }

    const capped = keptNoHigherThanEachCascade(dice, Math.max(count.low, 1), sign);
    const sumOf = (kept: number) =>
      plus(times(Math.min(kept, capped), certainScore), times(Math.max(0, kept - capped), score));
    return EXTREMES.max(sumOf(fewest), sumOf(mostThatHelp));
  };
  return { low: negate(highestSum(-1)), high: highestSum(1) };
}

/**
 * How many kept values are sure to be no higher (with a `sign` of -1, no lower) than one that every
 * cascade gives.
 * The two cascades of `2d6!kl3` each end on 5 or less, so two of the three kept dice are 5 or less.
 */
function keptNoHigherThanEachCascade({ selections }: Dice, cascades: number, sign: 1 | -1): number {
  const size = Number.MAX_SAFE_INTEGER;
  const { start, end } = keptOf(selections, size);
  return Math.max(0, cascades - (sign > 0 ? start : size - end));
}

function rangeOfGroup(group: Group, members: Range[]): Range {
  const { selections, counting } = group;
  // Each place in the sorted pool lies between the same place of the lows and of the highs.
  const { start, end } = keptOf(selections, members.length);
  const lows = members.map(({ low }) => low).sort(compare);
  const highs = members.map(({ high }) => high).sort(compare);
  const kept =
    selections.length === 0
      ? members
      : lows.map((low, place) => ({ low, high: highs[place]! })).slice(start, end);
  return kept
    .map((range) => (counting ? rangeOfScore(group, counting, range) : range))
    .reduce(added, ZERO);
}

function rangeOfScore(node: Modifiable, counting: Counting, { low, high }: Range): Range {
  if (targetsOf(node).length > 0) return { low: counting.failure ? -1 : 0, high: 1 };
  const nearTargets = conditionsOf(counting)
    .flatMap((each) =>
      each ? [add(each.value, negate(HALF)), each.value, add(each.value, HALF)] : [],
    )
    .filter((value) => compare(value, low) > 0 && compare(value, high) < 0);
  return spanning([low, high, ...nearTargets].map((value) => scoreOf(counting, value)));
}

/** How many values a pool keeps, and bounds that hold each of them. */
interface PoolRange {
  size: Range<number>;
  values: Range;
}

/** For what `each`, `matches` and `run` can read. */
export function poolRangeOf(pool: Expression, explosions: Explosions): PoolRange {
  return readablePartsOf(pool)!
    .map((part) => keptRangeOf(part, explosions))
    .reduce((a, b) => ({
      size: { low: a.size.low + b.size.low, high: a.size.high + b.size.high },
      values: either(a.values, b.values),
    }));
}

/** What a term or a name keeps, before any count. */
export function keptRangeOf(node: Dice | Name, explosions: Explosions): PoolRange {
  const { size, values } =
    node.kind === 'dice'
      ? drawnRangeOf(node, explosions)
      : isPool(node.definition.inner)
        ? poolRangeOf(node.definition.inner, explosions)
        : { size: { low: 1, high: 1 }, values: rangeOf(node.definition, explosions) };
  const kept = (among: number) => keptCount(node.selections, among);
  return { size: { low: kept(size.low), high: kept(size.high) }, values };
}

function drawnRangeOf(dice: Dice, explosions: Explosions): PoolRange {
  const { low, high } = wholeRangeOf(dice.count, explosions);
  const mostExplosions = explosionsOf(dice, explosions);
  const values = poolValuesOf(dice, sidesOf(dice, explosions), mostExplosions);
  return {
    size: { low, high: high === 0 ? 0 : largestPool(values, high, mostExplosions) },
    values: spanning([...values.limited, ...values.repeated]),
  };
}

function rangeOfKept(node: Dice | Name, explosions: Explosions): Range {
  const { size, values } = keptRangeOf(node, explosions);
  return multiplied(size, node.counting ? rangeOfScore(node, node.counting, values) : values);
}
