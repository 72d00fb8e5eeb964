// Reads a pool of a known size, by the quickest method that applies. The walk applies to all.
import { keptOf } from '../../notation';
import { type Rational, toInteger } from '../../notation/rational';
import { type Distribution, mapValues } from '../math/distribution';
import { type Alike, denominatorOf, fromPolynomial, gridOf, sumOfAll } from '../math/sums';
import { fairPatterns } from './fair-patterns';
import { keepEnd, type RankedFace } from './keep-end';
import { type Adder, isAdder, type Reading, repeatsNoSource, SUM } from './readers';
import type { Kind } from './steps';
import { type ValueOfResults, walk } from './walk';

const onlyResult: ValueOfResults = ([result]) => result!;

export const scoresOf = (die: Distribution, adder: Adder) =>
  adder === SUM ? die : mapValues(die, (value) => adder.score(value));

/** `valueOf` is needed for more than one reading. */
export function readPool(given: Kind[], readings: Reading[], valueOf = onlyResult): Distribution {
  const kinds = given.filter(({ count }) => count > 0);
  return byShortcut(kinds, readings, valueOf) ?? walk(kinds, readings, valueOf);
}

function byShortcut(kinds: Kind[], readings: Reading[], valueOf: ValueOfResults) {
  const seeEachDieOnce = readings.every(
    ({ view }) =>
      view.inner.length === 0 &&
      repeatsNoSource(view) &&
      kinds.every(({ source }) => view.sources.includes(source)),
  );
  if (!seeEachDieOnce) return undefined;

  const size = kinds.reduce((all, { count }) => all + count, 0);
  const kept = readings.map(({ view }) => keptOf(view.selections, size));
  const keepAll = kept.every(({ start, end }) => end - start === size);
  const readers = readings.map(({ reader }) => reader);
  const [reader, dice] = [readers[0]!, kinds.length === 1 ? kinds[0] : undefined];

  if (valueOf !== onlyResult || !isAdder(reader)) {
    return dice && keepAll ? fairPatterns(dice, readers, valueOf) : undefined;
  }
  if (keepAll)
    return sumOfAll(kinds.map(({ die, count }) => ({ die: scoresOf(die, reader), count })));
  const { start, end } = kept[0]!;
  const isAtAnEnd = start < end && (start === 0 || end === size);
  return dice && isAtAnEnd ? sumOfEnd(dice, reader, end - start, start === 0) : undefined;
}

/** Undefined where the scores are too far apart for a polynomial. */
function sumOfEnd(dice: Alike, adder: Adder, keep: number, keepsLowest: boolean) {
  const { values, weights } = dice.die;
  const scores = values.map((value): Rational => adder.score(value));
  const grid = gridOf(scores, 4);
  if (!grid) return undefined;

  // Places count from the end that is kept, and neighbours that score alike are one face.
  const faces: RankedFace[] = [];
  for (let rank = 0; rank < values.length; rank++) {
    const at = keepsLowest ? rank : values.length - 1 - rank;
    const fromLowest = (toInteger(scores[at]!) - grid.first) / grid.step;
    const [place, last] = [keepsLowest ? fromLowest : grid.span - fromLowest, faces.at(-1)];
    if (last?.place === place) last.weight += weights[at]!;
    else faces.push({ place, weight: weights[at]! });
  }
  const sums = keepEnd(faces, dice.count, keep);
  if (!keepsLowest) sums.reverse();
  return fromPolynomial(sums, grid.first * keep, grid.step, denominatorOf([dice]));
}
