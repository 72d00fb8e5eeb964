// `matches` and `run` of equal, fair dice, without a walk. Fair faces can be swapped, so a roll is a
// way to sort the dice into groups, which decides the matches, and a choice of as many faces, which
// decides the run.
import { bitsOf, costOf, takesStep } from '../budget';
import { certain, type Distribution, Histogram } from '../math/distribution';
import { binomials, zeros } from '../math/polynomial';
import { type Alike, denominatorOf } from '../math/sums';
import { type Reader, TRACKERS, type ValueOfResults } from './readers';

/** Undefined unless the dice are fair and numbered in a row, and the readers are these two. */
export function fairPatterns(
  { die, count }: Alike,
  readers: Reader[],
  valueOf: ValueOfResults = ([result]) => result!,
): Distribution | undefined {
  const { values, weights } = die;
  const sides = values.length;
  const isFair = weights.every((weight) => weight === weights[0]);
  const isInARow = values.every((value, at) => value === (values[0] as number) + at);
  const areKnown = readers.every((each) => each === TRACKERS.matches || each === TRACKERS.run);
  if (!isFair || !isInARow || !areKnown) return undefined;

  const mostGroups = Math.min(count, sides);
  const upTo = (last: number) => Array.from({ length: last }, (_, at) => at + 1);
  const matches = readers.includes(TRACKERS.matches) ? upTo(count) : [count];
  const runs = readers.includes(TRACKERS.run) ? upTo(mostGroups) : [mostGroups];
  const bits = count * bitsOf(BigInt(sides));
  const cost =
    costOf(matches.length * mostGroups * (count * 2 + runs.length * 2), bits / 2, count / 4) +
    costOf(runs.length * mostGroups * 12, bits / 2) +
    costOf(mostGroups ** 2 * Math.min(runs.length, 8), bits / 2);
  const denominator = denominatorOf([{ die, count }]);
  // For a rehearsal, all the dice show one face.
  const allAlike = readers.map((reader) => (reader === TRACKERS.matches ? count : 1));
  if (!takesStep(cost)) return { ...certain(valueOf(allAlike)), denominator };

  const groupings = exactly(matches.map((most) => waysToGroup(count, mostGroups, most)));
  const facings = exactly(waysToFace(sides, mostGroups, runs));
  const histogram = new Histogram();
  const scale = weights[0]! ** BigInt(count);
  matches.forEach((most, row) => {
    runs.forEach((longest, column) => {
      let ways = 0n;
      groupings[row]!.forEach((each, groups) => (ways += each * facings[column]![groups]!));
      const results = readers.map((reader) => (reader === TRACKERS.matches ? most : longest));
      if (ways > 0n) histogram.add(valueOf(results), ways * scale);
    });
  });
  return histogram.over(denominator);
}

/** From rows for "at most 1, 2, 3…" to rows for "exactly". */
const exactly = (atMost: bigint[][]) =>
  atMost.map((row, at) => row.map((ways, groups) => ways - (atMost[at - 1]?.[groups] ?? 0n)));

/**
 * At index g: the ways to sort `count` dice into g groups of `largest` or fewer. One more die starts
 * a group or joins one, less the ways in which the group that it joins was full.
 */
function waysToGroup(count: number, mostGroups: number, largest: number): bigint[] {
  const byDice = [zeros(mostGroups + 1).fill(1n, 0, 1)];
  let fullGroups = 1n;
  for (let dice = 0; dice < count; dice++) {
    const [before, row] = [byDice[dice]!, zeros(mostGroups + 1)];
    const besideFull = byDice[dice - largest];
    if (dice > largest) fullGroups = (fullGroups * BigInt(dice)) / BigInt(dice - largest);
    const last = Math.min(dice + 1, mostGroups);
    const first = Math.ceil((dice + 1) / largest);
    for (let groups = first, times = BigInt(first); groups <= last; groups++, times++) {
      row[groups] = before[groups - 1]! + times * before[groups]!;
      if (besideFull && groups <= dice - largest + 1)
        row[groups]! -= fullGroups * besideFull[groups - 1]!;
    }
    byDice.push(row);
    // A row is needed again only for the die that would overfill a group.
    if (dice + largest >= count) byDice[dice] = [];
  }
  return byDice[count]!;
}

/**
 * For each of `runs`, at index g: the ways to give g groups different faces, with no longer run. The
 * faces left out make `sides - g + 1` gaps, and those with too long a run are included and excluded.
 */
function waysToFace(sides: number, mostGroups: number, runs: number[]): bigint[][] {
  const rows = runs.map(() => zeros(mostGroups + 1));
  for (let groups = 1, orders = 1n; groups <= mostGroups; orders *= BigInt(++groups)) {
    const gaps = sides - groups + 1;
    const overfull = binomials(gaps, groups >> 1);
    // At index n: the ways to share n faces among the gaps.
    const shares = [1n];
    for (let n = 1; n <= groups; n++)
      shares.push((shares[n - 1]! * BigInt(gaps + n - 1)) / BigInt(n));

    runs.forEach((longest, row) => {
      let ways = 0n;
      for (let full = 0, rest = groups; rest >= 0; full++, rest -= longest + 1) {
        ways += overfull[full]! * (full % 2 ? -shares[rest]! : shares[rest]!);
      }
      rows[row]![groups] = ways * orders;
    });
  }
  return rows;
}
