// What keeps, counts and functions do with values. Rolls, ranges and odds all take it from here.
import { compare, type Rational } from './rational';
import type { Case, Condition, Counting, Each, Selection } from './syntax/tree';

export function meets({ operator, value }: Condition, candidate: Rational): boolean {
  const order = compare(candidate, value);
  return operator === '>=' ? order >= 0 : operator === '<=' ? order <= 0 : order === 0;
}

/** Which arm a `case` or an `each` takes, from 0. The one with no condition is `arms.length`. */
export function armFor({ arms }: Case | Each, total: Rational): number {
  const arm = arms.findIndex(({ condition }) => meets(condition, total));
  return arm < 0 ? arms.length : arm;
}

export const scoreInEach = (each: Each, value: Rational) =>
  each.arms[armFor(each, value)]?.result ?? each.otherwise;

/** The longest stretch of ascending values in which each is `step` above the one before. */
function longestStretch(ascending: readonly Rational[], step: 0 | 1): number {
  let longest = Math.min(ascending.length, 1);
  // Only a pool of one value can hold a fraction.
  const values = ascending as readonly number[];
  for (let place = 1, length = 1; place < values.length; place++) {
    const gap = values[place]! - values[place - 1]!;
    if (gap === step) longest = Math.max(longest, ++length);
    else if (gap > 0) length = 1;
  }
  return longest;
}

export const PATTERNS = {
  matches: (ascending: readonly Rational[]) => longestStretch(ascending, 0),
  run: (ascending: readonly Rational[]) => longestStretch(ascending, 1),
};

export const isSuccess = (counting: Counting | undefined, value: Rational) =>
  counting !== undefined && meets(counting.success, value);

export const isFailure = (counting: Counting | undefined, value: Rational) =>
  counting?.failure !== undefined && meets(counting.failure, value);

/** What a kept value adds to its term. */
export function scoreOf<T extends Rational>(counting: Counting | undefined, value: T): T | number {
  if (!counting) return value;
  return (isSuccess(counting, value) ? 1 : 0) - (isFailure(counting, value) ? 1 : 0);
}

/** The places that are kept when a pool is sorted ascending: from `start`, up to but not `end`. */
interface Kept {
  start: number;
  end: number;
}

export function keptOf(selections: readonly Selection[], size: number): Kept {
  let start = 0;
  let end = size;
  for (const { action, amount } of selections) {
    if (action === 'kh') start = Math.max(start, end - amount);
    else if (action === 'kl') end = Math.min(end, start + amount);
    else if (action === 'dl') start = Math.min(end, start + amount);
    else end = Math.max(start, end - amount);
  }
  return { start, end };
}

/** The items that keeps and drops leave out. Of equal values, the earlier counts as the lower. */
export function droppedOf<T extends { value: Rational }>(
  pool: readonly T[],
  selections: readonly Selection[],
): T[] {
  if (selections.length === 0) return [];
  const { start, end } = keptOf(selections, pool.length);
  const ascending = sortedByValue(pool);
  ascending.splice(start, end - start);
  return ascending;
}

/** A stable sort. On a handful, starting up sort() costs more than sorting by insertion. */
export function sortedByValue<T extends { value: Rational }>(items: readonly T[]): T[] {
  if (items.length > 16) return items.toSorted((a, b) => compare(a.value, b.value));
  const sorted = items.slice();
  items.forEach((item, index) => {
    let place = index;
    for (; place > 0 && compare(sorted[place - 1]!.value, item.value) > 0; place--) {
      sorted[place] = sorted[place - 1]!;
    }
    sorted[place] = item;
  });
  return sorted;
}

/** How many of a pool are kept. `size` may be infinite. */
export function keptCount(selections: readonly Selection[], size: number): number {
  return selections.reduce(
    (left, { action, amount }) =>
      action[0] === 'k' ? Math.min(left, amount) : Math.max(0, left - amount),
    size,
  );
}
