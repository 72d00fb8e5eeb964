// Dice that explode without end. They are followed until less than one roll in `rarity` is left out.
import { LIMITS } from '../../limits';
import { tooManyDice } from '../../notation';
import { bitsOf, charge, costOf } from '../budget';
import type { Distribution } from '../math/distribution';
import { sumOf } from '../math/polynomial';
import { repeatedSum, sum, sumOfRandomCount } from '../math/sums';
import type { Worths } from './die';

/**
 * However the explosions fall, `count` dice leave exactly `count` ending faces. So a roll is those,
 * plus m exploding faces in C(count + m - 1, m) arrangements. This lists the arrangements for
 * m = 0, 1, 2… For `2d6!` they are 1, 2, 3…: two explosions can fall both on the first die, one on
 * each, or both on the second.
 */
export function arrangementsOf({ ending, exploding }: Worths, count: number, rarity: bigint) {
  const arrangements = [1n];
  const [explodingWeight, dieBits] = [sumOf(exploding.weights), bitsOf(ending.denominator)];
  let latest = sumOf(ending.weights) ** BigInt(count);
  let covered = latest;
  let all = ending.denominator ** BigInt(count);

  for (let m = 1; (all - covered) * rarity > all; m++) {
    if (count + m > LIMITS.diceInRoll) throw tooManyDice();
    charge(costOf(12, dieBits * (count + m)));
    arrangements.push((arrangements[m - 1]! * BigInt(count + m - 1)) / BigInt(m));
    latest = (latest * explodingWeight * BigInt(count + m - 1)) / BigInt(m);
    covered = covered * ending.denominator + latest;
    all *= ending.denominator;
  }
  return arrangements;
}

/** The sum of every draw of `count` exploding dice. */
export function sumOfDraws(worths: Worths, count: number, rarity: bigint): Distribution {
  const weights = arrangementsOf(worths, count, rarity);
  const explosions = { values: weights.map((_, m) => m), weights, denominator: 1n };
  return sum(repeatedSum(worths.ending, count), sumOfRandomCount(explosions, worths.exploding));
}
