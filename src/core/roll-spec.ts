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
  plainDie,
  readNotation,
  rollParsed,
  type RollResult,
  sumResult,
} from './notation';
import type { RandomSource } from './random/sampler';
import { weightedPicker } from './random/weighted';

export type { HeldDie };

interface Spec {
  /** Canonical notation. A die is `1d6`, and a roller `5d6`. A draw has `draw 3`, which is not parsed. */
  notation: string;
  /** In ascending order of `dieNumber`. */
  held: readonly HeldDie[];
}

/** A die, which may be weighted, or a roller. */
export interface DiceSpec extends Spec {
  probabilities: readonly number[] | null;
  faceNames: readonly string[] | null;
  bag?: never;
}

type NotationSpec = Spec & { probabilities?: never; faceNames?: never; bag?: never };

/** `bag` is the bag as it is beforehand, and how many items to take. */
type DrawSpec = Omit<NotationSpec, 'bag'> & { bag: BagDraw };

/** What is rolled. Rolls, odds and the verifier take it. */
export type RollSpec = DiceSpec | NotationSpec | DrawSpec;

export const specOfNotation = (notation: string): NotationSpec => ({ notation, held: [] });

/** An earlier notation roll with `dieNumbers` to be drawn afresh, and its other dice held. */
export const specOfReroll = (roll: EarlierRoll, dieNumbers: readonly number[]): RollSpec => ({
  ...specOfNotation(roll.notation),
  held: heldInReroll(roll, dieNumbers),
});

/** Throws a DiceError when the bag cannot give `count` items. */
export function specOfDraw({ items, refillsWhenEmpty, left }: BagState, count: number): DrawSpec {
  checkDrawCount(count, sumOf(left), refillsWhenEmpty);
  return {
    notation: notationOfDraw(count),
    held: [],
    bag: { items, refillsWhenEmpty, left, count },
  };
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
  return withFaceNames(rollParsed(readNotation(notation), random, spec.held), spec);
}

function withFaceNames(result: RollResult, { faceNames }: RollSpec): RollResult {
  if (faceNames) for (const die of result.dice) die.faceName = faceNames[die.face - 1] ?? null;
  return result;
}
