import { type Dice, explodes, rerolls } from '../../notation';
import { charge, costOf } from '../budget';
import type { Distribution } from '../math/distribution';

/** One die's faces after rerolls, in two parts over the same denominator. */
export interface Faces {
  ending: Distribution;
  exploding: Distribution;
}

export function facesOf(dice: Dice, sides: number): Faces {
  charge(costOf(sides * (3 + (dice.reroll?.conditions.length ?? 0))));
  const faces =
    'faces' in dice.die
      ? dice.die.faces.toSorted((a, b) => a - b)
      : Array.from({ length: sides }, (_, index) => index + 1);
  const highest = faces.at(-1)!;
  const rerolled = BigInt(faces.filter((face) => rerolls(dice, face)).length);

  // After one reroll, any face may follow a rerolled one; after endless ones, none of those stands.
  const isOnce = dice.reroll?.limit === 1;
  const size = isOnce ? BigInt(sides) : BigInt(sides) - rerolled;
  const [ifRerolled, ifNot] = isOnce ? [rerolled, rerolled + size] : [0n, 1n];

  const denominator = isOnce ? size * size : size;
  const ending: Distribution = { values: [], weights: [], denominator };
  const exploding: Distribution = { values: [], weights: [], denominator };
  for (const face of faces) {
    const { values, weights } = explodes(dice, face, highest) ? exploding : ending;
    const weight = rerolls(dice, face) ? ifRerolled : ifNot;
    if (values.at(-1) === face) weights[weights.length - 1]! += weight;
    else if (weight > 0n) {
      values.push(face);
      weights.push(weight);
    }
  }
  return { ending, exploding };
}
