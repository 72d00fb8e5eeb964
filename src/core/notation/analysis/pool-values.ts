// Which values the dice of a term can have. A die may have a million faces, so a few values around
// each condition stand for them all. A cascade is a first draw with its rerolls and explosions.
import { clamp, explodes, rerolls } from '../effects';
import type { Condition, Counting, Dice } from '../syntax/tree';

/**
 * The ends of a run of integers, and those around each condition. No condition changes its answer
 * between them: for 1 to 100 and `>=50` they are 1, 2, 49, 50, 51, 99 and 100, in no set order.
 */
function boundaries(low: number, high: number, conditions: (Condition | undefined)[]) {
  const values = [low, high];
  if (low < high) values.push(low + 1, high - 1);
  for (const condition of conditions) {
    if (condition) values.push(condition.value - 1, condition.value, condition.value + 1);
  }
  return values.filter((value) => value >= low && value <= high);
}

export const conditionsOf = (counting?: Counting) => [counting?.success, counting?.failure];

/** The boundaries among the faces of a numbered die with `fewestSides` to `mostSides`. */
export function boundaryFaces(dice: Dice, fewestSides: number, mostSides: number): number[] {
  const conditions = [...(dice.reroll?.conditions ?? []), dice.explosion?.condition];
  const near = (value: number): Condition => ({ operator: '=', value });
  // A die that an explosion adds may count for less than its face.
  for (const each of conditionsOf(dice.counting)) {
    if (each) conditions.push(each, near(each.value + (dice.explosion?.penalty ?? 0)));
  }
  if (fewestSides < mostSides) conditions.push(near(fewestSides));
  return boundaries(1, mostSides, conditions);
}

/** The faces that can stand after rerolls: those that end a cascade, and those that add a die. */
export function standingFaces(dice: Dice, fewestSides: number, mostSides: number) {
  const { die, reroll, explosion } = dice;
  const isListed = 'faces' in die;
  const faces = (isListed ? die.faces : boundaryFaces(dice, fewestSides, mostSides)).filter(
    (face) => !(reroll?.limit === Infinity && rerolls(dice, face)),
  );

  const highest = isListed ? Math.max(...die.faces) : mostSides;
  const highestWith = (face: number) => (!isListed && face >= fewestSides ? face : highest);
  const canEnd = (face: number) =>
    face === Infinity || explosion?.limit === 1 || !explodes(dice, face, highest);
  return {
    ending: faces.filter(canEnd),
    exploding: faces.filter((face) => explodes(dice, face, highestWith(face))),
  };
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

export function poolValuesOf(
  dice: Dice,
  sides: { low: number; high: number },
  explosions: number,
): PoolValues {
  const clamped = (values: number[]) => values.map((value) => clamp(dice, value));
  const only = (values: number[], perCascade: number): PoolValues => {
    const limited = clamped(values);
    return { certain: [limited], limited, perCascade, repeated: [] };
  };

  const { ending, exploding } = standingFaces(dice, sides.low, sides.high);
  if (!dice.explosion || exploding.length === 0) return only(ending, 1);
  const { limit, compounds, penalty } = dice.explosion;
  if (limit < Infinity) return only(ending, 1 + limit);
  if (compounds) {
    const reach = (face: number) => (face === 0 || explosions === 0 ? 0 : face * explosions);
    const low = Math.min(...ending) + reach(Math.min(0, ...exploding));
    const high = Math.max(...ending) + reach(Math.max(0, ...exploding));
    return only(boundaries(low, high, conditionsOf(dice.counting)), 1);
  }
  if (penalty === 0) return { ...only(ending, 1), repeated: clamped(exploding) };

  const penalised = (values: number[]) => values.map((value) => value - penalty);
  const last = clamped([...ending, ...penalised(ending)]);
  return {
    certain: [clamped([...ending, ...exploding]), last],
    limited: [...last, ...clamped(exploding)],
    perCascade: 2,
    repeated: clamped(penalised(exploding)),
  };
}
