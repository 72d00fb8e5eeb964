// What one die of a term does. Modifiers edit this model, and rolls, simulations, ranges and odds
// read nothing else, so none of them knows a modifier by name.
//
// A die is drawn, and drawn again while it is rerolled. The face that stands has a worth, and may
// explode, which adds a die. That first draw, with all that follows from it, is a cascade.

/** The faces from `low` to `high`. Either may be infinite. */
export interface FaceRange {
  low: number;
  high: number;
  /** In place of those, it is just the highest face of the die. */
  onlyHighest: boolean;
}

export interface Explosion {
  faces: FaceRange;
  /** Whether an added die may explode too. The two below are only for such dice. */
  chains: boolean;
  /** Whether a die and those that it adds are one value in the pool. */
  compounds: boolean;
  /** What is taken off each added die, where they do not compound. */
  penalty: number;
}

export interface DieModel {
  /** `limit` is the most rerolls in a row, and may be infinite. */
  readonly reroll: { faces: readonly FaceRange[]; limit: number } | undefined;
  readonly explosion: Explosion | undefined;
  /** The last that has a face says what it is worth. Over its faces, it only rises or only falls. */
  readonly worths: readonly { faces: FaceRange; worthOf: (face: number) => number }[];
  /** Bounds on a value in the pool, after any compounding or penalty. */
  readonly min: number | undefined;
  readonly max: number | undefined;
}

export const PLAIN_DIE: DieModel = {
  reroll: undefined,
  explosion: undefined,
  worths: [],
  min: undefined,
  max: undefined,
};

// What a fast path may ask.

/** Every modifier makes a new model, so this cannot overlook one. */
export const isPlainDie = (model: DieModel) => model === PLAIN_DIE;
export const drawsOnce = ({ reroll, explosion }: DieModel) => !reroll && !explosion;
export const clamps = ({ min, max }: DieModel) => min !== undefined || max !== undefined;
export const countsForItsFace = (model: DieModel) =>
  model.worths.length === 0 && !model.explosion?.penalty && !clamps(model);

const itself = (face: number) => face;

const has = ({ low, high, onlyHighest }: FaceRange, face: number, isHighest: boolean) =>
  onlyHighest ? isHighest : face >= low && face <= high;

/** What becomes of a face, while its cascade is still allowed to reroll and to explode. */
export function effectOfFace(model: DieModel, face: number, isHighest: boolean) {
  let isRerolled = false;
  let worth = face;
  if (model.reroll)
    for (const faces of model.reroll.faces) isRerolled ||= has(faces, face, isHighest);
  for (const each of model.worths) if (has(each.faces, face, isHighest)) worth = each.worthOf(face);
  const explodes = model.explosion !== undefined && has(model.explosion.faces, face, isHighest);
  return { isRerolled, addedDice: explodes ? 1 : 0, worth };
}

export function clamped({ min, max }: DieModel, value: number): number {
  if (min !== undefined && value < min) return min;
  return max !== undefined && value > max ? max : value;
}

/** Consecutive faces that behave alike. A die may have a million faces, but has only a few runs. */
export interface FaceRun {
  low: number;
  high: number;
  /** Whether the run stands for its faces as the highest of a die. */
  isHighest: boolean;
  isRerolled: boolean;
  explodes: boolean;
  worthOf(face: number): number;
}

/**
 * The faces of a die. Where its size varies, a face may be the highest on one roll and not on
 * another, and is then in two runs. A listed face is a run of its own.
 */
export function faceRunsOf(
  { die, model }: { die: { faces: number[] } | { sides: unknown }; model: DieModel },
  fewestSides: number,
  mostSides = fewestSides,
) {
  function runOf(low: number, high: number, isHighest: boolean): FaceRun {
    const { isRerolled, addedDice } = effectOfFace(model, low, isHighest);
    const { worthOf = itself } =
      model.worths.findLast(({ faces }) => has(faces, low, isHighest)) ?? {};
    return { low, high, isHighest, isRerolled, explodes: addedDice > 0, worthOf };
  }
  if ('faces' in die) {
    const highest = Math.max(...die.faces);
    return die.faces.map((face) => runOf(face, face, face === highest));
  }

  const starts = startsOfRuns(model);
  const runs: FaceRun[] = [];
  function addRuns(low: number, high: number, isHighest: boolean): void {
    for (const start of starts) {
      if (start <= low || start > high) continue;
      runs.push(runOf(low, start - 1, isHighest));
      low = start;
    }
    if (low <= high) runs.push(runOf(low, high, isHighest));
  }
  addRuns(1, mostSides - 1, false);
  addRuns(fewestSides, mostSides, true);
  return runs;
}

/** The faces that may behave otherwise than the face below them, ascending. */
function startsOfRuns({ reroll, explosion, worths }: DieModel): number[] {
  const ranges = [...(reroll?.faces ?? []), explosion?.faces, ...worths.map(({ faces }) => faces)];
  const starts: number[] = [];
  for (const range of ranges)
    if (range && !range.onlyHighest) starts.push(range.low, range.high + 1);
  return starts.length > 0 ? starts.filter(Number.isFinite).sort((a, b) => a - b) : starts;
}
