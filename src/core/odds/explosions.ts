import { LIMITS } from '../limits';
import {
  add,
  clamp,
  type Dice,
  isClamped,
  type Rational,
  scoreOf,
  toInteger,
  tooManyDice,
} from '../notation';
import { certain, type Distribution, mapValues, mixture, repeatedSum, sum } from './distribution';
import { bitsOf, type CostBudget } from './cost-budget';
import { binomials } from './keep-end';
import { poolDistribution } from './pool';
import { sumOf } from './polynomial';

/** One die's faces after rerolls, in two parts over the same denominator. */
export interface ExplodingDie {
  ending: Distribution;
  exploding: Distribution;
}

/**
 * However the explosions fall, `count` dice leave exactly `count` ending faces. So a roll is those,
 * plus m exploding faces in C(count + m - 1, m) arrangements. This lists the arrangements for
 * m = 0, 1, 2… until less than one roll in `rarity` is left out. For `2d6!` they are 1, 2, 3…: two
 * explosions can fall both on the first die, one on each, or both on the second.
 */
function arrangementsOf(
  { ending, exploding }: ExplodingDie,
  count: number,
  rarity: bigint,
  budget: CostBudget,
) {
  const arrangements = [1n];
  const explodingWeight = sumOf(exploding.weights);
  let latest = sumOf(ending.weights) ** BigInt(count);
  let covered = latest;
  let all = ending.denominator ** BigInt(count);

  for (let m = 1; (all - covered) * rarity > all; m++) {
    if (count + m > LIMITS.diceInRoll) throw tooManyDice();
    budget.arithmetic(8, bitsOf(ending.denominator) * (count + m));
    arrangements.push((arrangements[m - 1]! * BigInt(count + m - 1)) / BigInt(m));
    latest = (latest * explodingWeight * BigInt(count + m - 1)) / BigInt(m);
    covered = covered * ending.denominator + latest;
    all *= ending.denominator;
  }
  return arrangements;
}

/** The sum of every draw of `count` exploding dice. */
function sumOfDraws(
  die: ExplodingDie,
  count: number,
  rarity: bigint,
  budget: CostBudget,
): Distribution {
  const endings = repeatedSum(die.ending, count, budget);
  // Horner's rule, over the number of explosions.
  const [last, ...earlier] = arrangementsOf(die, count, rarity, budget).reverse();
  const { length } = die.exploding.values;
  budget.foresee(
    earlier.length ** 2 * (length - 1) * 4,
    (bitsOf(die.ending.denominator) * earlier.length) / 2,
  );
  const explosions = earlier.reduce(
    (later, ways) => either([certain(0, ways), sum(later, die.exploding, budget)], budget),
    certain(0, last),
  );
  return sum(endings, explosions, budget);
}

/** Joins distributions that each cover a different part of the rolls. */
const either = (parts: Distribution[], budget: CostBudget) =>
  mixture(
    parts.map((part) => [1n, part]),
    1n,
    budget,
  );

export function explodingDistribution(
  dice: Dice,
  die: ExplodingDie,
  count: number,
  rarity: bigint,
  budget: CostBudget,
): Distribution {
  const style = dice.explosion?.style;
  const mapped = (change: (face: number) => Rational): ExplodingDie => ({
    ending: mapValues(die.ending, (face) => change(toInteger(face)), budget),
    exploding: mapValues(die.exploding, (face) => change(toInteger(face)), budget),
  });
  const keepsAll = dice.selections.length === 0;
  const isPlainSum = keepsAll && !dice.counting && !isClamped(dice);

  if (isPlainSum) {
    // Each explosion adds one die, so `!p` may as well take its 1 from the face that exploded.
    const exploding = mapValues(
      die.exploding,
      (face) => add(face, style === '!p' ? -1 : 0),
      budget,
    );
    return sumOfDraws({ ...die, exploding }, count, rarity, budget);
  }

  if (style === '!!') {
    const chain = sumOfDraws(die, 1, rarity * BigInt(count), budget);
    const clamped = mapValues(chain, (value) => clamp(dice, toInteger(value)), budget);
    return poolDistribution([{ die: clamped, count }], dice, budget);
  }

  const valueOf = (face: number) =>
    keepsAll ? scoreOf(dice.counting, clamp(dice, face)) : clamp(dice, face);
  const first = mapped(valueOf);
  const later = style === '!p' ? mapped((face) => valueOf(face - 1)) : undefined;

  if (keepsAll && !later) return sumOfDraws(first, count, rarity, budget);
  if (keepsAll && later) {
    const rest = sumOfDraws(later, 1, rarity * BigInt(count), budget);
    const chain = either([first.ending, sum(first.exploding, rest, budget)], budget);
    return repeatedSum(chain, count, budget);
  }
  const arrangements = arrangementsOf(die, count, rarity, budget);
  return mixture(poolsOf(dice, first, later, count, arrangements, budget), 1n, budget);
}

/** With `!o`, each die that explodes adds exactly one more, so nothing is cut off. */
export function explodingOnce(
  dice: Dice,
  die: ExplodingDie,
  count: number,
  budget: CostBudget,
): Distribution {
  const keepsAll = dice.selections.length === 0;
  const valueOf = (face: Rational) =>
    scoreOf(keepsAll ? dice.counting : undefined, clamp(dice, toInteger(face)));
  const ending = mapValues(die.ending, valueOf, budget);
  const exploding = mapValues(die.exploding, valueOf, budget);
  const added = either([ending, exploding], budget);
  if (keepsAll) {
    return repeatedSum(either([ending, sum(exploding, added, budget)], budget), count, budget);
  }

  function* pools(): Generator<[bigint, Distribution]> {
    const choices = binomials(count, count);
    const fewest = ending.values.length > 0 ? 0 : count;
    for (let exploded = count; exploded >= fewest; exploded--) {
      const kinds = [
        { die: ending, count: count - exploded },
        { die: exploding, count: exploded },
        { die: added, count: exploded },
      ];
      yield [choices[exploded]!, poolDistribution(kinds, dice, budget)];
    }
  }
  return mixture(pools(), 1n, budget);
}

/** Each mix of exploding and ending faces that the pool can have, with the number of ways to draw it. */
function* poolsOf(
  dice: Dice,
  first: ExplodingDie,
  later: ExplodingDie | undefined,
  count: number,
  arrangements: bigint[],
  budget: CostBudget,
): Generator<[bigint, Distribution]> {
  const kindsOf = ({ ending, exploding }: ExplodingDie, endings: number, explosions: number) => [
    { die: ending, count: endings },
    { die: exploding, count: explosions },
  ];

  for (const [m, ways] of arrangements.entries()) {
    if (!later || m === 0) {
      yield [ways, poolDistribution(kindsOf(first, count, m), dice, budget)];
      continue;
    }
    // With `!p` later dice differ from first ones, so it matters how many chains share the explosions.
    const most = Math.min(count, m);
    const [choices, shares] = [binomials(count, most), binomials(m - 1, most)];
    for (let chains = 1; chains <= most; chains++) {
      const kinds = [
        ...kindsOf(first, count - chains, chains),
        ...kindsOf(later, chains, m - chains),
      ];
      yield [choices[chains]! * shares[chains - 1]!, poolDistribution(kinds, dice, budget)];
    }
  }
}
