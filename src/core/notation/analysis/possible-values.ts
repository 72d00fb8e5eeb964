import { clamped } from '../die-model';
import { keptCount, scoreOf } from '../effects';
import { pastLimit } from '../errors';
import {
  add,
  EXTREMES,
  isWhole,
  keyOf,
  negate,
  OPERATORS,
  type Rational,
  UNARY_FUNCTIONS,
} from '../rational';
import type { Dice, Expression, KeepsAndCount } from '../syntax/tree';
import { childrenOf, isCount, resultsOf, targetsOf } from '../syntax/walk';
import { remembering } from '../text-cache';
import { standingFaces } from './pool-values';

/** Values are listed on the event loop, so one list stops after this many steps. */
const MAX_STEPS = 5_000;
const MAX_DENOMINATOR = 2n ** 64n;

class TooManyValues extends Error {}

/** Limits the steps of all the lists of one notation together. */
export class ListingBudget {
  #left = 2 * MAX_STEPS;

  spend(steps: number): void {
    if ((this.#left -= steps) >= 0) return;
    throw pastLimit("this notation's divisors, counts and sizes are too intricate to check");
  }
}

/**
 * A list that holds every value of an expression, or undefined when that would be long. It settles
 * what a range cannot: `1d2*2-3` spans 0 but is never 0. Every enclosing term asks again
 * about the same divisor.
 */
export const possibleValues = remembering(list);

function list(root: Expression, budget = new ListingBudget()): Rational[] | undefined {
  let steps = 0;
  const spend = (amount: number) => {
    if ((steps += amount) > MAX_STEPS) throw new TooManyValues();
    budget.spend(amount);
  };

  function distinct(values: Rational[]): Rational[] {
    if (values.some((value) => typeof value !== 'number' && value.denominator > MAX_DENOMINATOR)) {
      throw new TooManyValues();
    }
    return [...new Map(values.map((value) => [keyOf(value), value])).values()];
  }

  function combine(
    left: Rational[],
    right: Rational[],
    operation: (a: Rational, b: Rational) => Rational,
  ) {
    spend(left.length * right.length);
    return distinct(left.flatMap((a) => right.map((b) => operation(a, b))));
  }

  function sumsOfKept(
    { selections, counting }: KeepsAndCount,
    size: number,
    values: Rational[],
  ): Rational[] {
    const scores = distinct(values.map((value) => scoreOf(counting, value)));
    let sums: Rational[] = [0];
    for (let left = keptCount(selections, size); left > 0; left--)
      sums = combine(sums, scores, add);
    return sums;
  }

  function valuesOfDie(dice: Dice): number[] {
    const { die, model } = dice;
    const sizes = 'sides' in die ? valuesOf(die.sides).map(asCount) : [0];
    const sides = { low: Math.min(...sizes), high: Math.max(...sizes) };
    spend(sides.high);
    const values = new Set<number>();
    for (const run of standingFaces(dice, sides).ending) {
      for (let face = run.low; face <= run.high; face++)
        values.add(clamped(model, run.worthOf(face)));
    }
    return [...values];
  }

  const asCount = (value: Rational) => (typeof value === 'number' ? value : Infinity);

  function valuesOf(node: Expression): Rational[] {
    if (isCount(node) && targetsOf(node).length > 0) throw new TooManyValues();
    switch (node.kind) {
      case 'number':
        return [node.value];
      case 'dice': {
        if (node.model.explosion) throw new TooManyValues();
        const values = valuesOfDie(node);
        const counts = valuesOf(node.count).map(asCount);
        spend(counts.length * values.length);
        return distinct(counts.flatMap((count) => sumsOfKept(node, count, values)));
      }
      case 'group': {
        const members = node.members.map(valuesOf);
        if (node.selections.length > 0) return sumsOfKept(node, members.length, members.flat());
        return members
          .map((each) => sumsOfKept(node, 1, each))
          .reduce((a, b) => combine(a, b, add));
      }
      case 'name':
        if (node.counting || node.selections.length > 0) throw new TooManyValues();
        return valuesOf(node.definition);
      case 'let':
      case 'parentheses':
        return valuesOf(node.inner);
      case 'negation':
        return valuesOf(node.inner).map(negate);
      case 'function':
        return distinct(valuesOf(node.inner).map(UNARY_FUNCTIONS[node.name]));
      case 'extreme':
        return node.members.map(valuesOf).reduce((a, b) => combine(a, b, EXTREMES[node.name]));
      case 'each':
      case 'pattern':
      case 'sequence':
      case 'repeat':
        throw new TooManyValues();
      case 'case':
        return distinct(resultsOf(node).flatMap(valuesOf));
      case 'binary': {
        const right = valuesOf(node.right).filter((value) => node.operator !== '/' || value !== 0);
        return combine(valuesOf(node.left), right, OPERATORS[node.operator]);
      }
    }
  }

  try {
    return valuesOf(root);
  } catch (error) {
    if (error instanceof TooManyValues) return undefined;
    throw error;
  }
}

/** False where the shape of an expression does not prove it, though it may be so. */
export function isAlwaysWhole(node: Expression): boolean {
  if (node.kind === 'number') return isWhole(node.value);
  if (node.kind === 'dice' || node.kind === 'each' || node.kind === 'pattern') return true;
  if (isCount(node) || (node.kind === 'function' && node.name !== 'abs')) return true;
  if (node.kind === 'name') return isAlwaysWhole(node.definition);
  if (node.kind === 'binary' && node.operator === '/') return false;
  return (node.kind === 'case' ? resultsOf(node) : childrenOf(node)).every(isAlwaysWhole);
}
