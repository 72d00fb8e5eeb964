// Which values the dice of a term can have. A die may have a million faces, so the ends of each run
// of faces, and the values around the targets of a count, stand for them all.
import { clamped, type FaceRun, faceRunsOf } from '../die-model';
import type { Counting, Dice } from '../syntax/tree';
import type { Range } from './intervals';

export const conditionsOf = (counting?: Counting) => [counting?.success, counting?.failure];

/** For 1 to 100 and `>=50` they are 1, 100, 49, 50 and 51. No answer changes between two of them. */
function boundaries(low: number, high: number, counting: Counting | undefined): number[] {
  const values = [low, high];
  for (const condition of conditionsOf(counting)) {
    if (condition) values.push(condition.value - 1, condition.value, condition.value + 1);
  }
  return values.filter((value) => value >= low && value <= high);
}

/** The faces that can stand after rerolls: those that end a cascade, and those that add a die. */
export function standingFaces(dice: Dice, sides: Range<number>) {
  const { reroll, explosion } = dice.model;
  const runs = faceRunsOf(dice, sides.low, sides.high).filter(
    ({ isRerolled }) => !isRerolled || reroll!.limit < Infinity,
  );
  return {
    ending: runs.filter(({ explodes }) => !explodes || !explosion!.chains),
    exploding: runs.filter(({ explodes }) => explodes),
  };
}

/** What some faces are worth, less a penalty, as boundaries. */
export function worthsOf(runs: FaceRun[], counting?: Counting, penalty = 0): number[] {
  const worths: number[] = [];
  for (const run of runs) {
    const ends = [run.worthOf(run.low) - penalty, run.worthOf(run.high) - penalty];
    worths.push(...boundaries(Math.min(...ends), Math.max(...ends), counting));
  }
  return worths;
}

/** The values that one cascade can put in a pool, after explosions and clamps, as boundaries. */
export interface PoolValues {
  /** Every cascade gives one value from each of these lists: its last, and with `!p` its first. */
  certain: number[][];
  /** A cascade gives at most `perCascade` of these in all. */
  limited: number[];
  perCascade: number;
  /** Explosions add any number of these. */
  repeated: number[];
}

export function poolValuesOf(dice: Dice, sides: Range<number>, explosions: number): PoolValues {
  const { model, counting } = dice;
  const allClamped = (values: number[]) => values.map((value) => clamped(model, value));
  const valuesOf = (runs: FaceRun[], penalty = 0) => allClamped(worthsOf(runs, counting, penalty));
  const only = (limited: number[], perCascade: number): PoolValues => ({
    certain: [limited],
    limited,
    perCascade,
    repeated: [],
  });

  const { ending, exploding } = standingFaces(dice, sides);
  if (exploding.length === 0) return only(valuesOf(ending), 1);
  const { chains, compounds, penalty } = model.explosion!;
  if (!chains) return only(valuesOf(ending), 2);
  if (compounds) {
    const reach = (worth: number) => (worth === 0 || explosions === 0 ? 0 : worth * explosions);
    const [last, earlier] = [worthsOf(ending), worthsOf(exploding)];
    const low = Math.min(...last) + reach(Math.min(0, ...earlier));
    const high = Math.max(...last) + reach(Math.max(0, ...earlier));
    return only(allClamped(boundaries(low, high, counting)), 1);
  }
  if (penalty === 0) return { ...only(valuesOf(ending), 1), repeated: valuesOf(exploding) };

  const last = [...valuesOf(ending), ...valuesOf(ending, penalty)];
  return {
    certain: [valuesOf([...ending, ...exploding]), last],
    limited: [...last, ...valuesOf(exploding)],
    perCascade: 2,
    repeated: valuesOf(exploding, penalty),
  };
}
