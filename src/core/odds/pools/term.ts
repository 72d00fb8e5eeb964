// Dice terms, as pools. An exploding term has no fixed size, so it is a mixture of pools that have.
import { clamped, clamps, type Dice } from '../../notation';
import { add, toInteger } from '../../notation/rational';
import { charge, checkMemory, costOf, foresee, foreseeing } from '../budget';
import {
  type Distribution,
  either,
  mapValues,
  mixture,
  type WeightedCase,
} from '../math/distribution';
import { binomials } from '../math/polynomial';
import { type Alike, sum, sumOfAll } from '../math/sums';
import type { Worths } from './die';
import { arrangementsOf, sumOfDraws } from './explosions';
import { readPool, scoresOf } from './pool';
import {
  type Adder,
  isAdder,
  type Reading,
  repeatsNoSource,
  sourcesOf,
  SUM,
  type View,
} from './readers';
import type { Kind } from './steps';
import type { ValueOfResults } from './walk';

/** A dice term whose count and size have been worked out. */
export interface Term {
  dice: Dice;
  count: number;
  worths: Worths;
  /** Its explosions are followed until less than one roll in this many is left out. */
  rarity: bigint;
}

/** One mix of dice that a pool can have, with the number of ways to draw it. */
type Mix = [ways: bigint, dice: Alike[]];

/** `valueOf` is needed for more than one reading. */
export function readTerms(
  terms: Map<Dice, Term>,
  readings: Reading<Dice>[],
  valueOf?: ValueOfResults,
): Distribution {
  const { view, reader } = readings[0]!;
  if (!valueOf && isAdder(reader) && view.selections.length === 0 && repeatsNoSource(view)) {
    const ofInner = (inner: View<Dice>) => readTerms(terms, [{ view: inner, reader }]);
    return sumOfAll([
      ...view.sources.map((dice) => addendsOf(terms.get(dice)!, reader)),
      ...view.inner.map((inner) => ({ die: ofInner(inner), count: 1 })),
    ]);
  }

  const sources = [...new Set(readings.flatMap(({ view }) => sourcesOf(view)))];
  const mixes = sources.map((dice) => mixesOf(terms.get(dice)!));
  const count = mixes.reduce((all, { length }) => all * length, 1);
  foresee(costOf(count * 200));

  /** Each number below `count` stands for one mix of each source. */
  function caseOf(number: number): WeightedCase {
    let ways = 1n;
    const kinds = mixes.flatMap((list, at): Kind[] => {
      const [own, dice] = list[number % list.length]!;
      number = Math.floor(number / list.length);
      ways *= own;
      return dice.map(({ die, count }) => ({ die, count, source: sources[at] }));
    });
    return [ways, readPool(kinds, readings, valueOf)];
  }
  return count === 1 ? caseOf(0)[1] : mixture(foreseeing(count, caseOf));
}

export const explodesWithoutEnd = ({ dice, worths }: Term) =>
  worths.exploding.values.length > 0 && dice.model.explosion!.chains;

/** Independent values that add up to the scores of all a term's dice. */
export function addendsOf(term: Term, adder: Adder): Alike {
  const { dice, count, worths, rarity } = term;
  if (count === 0) return { die: worths.ending, count };
  const scored = (penalty: number) =>
    mapWorths(worths, (part) => scoresOf(valuesOf(dice, part, penalty), adder));
  if (worths.exploding.values.length === 0) return { die: scored(0).ending, count };

  const { compounds, penalty } = dice.model.explosion!;
  if (!explodesWithoutEnd(term)) {
    const { ending, exploding } = scored(0);
    return { die: either(ending, sum(exploding, either(ending, exploding))), count };
  }
  if (adder === SUM && !clamps(dice.model)) {
    // Each explosion adds one die, so its penalty may as well come off the face that exploded.
    const exploding = valuesOf(dice, worths.exploding, penalty);
    return { die: sumOfDraws({ ...worths, exploding }, count, rarity), count: 1 };
  }
  if (compounds) return { die: scoresOf(compoundedDie(term), adder), count };
  if (penalty === 0) return { die: sumOfDraws(scored(0), count, rarity), count: 1 };

  const { ending, exploding } = scored(0);
  const added = sumOfDraws(scored(penalty), 1, rarity * BigInt(count));
  return { die: either(ending, sum(exploding, added)), count };
}

const mapWorths = (
  { ending, exploding }: Worths,
  change: (part: Distribution) => Distribution,
) => ({
  ending: change(ending),
  exploding: change(exploding),
});

/** What faces count for, after a penalty and then `min` and `max`. */
const valuesOf = (dice: Dice, worths: Distribution, penalty = 0) =>
  penalty === 0 && !clamps(dice.model)
    ? worths
    : mapValues(worths, (face) => clamped(dice.model, toInteger(add(face, -penalty))));

const compoundedDie = ({ dice, count, worths, rarity }: Term) =>
  valuesOf(dice, sumOfDraws(worths, 1, rarity * BigInt(count)));

function mixesOf(term: Term): Mix[] {
  const { dice, count, worths, rarity } = term;
  const first = mapWorths(worths, (part) => valuesOf(dice, part));
  const some = ({ ending, exploding }: Worths, endings: number, explosions: number) => [
    { die: ending, count: endings },
    { die: exploding, count: explosions },
  ];
  if (count === 0 || worths.exploding.values.length === 0) return [[1n, some(first, count, 0)]];

  const { compounds, penalty } = dice.model.explosion!;
  if (compounds) return [[1n, [{ die: compoundedDie(term), count }]]];

  if (!explodesWithoutEnd(term)) {
    const die = either(first.ending, first.exploding);
    const mixes = binomials(count).map((ways, exploded): Mix => [
      ways,
      [...some(first, count - exploded, exploded), { die, count: exploded }],
    ]);
    return first.ending.values.length > 0 ? mixes : mixes.slice(-1);
  }

  const later = mapWorths(worths, (part) => valuesOf(dice, part, penalty));
  return arrangementsOf(worths, count, rarity).flatMap((ways, m): Mix[] => {
    if (penalty === 0 || m === 0) return [[ways, some(first, count, m)]];
    // Added dice differ from first ones, so it matters how many first dice share the explosions.
    const most = Math.min(count, m);
    charge(costOf(most * 20, count + m));
    checkMemory(m * most * 3, count + m);
    const [choices, shares] = [binomials(count, most), binomials(m - 1, most)];
    return choices.slice(1).map((chosen, at): Mix => {
      const exploded = at + 1;
      return [
        chosen * shares[at]!,
        [...some(first, count - exploded, exploded), ...some(later, exploded, m - exploded)],
      ];
    });
  });
}
