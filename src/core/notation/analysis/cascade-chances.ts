// How long the cascades of a term can run.
import { drawsOnce, type FaceRun, faceRunsOf } from '../die-model';
import type { Dice } from '../syntax/tree';
import { type Range, spanning } from './intervals';

/** Where the size of the die varies, each chance is the highest that any size gives. */
export interface CascadeChances {
  /** That a face which stands after rerolls explodes. */
  explosion: number;
  /** E[z^draws] for one cascade, which is Infinity where z is too large. */
  growth(z: number): number;
}

/** How many of the faces of a die of one size do what. */
interface FaceCounts {
  sides: number;
  rerolled: number;
  exploding: number;
  /** Those that explode and are not rerolled. */
  explodingAtOnce: number;
}

const ONE_DRAW: CascadeChances = { explosion: 0, growth: (z) => z };

export function cascadeChancesOf(dice: Dice, sides: Range<number>): CascadeChances {
  const { model } = dice;
  if (drawsOnce(model)) return ONE_DRAW;
  const counts = faceCountsOf(dice, sides);
  const limit = model.reroll?.limit ?? Infinity;
  const { explosion, whenExploding, whenEnding } =
    limit < Infinity ? rerollingAtMost(limit, counts) : rerollingWithoutEnd(counts);

  function growth(z: number): number {
    const exploding = explosion > 0 ? explosion * whenExploding(z) : 0;
    const ending = explosion < 1 ? (1 - explosion) * whenEnding(z) : 0;
    if (exploding === 0) return ending;
    if (model.explosion!.chains) return exploding < 1 ? ending / (1 - exploding) : Infinity;
    return ending + exploding * (ending + exploding);
  }
  return { explosion, growth };
}

/** The chance of an explosion, and E[z^draws] to reach a face that explodes or one that does not. */
function rerollingWithoutEnd(counts: FaceCounts[]) {
  const reroll = Math.max(...counts.map(({ rerolled, sides }) => rerolled / sides));
  const untilItStands = (z: number) =>
    reroll * z < 1 ? ((1 - reroll) * z) / (1 - reroll * z) : Infinity;
  const chances = counts.map((each) => each.explodingAtOnce / (each.sides - each.rerolled));
  const explosion = Math.max(...chances);
  return { explosion, whenExploding: untilItStands, whenEnding: untilItStands };
}

function rerollingAtMost(limit: number, counts: FaceCounts[]) {
  const share = (of: (each: FaceCounts) => number) =>
    spanning(counts.map((each) => of(each) / each.sides));
  const reroll = share((each) => each.rerolled);
  const exploding = share((each) => each.exploding);
  const explodingAtOnce = share((each) => each.explodingAtOnce);
  const ending = share((each) => each.sides - each.exploding);
  const endingAtOnce = share((each) => each.sides - each.rerolled - each.explodingAtOnce);

  /**
   * The chance that a face of some kind stands, with each way weighted by z^draws. Until the last
   * draw, only those that are not rerolled stand.
   */
  function standing(atOnce: number, any: number, rerolled: number, z: number): number {
    let chance = any * z;
    for (let left = limit; left > 0; left--) chance = (atOnce + rerolled * chance) * z;
    return chance;
  }
  const drawsUntil = (atOnce: Range<number>, any: Range<number>) => (z: number) =>
    standing(atOnce.low, any.high, reroll.high, z) /
      standing(atOnce.low, any.high, reroll.high, 1) || z;
  return {
    explosion: exploding.high > 0 ? 1 - standing(endingAtOnce.low, ending.low, reroll.low, 1) : 0,
    whenExploding: drawsUntil(explodingAtOnce, exploding),
    whenEnding: drawsUntil(endingAtOnce, ending),
  };
}

/** The counts for the sizes at the ends of each run. Between those, every share only rises or falls. */
function faceCountsOf(dice: Dice, sides: Range<number>): FaceCounts[] {
  const runs = faceRunsOf(dice, sides.low, sides.high);
  function countsOf(facesIn: (run: FaceRun) => number): FaceCounts {
    const counts = { sides: 0, rerolled: 0, exploding: 0, explodingAtOnce: 0 };
    for (const run of runs) {
      const faces = facesIn(run);
      counts.sides += faces;
      if (run.isRerolled) counts.rerolled += faces;
      if (run.explodes) counts.exploding += faces;
      if (run.explodes && !run.isRerolled) counts.explodingAtOnce += faces;
    }
    return counts;
  }

  if (sides.low === sides.high) return [countsOf(({ low, high }) => high - low + 1)];
  const sizes = runs.flatMap(({ low, high, isHighest }) => (isHighest ? [low, high] : []));
  return sizes.map((size) =>
    countsOf(({ low, high, isHighest }) =>
      isHighest ? +(low <= size && size <= high) : Math.max(0, Math.min(high + 1, size) - low),
    ),
  );
}
