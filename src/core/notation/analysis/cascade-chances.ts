// How long the cascades of a term can run. A cascade is a first draw with its rerolls and explosions.
import { explodes, rerolls } from '../effects';
import type { Dice } from '../syntax/tree';
import type { Range } from './intervals';
import { boundaryFaces } from './pool-values';

/** Where the size of the die varies, each chance is the highest that any size gives. */
export interface CascadeChances {
  /** That a face which stands after rerolls explodes. */
  explosion: number;
  /** E[z^draws] for one cascade, which is Infinity where z is too large. */
  growth(z: number): number;
}

/** How many of a die's faces do what. */
interface FaceCounts {
  sides: number;
  rerolled: number;
  exploding: number;
  /** Those that explode and are not rerolled. */
  explodingAtOnce: number;
}

const ONE_DRAW: CascadeChances = { explosion: 0, growth: (z) => z };

export function cascadeChancesOf(dice: Dice, sides: Range<number>): CascadeChances {
  if (!dice.reroll && !dice.explosion) return ONE_DRAW;
  const counts = faceCountsOf(dice, sides);
  const { explosion, whenExploding, whenEnding } =
    dice.reroll?.limit === 1 ? rerollingOnce(counts) : rerollingWithoutEnd(counts);

  function growth(z: number): number {
    const exploding = explosion > 0 ? explosion * whenExploding(z) : 0;
    const ending = explosion < 1 ? (1 - explosion) * whenEnding(z) : 0;
    if (dice.explosion?.limit === 1)
      return exploding > 0 ? ending + exploding * (ending + exploding) : ending;
    return exploding < 1 ? ending / (1 - exploding) : Infinity;
  }
  return { explosion, growth };
}

const highest = (counts: FaceCounts[], of: (each: FaceCounts) => number) =>
  Math.max(...counts.map(of));

/** The chance of an explosion, and E[z^draws] to reach a face that explodes or one that does not. */
function rerollingWithoutEnd(counts: FaceCounts[]) {
  const reroll = highest(counts, ({ rerolled, sides }) => rerolled / sides);
  const untilItStands = (z: number) =>
    reroll * z < 1 ? ((1 - reroll) * z) / (1 - reroll * z) : Infinity;
  return {
    explosion: highest(counts, (each) => each.explodingAtOnce / (each.sides - each.rerolled)),
    whenExploding: untilItStands,
    whenEnding: untilItStands,
  };
}

function rerollingOnce(counts: FaceCounts[]) {
  const share = (of: (each: FaceCounts) => number) => {
    const shares = counts.map((each) => of(each) / each.sides);
    return { low: Math.min(...shares), high: Math.max(...shares) };
  };
  const reroll = share((each) => each.rerolled);
  const exploding = share((each) => each.exploding);
  const explodingAtOnce = share((each) => each.explodingAtOnce);
  const ending = share((each) => each.sides - each.exploding);
  const endingAtOnce = share((each) => each.sides - each.rerolled - each.explodingAtOnce);

  /** A face of some kind comes at once, in one draw, or after a reroll, in two. */
  const oneOrTwoDraws = (atOnce: Range<number>, any: Range<number>) => {
    const later = reroll.high * any.high;
    const second = later > 0 ? later / (atOnce.low + later) : 0;
    return (z: number) => (1 - second) * z + second * z * z;
  };
  return {
    explosion: exploding.high > 0 ? 1 - endingAtOnce.low - reroll.low * ending.low : 0,
    whenExploding: oneOrTwoDraws(explodingAtOnce, exploding),
    whenEnding: oneOrTwoDraws(endingAtOnce, ending),
  };
}

/** The counts for each size at a boundary. Between two of those, every share only rises or falls. */
function faceCountsOf(dice: Dice, sides: Range<number>): FaceCounts[] {
  const counts: FaceCounts = { sides: 0, rerolled: 0, exploding: 0, explodingAtOnce: 0 };
  const add = (onto: FaceCounts, faces: number, isRerolled: boolean, isExploding: boolean) => {
    onto.sides += faces;
    if (isRerolled) onto.rerolled += faces;
    if (isExploding) onto.exploding += faces;
    if (isExploding && !isRerolled) onto.explodingAtOnce += faces;
    return onto;
  };

  if ('faces' in dice.die) {
    const top = Math.max(...dice.die.faces);
    for (const face of dice.die.faces)
      add(counts, 1, rerolls(dice, face), explodes(dice, face, top));
    return [counts];
  }

  const found: FaceCounts[] = [];
  for (const face of boundaryFaces(dice, sides.low, sides.high).sort((a, b) => a - b)) {
    if (face === counts.sides) continue;
    const isRerolled = rerolls(dice, face);
    const isExploding = explodes(dice, face, Infinity);
    // The faces since the last boundary are like this one, but a bare `!` takes only the top face.
    add(counts, face - 1 - counts.sides, isRerolled, isExploding);
    if (face >= sides.low)
      found.push(add({ ...counts }, 1, isRerolled, explodes(dice, face, face)));
    add(counts, 1, isRerolled, isExploding);
  }
  return found;
}
