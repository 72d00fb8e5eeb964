import {
  type BagDraw,
  type BagState,
  checkDrawCount,
  drawFromBag,
  notationOfDraw,
  sumOf,
} from './bag';
import {
  type EarlierRoll,
  type HeldDie,
  heldInReroll,
  type Notation,
  plainDie,
  readNotation,
  rollParsed,
  type RollResult,
  sumResult,
} from './notation';
import type { RandomSource } from './random/sampler';
import { weightedPicker } from './random/weighted';

export type { HeldDie };

/** What is rolled: a die, a roller, notation or a draw. Rolls, odds and the verifier take it. */
export interface RollSpec {
  /** Canonical notation. A die is `1d6`, and a roller `5d6`. A draw has `draw 3`, which is not parsed. */
  notation: string;
  /** Its tree, where that is at hand. It saves parsing the text again, and is not sent to threads. */
  parsed?: Notation;
  /** The weights of a weighted die. */
  probabilities: readonly number[] | null;
  faceNames: readonly string[] | null;
  /** In ascending order of `dieNumber`. */
  held: readonly HeldDie[];
  /** For a draw: the bag as it is beforehand, and how many items to take. */
  bag?: BagDraw;
}

export const specOfNotation = (notation: string | Notation): RollSpec => ({
  notation: typeof notation === 'string' ? notation : notation.canonical,
  parsed: typeof notation === 'string' ? undefined : notation,
  probabilities: null,
  faceNames: null,
  held: [],
});

/** An earlier notation roll with `dieNumbers` to be drawn afresh, and its other dice held. */
export const specOfReroll = (roll: EarlierRoll, dieNumbers: readonly number[]): RollSpec => ({
  ...specOfNotation(roll.notation),
  held: heldInReroll(roll, dieNumbers),
});

/** Throws a DiceError when the bag cannot give `count` items. */
export function specOfDraw({ items, refillsWhenEmpty, left }: BagState, count: number): RollSpec {
  checkDrawCount(count, sumOf(left), refillsWhenEmpty);
  const bag = { items, refillsWhenEmpty, left, count };
  return Object.assign(specOfNotation(notationOfDraw(count)), { bag });
}

/** The result of a die or roller whose dice, of `sides` sides, have come up as `faces`. */
export function resultOfFaces(spec: RollSpec, sides: number, faces: readonly number[]): RollResult {
  const dice = faces.map((face) => plainDie(sides, face));
  for (const { dieNumber } of spec.held) dice[dieNumber - 1]!.isHeld = true;
  return withFaceNames(sumResult(spec.notation, dice), spec);
}

/** Rolls any spec. A `Die`, `DiceRoller` or `Bag` given the same random numbers comes up the same. */
export function rollSpec(spec: RollSpec, random: RandomSource): RollResult {
  const { notation, probabilities, bag } = spec;
  if (bag) return drawFromBag(bag, random).result;
  if (probabilities) {
    return resultOfFaces(spec, probabilities.length, [weightedPicker(probabilities)(random) + 1]);
  }
  return withFaceNames(rollParsed(spec.parsed ?? readNotation(notation), random, spec.held), spec);
}

function withFaceNames(result: RollResult, { faceNames }: RollSpec): RollResult {
  if (faceNames) for (const die of result.dice) die.faceName = faceNames[die.face - 1] ?? null;
  return result;
}
