// The one place where odds meet a die's faces. All that follows sees only what they are worth.
import { type Dice, faceRunsOf } from '../../notation';
import { charge, costOf } from '../budget';
import { type Distribution, Histogram } from '../math/histogram';

/** What the face that stands after any rerolls is worth, in two parts over one denominator. */
export interface Worths {
  ending: Distribution;
  exploding: Distribution;
}

export function worthsOf(dice: Dice, sides: number): Worths {
  charge(costOf(sides * 3));
  const runs = faceRunsOf(dice, sides);
  let rerolled = 0;
  for (const { low, high, isRerolled } of runs) if (isRerolled) rerolled += high - low + 1;
  const limit = dice.model.reroll?.limit ?? 0;
  const { ifRerolled, ifNot, denominator } = weightsOfFaces(BigInt(sides), BigInt(rerolled), limit);

  const [ending, exploding] = [false, true].map((explodes) => {
    const worths = new Histogram(explodes ? 0 : sides, 1, sides);
    for (const run of runs) {
      const weight = run.isRerolled ? ifRerolled : ifNot;
      if (run.explodes !== explodes || weight === 0n) continue;
      for (let face = run.low; face <= run.high; face++) worths.add(run.worthOf(face), weight);
    }
    return worths.over(denominator);
  });
  return { ending: ending!, exploding: exploding! };
}

/** A face that is rerolled stands only as the last draw allowed. Any other may also stand sooner. */
function weightsOfFaces(sides: bigint, rerolled: bigint, limit: number) {
  if (limit === Infinity) return { ifRerolled: 0n, ifNot: 1n, denominator: sides - rerolled };
  let [ifRerolled, ifNot, denominator] = [1n, 1n, sides];
  for (let rerolls = 0; rerolls < limit; rerolls++) {
    ifRerolled *= rerolled;
    ifNot = ifNot * sides + ifRerolled;
    denominator *= sides;
  }
  return { ifRerolled, ifNot, denominator };
}
