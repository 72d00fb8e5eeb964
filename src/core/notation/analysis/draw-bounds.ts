// How many dice a roll draws, but for a chance of at most RISK. Half of that is allowed for drawing too
// many dice in all. The other half is shared among the exploding terms: each is given the most explosions
// that it can have within its share, and every count, size and total is bounded with that many.
import { LIMITS } from '../../limits';
import { drawsOnce } from '../die-model';
import { tooManyDice, tooManySides } from '../errors';
import type { Dice, Expression } from '../syntax/tree';
import { childrenOf, repeatsOf, resultsOf } from '../syntax/walk';
import { type CascadeChances, cascadeChancesOf } from './cascade-chances';
import { type Explosions, sidesOf, wholeRangeOf } from './range';

const RISK = 1e-12;

/** The most dice that a term starts with, and how far each of them can run on. */
interface TermBounds {
  count: number;
  chances: CascadeChances;
}

export interface DrawBounds {
  terms: Map<Dice, TermBounds>;
  explosions: Explosions;
}

const explodesWithoutEnd = ({ model }: Dice) => model.explosion?.chains;

/**
 * Takes all the nodes of a tree, the root last. Throws where one term alone could pass a limit. A reroll
 * has `heldExplosions` already.
 */
export function drawBoundsOf(nodes: Expression[], heldExplosions = 0): DrawBounds {
  const all = nodes.filter((node) => node.kind === 'dice');
  const shares = all.filter(explodesWithoutEnd).length * repeatsOf(nodes.at(-1)!);
  const allowed = new Map<Dice, number>();
  const explosions: Explosions = shares > 0 ? (dice) => allowed.get(dice) ?? 0 : 0;
  const terms: DrawBounds['terms'] = new Map();

  // A term comes after those in its count and size, whose explosions are therefore known.
  for (const dice of all) {
    const count = wholeRangeOf(dice.count, explosions).high;
    const sides = sidesOf(dice, explosions);
    if (count > LIMITS.diceInRoll) throw tooManyDice(dice.at);
    if (sides.high > LIMITS.sides) throw tooManySides(dice.at);
    const chances = cascadeChancesOf(dice, sides);
    terms.set(dice, { count, chances });
    if (!explodesWithoutEnd(dice)) continue;
    const most = mostExplosions(count, chances.explosion, RISK / 2 / shares);
    if (most === undefined) throw tooManyDice(dice.at);
    allowed.set(dice, most + heldExplosions);
  }
  return { terms, explosions };
}

/**
 * The fewest explosions that `count` dice pass with a chance of at most `risk`: 15 for `1d6!`, since
 * 6^-16 is 3.5e-13. Undefined where that is past the limit on dice. Each term of this negative
 * binomial distribution is `ratio` times the one before, and the ratios only fall, so a geometric
 * series bounds the tail.
 */
function mostExplosions(count: number, chance: number, risk: number): number | undefined {
  if (count === 0 || chance === 0) return 0;
  const ratio = (explosions: number) => (chance * (count + explosions)) / (explosions + 1);

  // Up to the likeliest number the chances may be too small for a double, so they are logarithms.
  let most = 0;
  let logChance = count * Math.log1p(-chance);
  for (; ratio(most) >= 1; most++) {
    if (count + most > LIMITS.diceInRoll) return undefined;
    logChance += Math.log(ratio(most));
  }
  for (let next = Math.exp(logChance); count + most <= LIMITS.diceInRoll; most++) {
    next *= ratio(most);
    if (next <= risk * (1 - ratio(most + 1))) return most;
  }
  return undefined;
}

/** An upper bound of log E[z^draws]. For independent parts these add up. */
type LogGrowth = (z: number) => number;

/** Adds up a figure for each term that is rolled. Only one arm of a `case` is, and `pick` says which. */
function sumOverTerms(node: Expression, of: (dice: Dice) => number, pick: Math['max']): number {
  if (node.kind === 'number') return 0;
  const ofPart = (part: Expression) => sumOverTerms(part, of, pick);
  if (node.kind === 'repeat') return node.times * ofPart(node.inner);
  if (node.kind === 'case') return ofPart(node.subject) + pick(...resultsOf(node).map(ofPart));
  const ofParts = childrenOf(node).reduce((sum, part) => sum + ofPart(part), 0);
  return node.kind === 'dice' ? ofParts + of(node) : ofParts;
}

export const fewestDiceOf = (root: Expression) =>
  sumOverTerms(root, ({ count }) => wholeRangeOf(count, Infinity).low, Math.min);

/** The most dice that a roll draws. The search ends at the first bound that is `enough` or less. */
export function mostDiceOf(root: Expression, { terms }: DrawBounds, enough = 0): number {
  const sumOf = (of: (term: TermBounds) => number) =>
    sumOverTerms(root, (dice) => of(terms.get(dice)!), Math.max);
  if ([...terms.keys()].every(({ model }) => drawsOnce(model))) return sumOf(({ count }) => count);
  return chernoffBound(
    (z) => sumOf(({ count, chances }) => count && count * Math.log(chances.growth(z))),
    enough,
  );
}

/** The same, for a reroll that holds some dice and draws one cascade afresh for each of `fresh`. */
export function mostDiceInReroll(held: number, fresh: Dice[], { terms }: DrawBounds): number {
  const growthOf = (dice: Dice, z: number) => Math.log(terms.get(dice)!.chances.growth(z));
  return chernoffBound(
    (z) => fresh.reduce((sum, dice) => sum + growthOf(dice, z), held * Math.log(z)),
    LIMITS.diceInRoll,
  );
}

/**
 * For any z above 1, P(draws ≥ n) ≤ E[z^draws] / z^n. The n at which that is within the risk falls and
 * then rises as z grows, so a ternary search finds the least.
 */
function chernoffBound(logGrowth: LogGrowth, enough: number): number {
  // The search is over log(log z), since the best z may be 1.003 or 10^12.
  const boundAt = (place: number) =>
    (logGrowth(Math.exp(Math.exp(place))) - Math.log(RISK / 2)) / Math.exp(place);

  let least = Infinity;
  for (let [low, high] = [-7, 4]; high - low > 0.001;) {
    const [left, right] = [low + (high - low) / 3, high - (high - low) / 3];
    const atLeft = boundAt(left);
    least = Math.min(least, Math.ceil(atLeft) - 1);
    if (least <= enough) break;
    if (boundAt(right) < atLeft) low = left;
    else high = right;
  }
  return least;
}
