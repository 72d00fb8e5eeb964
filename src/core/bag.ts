// Drawing without putting back. docs/formats.md is the specification: logs in players' hands depend
// on which item a number picks, and on the notation and breakdown of a draw.
import { badInput, limitExceeded } from './errors';
import { formatNumber } from './limits';
import { plainDie, type RollResult, sumResult } from './notation';
import type { RandomSource } from './random/sampler';

export const BAG_LIMITS = {
  kinds: 1_000,
  items: 100_000,
  itemsInDraw: 1_000,
  /** On a server, which reads their draws to reshuffle. */
  itemsKeptOut: 1_000,
  /** Either side of 0. The largest draw of the largest values then still fits a GraphQL Int. */
  value: 2_000_000,
} as const;

/** One kind of item, and how many there are of it. */
export interface Item {
  readonly name: string;
  readonly count: number;
  readonly value: number;
}

/** What a bag was filled with. */
export interface BagContents {
  readonly items: readonly Item[];
  readonly refillsWhenEmpty: boolean;
}

export interface BagState extends BagContents {
  /** How many are left of each kind. A bag that refills does so at once, so it is never empty. */
  readonly left: readonly number[];
}

export interface BagDraw extends BagState {
  /** How many items are to be drawn. */
  readonly count: number;
}

export const countsOf = (items: readonly Item[]): number[] => items.map(({ count }) => count);

export function sumOf(counts: readonly number[]): number {
  let sum = 0;
  for (let index = 0; index < counts.length; index++) sum += counts[index]!;
  return sum;
}

export const notationOfDraw = (count: number): string => `draw ${count}`;

/** Throws a DiceError unless a bag that has `remaining` items can give `count`. */
export function checkDrawCount(count: number, remaining: number, refillsWhenEmpty: boolean): void {
  const details = { argument: 'count' };
  if (!Number.isInteger(count) || count < 1) {
    throw badInput('count must be an integer of at least 1', details);
  }
  if (count > BAG_LIMITS.itemsInDraw) {
    const most = formatNumber(BAG_LIMITS.itemsInDraw);
    throw limitExceeded(`one draw may take at most ${most} items`, details);
  }
  if (count > remaining && !refillsWhenEmpty) {
    const state = remaining === 0 ? 'is empty' : `has only ${formatNumber(remaining)} left`;
    throw badInput(`cannot draw ${formatNumber(count)}: the bag ${state}`, details);
  }
}

/** Draws from a bag. It gives the result and what is then left, and changes nothing. */
export function drawFromBag(
  bag: BagDraw,
  random: RandomSource,
): { result: RollResult; left: number[] } {
  let left = bag.left.slice();
  let remaining = sumOf(left);
  checkDrawCount(bag.count, remaining, bag.refillsWhenEmpty);

  const faces: number[] = [];
  while (faces.length < bag.count) {
    // The items that are left lie in the order of their kinds, and the number picks one of them.
    let index = 0;
    for (let place = random.below(remaining); place >= left[index]!; index++) place -= left[index]!;
    faces.push(index + 1);
    left[index]!--;
    if (--remaining === 0 && bag.refillsWhenEmpty) {
      left = countsOf(bag.items);
      remaining = sumOf(left);
    }
  }
  return { result: resultOfDraw(bag.items, faces), left };
}

/** A breakdown is one line, and a name may have several. */
const onOneLine = (name: string) => name.replace(/[\p{Cc}\u2028\u2029]/gu, ' ');

/** The result of a draw that took these items, each given by its number in the list, from 1. */
export function resultOfDraw(items: readonly Item[], faces: readonly number[]): RollResult {
  const dice = faces.map((face) => {
    const { name, value } = items[face - 1]!;
    return Object.assign(plainDie(items.length, face), { value, faceName: name });
  });
  const result = sumResult(notationOfDraw(faces.length), dice);
  const names = dice.map(({ faceName }) => onOneLine(faceName)).join(', ');
  result.breakdown = `${result.notation} (${names}) = ${result.total}`;
  return result;
}

/**
 * Whether a hidden item is out of the bag after a draw, given whether one was before it and whether
 * the draw is hidden. A bag that refills itself takes back all that earlier rounds gave.
 */
export function isCoveredAfter(
  contents: BagContents,
  { drawnBefore, count }: { drawnBefore: number; count: number },
  wasCovered: boolean,
  isHidden: boolean,
): boolean {
  if (!contents.refillsWhenEmpty || !(wasCovered || isHidden)) return wasCovered || isHidden;
  const drawnInRound = (drawnBefore + count) % sumOf(countsOf(contents.items));
  return drawnInRound > (isHidden ? 0 : count);
}
