// Draws a term's dice for a simulation: in the same order as roll-term.ts, but keeping no record.
import { LIMITS } from '../../limits';
import type { RandomSource } from '../../random/sampler';
import { clamped, clamps, type DieModel, drawsOnce, effectOfFace, isPlainDie } from '../die-model';
import { keptOf, scoreOf } from '../effects';
import { tooManyDice } from '../errors';
import type { Dice } from '../syntax/tree';

/** The state of one trial of a simulation. */
export interface Trial {
  readonly random: RandomSource;
  diceDrawn: number;
}

const MAX_DICE = LIMITS.diceInRoll;

export type Drawing = (count: number, sides: number, trial: Trial) => number;

/** A pool is reused from roll to roll, so that a simulation allocates next to nothing. */
type SumOfKept = (pool: number[], size: number) => number;

/**
 * Makes the function that draws a term's dice, one finished die after another, and adds them up.
 * Given a list, it adds the kept values to that instead, and ignores any count.
 */
export function compileDrawing(dice: Dice, into?: number[]): Drawing {
  const { die, model, selections, counting } = dice;
  const needsPool = into ?? counting ?? selections.length > 0;
  const sumOfKept = needsPool ? compileKeeping(dice, into) : undefined;
  if (isPlainDie(model) && 'sides' in die) return drawingPlain(sumOfKept);
  const table = tableOf(dice);
  if (!drawsOnce(model) || table.length === 0) return drawingCascades(model, table, sumOfKept);
  const values = table.map(({ worth }) => clamped(model, worth));
  return drawingValues(values, sumOfKept);
}

type FaceEffect = ReturnType<typeof effectOfFace>;

const MOST_TABLED_SIDES = 2_000;

/** The effect of each face, or an empty list for a die that is large or has no fixed size. */
function tableOf({ die, model }: Dice): FaceEffect[] {
  const sides = 'sides' in die && die.sides.kind === 'number' ? Number(die.sides.text) : 0;
  const length = sides <= MOST_TABLED_SIDES ? sides : 0;
  const faces = 'faces' in die ? die.faces : Array.from({ length }, (_, index) => index + 1);
  const highest = Math.max(...faces);
  return faces.map((face) => effectOfFace(model, face, face === highest));
}

/** For dice that are drawn once, and whose values are listed. */
function drawingValues(values: number[], sumOfKept?: SumOfKept): Drawing {
  const pool: number[] = [];
  return (count, sides, trial) => {
    if ((trial.diceDrawn += count) > MAX_DICE) throw tooManyDice();
    let sum = 0;
    for (let place = 0; place < count; place++)
      sum += pool[place] = values[trial.random.below(sides)]!;
    return sumOfKept !== undefined ? sumOfKept(pool, count) : sum;
  };
}

/** Most dice count for the number of their side, and a loop of their own is a tenth faster. */
function drawingPlain(sumOfKept?: SumOfKept): Drawing {
  const pool: number[] = [];

  return (count, sides, trial) => {
    if ((trial.diceDrawn += count) > MAX_DICE) throw tooManyDice();
    let sum = 0;
    for (let place = 0; place < count; place++) {
      const face = trial.random.below(sides) + 1;
      if (sumOfKept !== undefined) pool[place] = face;
      else sum += face;
    }
    return sumOfKept !== undefined ? sumOfKept(pool, count) : sum;
  };
}

function drawingCascades(model: DieModel, table: FaceEffect[], sumOfKept?: SumOfKept): Drawing {
  const mostRerolls = Math.min(model.reroll?.limit ?? 0, MAX_DICE);
  const { chains = false, compounds = false, penalty: laterPenalty = 0 } = model.explosion ?? {};
  const mostExplosions = chains ? MAX_DICE : 1;
  const hasClamp = clamps(model);
  const pool: number[] = [];

  return (count, sides, trial) => {
    const { random } = trial;
    let { diceDrawn } = trial;
    let sum = 0;
    let size = 0;
    let compounded = 0;
    let penalty = 0;
    let timesRerolled = 0;
    let timesExploded = 0;

    for (let left = count; left > 0;) {
      if (++diceDrawn > MAX_DICE) throw tooManyDice();
      const index = random.below(sides);
      const effect =
        table.length > 0 ? table[index]! : effectOfFace(model, index + 1, index + 1 === sides);
      if (timesRerolled++ < mostRerolls && effect.isRerolled) continue;
      timesRerolled = 0;

      const added = timesExploded < mostExplosions ? effect.addedDice : 0;
      timesExploded = (timesExploded + 1) * added;
      compounded += effect.worth - penalty;
      penalty = laterPenalty * added;
      left += added - 1;
      if (compounds && added > 0) continue;

      const value = hasClamp ? clamped(model, compounded) : compounded;
      if (sumOfKept !== undefined) pool[size++] = value;
      else sum += value;
      compounded = 0;
    }

    trial.diceDrawn = diceDrawn;
    return sumOfKept !== undefined ? sumOfKept(pool, size) : sum;
  };
}

function compileKeeping({ selections, counting }: Dice, into?: number[]): SumOfKept {
  let keptFrom = 0;
  let kept = keptOf(selections, 0);
  return (pool, size) => {
    if (size !== keptFrom) kept = keptOf(selections, (keptFrom = size));
    if (selections.length > 0)
      bringLowestForward(pool, size, kept.end < size ? kept.end : kept.start);
    let sum = 0;
    for (let place = kept.start; place < kept.end; place++) {
      if (into !== undefined) into.push(pool[place]!);
      else sum += counting !== undefined ? scoreOf(counting, pool[place]!) : pool[place]!;
    }
    return sum;
  };
}

/**
 * Puts the lowest `places` of the first `size` values in order at the front. For a few values this
 * is `places` passes of a bubble sort, which is quicker than a call to sort().
 */
export function bringLowestForward(values: number[], size: number, places: number): void {
  if (size > 16) {
    const sorted = Float64Array.from(values.slice(0, size)).sort();
    for (let place = 0; place < size; place++) values[place] = sorted[place]!;
    return;
  }
  for (let front = 0; front < places; front++) {
    let lowest = values[size - 1]!;
    for (let place = size - 1; place > front; place--) {
      // No `if`: with random values, a wrongly guessed branch costs more than the arithmetic.
      const before = values[place - 1]!;
      const excess = (before - lowest + Math.abs(before - lowest)) / 2;
      values[place] = lowest + excess;
      lowest = before - excess;
    }
    values[front] = lowest;
  }
}
