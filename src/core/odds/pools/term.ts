// Dice terms, as pools. An exploding term has no fixed size, so it is a mixture of pools that have.
// This is the one place where odds meet a die's faces: all that follows sees only their values.
import { LIMITS } from '../../limits';
import { clamped, clamps, type Dice, type DieModel, faceRunsOf, tooManyDice } from '../../notation';
import { bitsOf, charge, checkMemory, costOf } from '../budget';
import { type Distribution, either, Histogram, mapValues } from '../math/distribution';
import { binomials, sumOf } from '../math/polynomial';
import { type Alike, repeatedSum, sum, sumOfRandomCount } from '../math/sums';
import { scoresOf } from './pool';
import { type Adder, SUM } from './readers';

/** What the face that stands after any rerolls is worth, in two parts over one denominator. */
type Worths = [ending: Distribution, exploding: Distribution];

/** One mix of dice that a pool can have, with the number of ways to draw it. */
type Mix = [ways: bigint, dice: Alike[]];

/** The dice of a term, once their size is known. */
export class SizedDice {
  readonly explodesWithoutEnd: boolean;
  readonly #model: DieModel;
  readonly #worths: Worths;

  /** Explosions are followed until less than one roll in `rarity` is left out. */
  constructor(
    dice: Dice,
    sides: number,
    private readonly rarity: bigint,
  ) {
    this.#model = dice.model;
    this.#worths = worthsOf(dice, sides);
    this.explodesWithoutEnd = this.#explodes && dice.model.explosion!.chains;
  }

  get #explodes(): boolean {
    return this.#worths[1].values.length > 0;
  }

  /** Independent values that add up to the scores of `count` dice and of all that they add. */
  addends(count: number, adder: Adder): Alike {
    const scored = (penalty: number) =>
      this.#worths.map((part) => scoresOf(this.#valuesOf(part, penalty), adder)) as Worths;
    const [ending, exploding] = scored(0);
    if (count === 0 || !this.#explodes) return { die: ending, count };

    const { chains, compounds, penalty } = this.#model.explosion!;
    const withAdded = (die: Distribution) => ({ die: either(ending, sum(exploding, die)), count });
    const allAtOnce = (draws: Worths) => ({ die: sumOfDraws(draws, count, this.rarity), count: 1 });
    if (!chains) return withAdded(either(ending, exploding));
    // Each explosion adds one die, so its penalty may as well come off the face that exploded.
    if (adder === SUM && !clamps(this.#model)) return allAtOnce([ending, scored(penalty)[1]]);
    if (compounds) return { die: scoresOf(this.#compounded(count), adder), count };
    if (penalty === 0) return allAtOnce([ending, exploding]);
    return withAdded(sumOfDraws(scored(penalty), 1, this.rarity * BigInt(count)));
  }

  mixes(count: number): Mix[] {
    const valuesOf = (penalty: number) => this.#worths.map((part) => this.#valuesOf(part, penalty));
    const some = (parts: Distribution[], ...counts: number[]) =>
      parts.map((die, at) => ({ die, count: counts[at]! }));
    const first = valuesOf(0);
    if (count === 0 || !this.#explodes) return [[1n, some(first, count, 0)]];

    const { chains, compounds, penalty } = this.#model.explosion!;
    if (compounds) return [[1n, [{ die: this.#compounded(count), count }]]];
    if (!chains) {
      const parts = [...first, either(...first)];
      const mixes = binomials(count).map((ways, exploded): Mix => [
        ways,
        some(parts, count - exploded, exploded, exploded),
      ]);
      return first[0]!.values.length > 0 ? mixes : mixes.slice(-1);
    }

    const parts = [...first, ...valuesOf(penalty)];
    return arrangementsOf(this.#worths, count, this.rarity).flatMap((ways, m): Mix[] => {
      if (penalty === 0 || m === 0) return [[ways, some(first, count, m)]];
      // Added dice differ from first ones, so it matters how many first dice share the explosions.
      const most = Math.min(count, m);
      charge(costOf(most * 20, count + m));
      checkMemory(m * most * 3, count + m);
      const [choices, shares] = [binomials(count, most), binomials(m - 1, most - 1)];
      return shares.map((shared, at): Mix => {
        const exploded = at + 1;
        const dice = some(parts, count - exploded, exploded, exploded, m - exploded);
        return [choices[exploded]! * shared, dice];
      });
    });
  }

  #compounded(count: number): Distribution {
    return this.#valuesOf(sumOfDraws(this.#worths, 1, this.rarity * BigInt(count)), 0);
  }

  #valuesOf(worths: Distribution, penalty: number): Distribution {
    if (penalty === 0 && !clamps(this.#model)) return worths;
    return mapValues(worths, (worth) => clamped(this.#model, (worth as number) - penalty));
  }
}

export function worthsOf(dice: Dice, sides: number): Worths {
  charge(costOf(sides * 3));
  const runs = faceRunsOf(dice, sides);
  let rerolled = 0;
  for (const { low, high, isRerolled } of runs) if (isRerolled) rerolled += high - low + 1;

  // A face that is rerolled stands only as the last draw allowed. Any other may also stand sooner.
  const limit = dice.model.reroll?.limit ?? 0;
  let [ifRerolled, ifNot, denominator] = [1n, 1n, BigInt(sides)];
  if (limit === Infinity) [ifRerolled, denominator] = [0n, BigInt(sides - rerolled)];
  for (let rerolls = 0; rerolls < limit && limit < Infinity; rerolls++) {
    ifRerolled *= BigInt(rerolled);
    ifNot = ifNot * BigInt(sides) + ifRerolled;
    denominator *= BigInt(sides);
  }

  const parts = [new Histogram(sides, 1, sides), new Histogram()];
  for (const run of runs) {
    const [part, weight] = [parts[Number(run.explodes)]!, run.isRerolled ? ifRerolled : ifNot];
    if (weight === 0n) continue;
    for (let face = run.low; face <= run.high; face++) part.add(run.worthOf(face), weight);
  }
  return parts.map((part) => part.over(denominator)) as Worths;
}

/**
 * However the explosions fall, `count` dice leave exactly `count` ending faces. So a roll is those,
 * plus m exploding faces in C(count + m - 1, m) arrangements. This lists the arrangements for
 * m = 0, 1, 2… For `2d6!` they are 1, 2, 3…: two explosions can fall both on the first die, one on
 * each, or both on the second.
 */
function arrangementsOf([ending, exploding]: Worths, count: number, rarity: bigint) {
  const arrangements = [1n];
  const [explodingWeight, dieBits] = [sumOf(exploding.weights), bitsOf(ending.denominator)];
  let latest = sumOf(ending.weights) ** BigInt(count);
  let followed = latest;
  let all = ending.denominator ** BigInt(count);

  for (let m = 1; (all - followed) * rarity > all; m++) {
    if (count + m > LIMITS.diceInRoll) throw tooManyDice();
    charge(costOf(12, dieBits * (count + m)));
    arrangements.push((arrangements[m - 1]! * BigInt(count + m - 1)) / BigInt(m));
    latest = (latest * explodingWeight * BigInt(count + m - 1)) / BigInt(m);
    followed = followed * ending.denominator + latest;
    all *= ending.denominator;
  }
  return arrangements;
}

/** The sum of every draw of `count` exploding dice. */
function sumOfDraws(worths: Worths, count: number, rarity: bigint): Distribution {
  const weights = arrangementsOf(worths, count, rarity);
  const explosions = { values: weights.map((_, m) => m), weights, denominator: 1n };
  return sum(repeatedSum(worths[0], count), sumOfRandomCount(explosions, worths[1]));
}
