// Reads a pool of a known size, by the quickest method that applies. The walk applies to all.
import { LIMITS } from '../../limits';
import { add, keptOf, multiply, type Rational } from '../../notation';
import { type Distribution, mapValues } from '../math/distribution';
import { type Alike, repeatedSum, sumOfAll } from '../math/sums';
import { fairPatterns } from './fair-patterns';
import { keepEnd } from './keep-end';
import { type Adder, isAdder, type Reading, SUM, type ValueOfResults } from './readers';
import type { Kind } from './steps';
import { walk } from './walk';

/** Over twice what a count can reach, even where some faces count double. */
const BASE = 5 * LIMITS.diceInRoll;

export const scoresOf = (die: Distribution, adder: Adder) =>
  adder === SUM ? die : mapValues(die, (value) => adder.score(value));

/** Without `valueOf`, the readings are added up. */
export function readPool(
  given: Kind[],
  readings: Reading[],
  valueOf?: ValueOfResults,
): Distribution {
  const kinds = given.filter(({ count }) => count > 0);
  return byShortcut(kinds, readings, valueOf) ?? walk(kinds, readings, valueOf);
}

function byShortcut(kinds: Kind[], readings: Reading[], valueOf?: ValueOfResults) {
  const seesEachDieOnce = ({ view }: Reading) =>
    view.inner.length === 0 &&
    kinds.every(({ source }) => view.sources.filter((each) => each === source).length === 1);
  if (!readings.every(seesEachDieOnce)) return undefined;

  const size = kinds.reduce((all, { count }) => all + count, 0);
  const kept = readings.map(({ view }) => keptOf(view.selections, size));
  const keepAll = kept.every(({ start, end }) => end - start === size);
  const readers = readings.map(({ reader }) => reader);
  const [reader, dice] = [readers[0]!, kinds.length === 1 ? kinds[0] : undefined];

  if (valueOf || readings.length > 1 || !isAdder(reader)) {
    if (!dice || !keepAll) return undefined;
    return valueOf && readers.length === 2 && readers.every(isAdder)
      ? twoCounts(dice, readers, valueOf)
      : fairPatterns(dice, readers, valueOf);
  }
  if (keepAll)
    return sumOfAll(kinds.map(({ die, count }) => ({ die: scoresOf(die, reader), count })));
  const { start, end } = kept[0]!;
  const isAtAnEnd = start < end && (start === 0 || end === size);
  return dice && isAtAnEnd ? keepEnd(dice, reader, end - start, start === 0) : undefined;
}

/** Two counts, as the digits of one number, are an ordinary sum. Wider sums are quicker to walk. */
function twoCounts({ die, count }: Alike, [high, low]: Adder[], valueOf: ValueOfResults) {
  const scores = die.values.flatMap((value) => [high!.score(value), low!.score(value)]);
  if (!scores.every((score) => Math.abs(score as number) <= 2)) return undefined;
  const digitsOf = (value: Rational) => add(multiply(high!.score(value), BASE), low!.score(value));
  return mapValues(repeatedSum(mapValues(die, digitsOf), count), (sum) => {
    const highSum = Math.round((sum as number) / BASE) + 0;
    return valueOf([highSum, (sum as number) - highSum * BASE]);
  });
}
