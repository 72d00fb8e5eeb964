// The odds of a draw from a bag. Every choice of that many of the items left is equally likely.
import { type BagDraw, countsOf, sumOf } from '../bag';
import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import { bitsOf, charge, costOf } from './budget';
import { Histogram } from './math/distribution';
import { binomials } from './math/polynomial';
import { gridOf } from './math/sums';
import { Totals } from './totals';

/** A draw, as the items that it is sure to take and the choice that is left to chance. */
export interface Choice {
  /** How many of each kind are sure to be taken. */
  certain: number[];
  /** How many of each kind there are to choose among. */
  among: readonly number[];
  count: number;
  /** The number of choices. */
  denominator: bigint;
}

/** A draw that runs across a refill takes all that is left, then whole fills, then part of one. */
export function choiceOf({ items, left, count }: BagDraw): Choice {
  const full = countsOf(items);
  const beyond = count - sumOf(left);
  const fills = Math.floor(beyond / sumOf(full));
  const choice =
    beyond < 0
      ? { certain: left.map(() => 0), among: left, count }
      : {
          certain: left.map((each, kind) => each + fills * full[kind]!),
          among: full,
          count: beyond % sumOf(full),
        };
  return { ...choice, denominator: binomials(sumOf(choice.among), choice.count).at(-1)! };
}

/**
 * A bag is asked for its odds in the course of a game, so they are quick or else refused. The estimate
 * is an upper bound, and the work takes about half as long.
 */
const MAX_NANOSECONDS = 1e9;

const tooLarge = (reason: string) =>
  limitExceeded(`the exact odds of this draw ${reason}: ask about fewer items`, {
    argument: 'count',
  });

export function totalsOfDraw(bag: BagDraw): Totals {
  const { certain, among, count, denominator } = choiceOf(bag);
  const worthOf = (counts: readonly number[]) =>
    sumOf(counts.map((each, kind) => each * bag.items[kind]!.value));

  // Choosing most of the items is choosing the few that stay.
  const staying = sumOf(among) - count;
  const [chosen, sign] = staying < count ? [staying, -1] : [count, 1];
  const offset = worthOf(certain) + (sign < 0 ? worthOf(among) : 0);

  const countOfValue = new Map<number, number>();
  bag.items.forEach(({ value }, kind) => {
    if (among[kind])
      countOfValue.set(sign * value, (countOfValue.get(sign * value) ?? 0) + among[kind]);
  });
  const { first, step } = gridOf([...countOfValue.keys()], Infinity)!;
  const piles = [...countOfValue]
    .map(([value, size]) => ({ place: (value - first) / step, size }))
    .sort((a, b) => a.place - b.place);

  const { values, weights } = sumsOfChoice(piles, chosen, bitsOf(denominator)).over(denominator);
  const totals = values.map((places) => offset + first * chosen + step * (places as number));
  return new Totals({ values: totals, weights, denominator });
}

/** The items of one value. */
interface Pile {
  place: number;
  size: number;
}

/** Goes through the piles, and keeps the sums for each number of items that are taken so far. */
function sumsOfChoice(piles: Pile[], count: number, bits: number): Histogram {
  const highest = piles.at(-1)!.place;
  const byTaken = sizesOfSums(piles, count, bits).map(
    (size, taken) => new Histogram(size, 0, taken * highest),
  );
  byTaken[0]!.add(0, 1n);

  const choices = piles.map(({ size }) => binomials(size, Math.min(size, count)));
  forEachMove(piles, count, (pile, taken, fewest, most) => {
    for (let more = fewest; more <= most; more++) {
      const [shift, ways] = [more * piles[pile]!.place, choices[pile]![more]!];
      byTaken[taken + more]!.addShifted(byTaken[taken]!, shift, ways);
    }
    if (byTaken[count]!.size > LIMITS.totals)
      throw tooLarge(`have more than ${formatNumber(LIMITS.totals)} totals`);
  });
  return byTaken[count]!;
}

/** Bounds the number of sums for each number of items taken, and charges for finding them. */
function sizesOfSums(piles: Pile[], count: number, bits: number): number[] {
  const sizes = new Array<number>(count + 1).fill(0).fill(1, 0, 1);
  let nanoseconds = 0;
  forEachMove(piles, count, (pile, taken, fewest, most) => {
    const { place } = piles[pile]!;
    const isSparse = sizes[taken]! * 8 < taken * place;
    const steps = (sizes[taken]! + 1) * (most - fewest + 2) * (isSparse ? 6 : 1);
    nanoseconds += costOf(steps, bits / 2, bits / 4);
    if (nanoseconds > MAX_NANOSECONDS) throw tooLarge('would take too long');
    for (let all = taken + fewest; all <= taken + most; all++) {
      sizes[all] = Math.min(sizes[all]! + sizes[taken]!, all * place + 1);
    }
  });
  charge(nanoseconds);
  return sizes;
}

type Move = (pile: number, taken: number, fewest: number, most: number) => void;

/** For each pile and each number taken before it: how many of it can be taken, to reach `count`. */
function forEachMove(piles: Pile[], count: number, move: Move): void {
  let [before, after] = [0, sumOf(piles.map(({ size }) => size))];
  piles.forEach(({ size }, pile) => {
    after -= size;
    const least = Math.max(0, count - after - size);
    // From the most down, so that no move reads what this pile has already added.
    for (let taken = Math.min(before, count - 1); taken >= least; taken--)
      move(pile, taken, Math.max(1, count - after - taken), Math.min(size, count - taken));
    before += size;
  });
}
