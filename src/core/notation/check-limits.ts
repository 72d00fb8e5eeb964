// A roll that failed by chance would be a second chance, so notation is refused before any die is
// drawn if it could pass a limit with a chance above RISK. Half of that is allowed for drawing too
// many dice. The other half is shared among the exploding terms: each is given the most explosions
// that it can have within its share, and every count, size and total must fit with that many.
import { LIMITS } from '../limits';
import { type ChainChances, chainChancesOf } from './chain-chances';
import {
  checkedTotal,
  fitsInt,
  pastLimit,
  SUBTOTAL_MUST_FIT,
  tooDeep,
  tooManyDice,
  tooManySides,
} from './notation-error';
import { type Explosions, rangeOf, sidesOf, wholeRangeOf } from './range';
import { toInteger } from './rational';
import { subtotalRangeOf } from './subtotal-range';
import { childrenOf, type Dice, diceTermsOf, type Expression, hasLabel, resultsOf } from './tree';

const RISK = 1e-12;

/** What a reroll keeps from the earlier roll, and what it draws afresh. */
export interface Reroll {
  heldDice: number;
  heldExplosions: number;
  /** The term of each chain that is drawn afresh. */
  freshChains: Dice[];
}

type Terms = Map<Dice, { count: number; chances: ChainChances }>;

export function checkLimits(root: Expression, reroll?: Reroll): void {
  if (depthOf(root) > LIMITS.notationDepth) throw tooDeep();
  const { terms, explosions } = boundTerms(root, reroll?.heldExplosions ?? 0);

  const logGrowth = reroll
    ? (z: number) =>
        reroll.freshChains.reduce(
          (sum, dice) => sum + Math.log(terms.get(dice)!.chances.growth(z)),
          reroll.heldDice * Math.log(z),
        )
    : (z: number) => logGrowthOf(root, terms, z);
  if (!drawsFewEnough(logGrowth)) throw tooManyDice();

  const { low, high } = rangeOf(root, explosions);
  checkedTotal(low);
  checkedTotal(high);
  if (!hasLabel(root)) return;
  const subtotals = subtotalRangeOf(root, explosions);
  if (!fitsInt(toInteger(subtotals.low)) || !fitsInt(toInteger(subtotals.high)))
    throw pastLimit(SUBTOTAL_MUST_FIT);
}

/** The most dice that a roll draws, but for a chance of less than RISK. */
export function mostDiceOf(root: Expression): number {
  const { terms } = boundTerms(root, 0);
  let most: number = LIMITS.diceInRoll;
  for (let place = 4; place > -7; place -= 0.25) {
    const logZ = Math.exp(place);
    const bound = (logGrowthOf(root, terms, Math.exp(logZ)) - Math.log(RISK / 2)) / logZ;
    if (bound < most) most = Math.floor(bound);
  }
  return most;
}

const UNBRACKETED = new Set(['number', 'dice', 'binary', 'negation', 'repeat']);

/** Canonical text may have braces that were not typed, and must be within the limit too. */
const depthOf = (node: Expression): number =>
  childrenOf(node).reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0) +
  (UNBRACKETED.has(node.kind) ? 0 : 1);

const explodesWithoutEnd = ({ explosion }: Dice) =>
  explosion !== undefined && explosion.style !== '!o';

function boundTerms(root: Expression, heldExplosions: number) {
  const all = diceTermsOf(root);
  const shares = all.filter(explodesWithoutEnd).length * (root.kind === 'repeat' ? root.times : 1);
  const allowed = new Map<Dice, number>();
  const explosions: Explosions = shares > 0 ? (dice) => allowed.get(dice) ?? 0 : 0;
  const terms: Terms = new Map();

  // A term comes after those in its count and size, whose explosions are therefore known.
  for (const dice of all) {
    const count = wholeRangeOf(dice.count, explosions).high;
    const sides = sidesOf(dice, explosions);
    if (count > LIMITS.diceInRoll) throw tooManyDice(dice.at);
    if (sides.high > LIMITS.sides) throw tooManySides(dice.at);
    const chances = chainChancesOf(dice, sides);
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
function logGrowthOf(node: Expression, terms: Terms, z: number): number {
  const of = (child: Expression) => logGrowthOf(child, terms, z);
  if (node.kind === 'repeat') return node.times * of(node.inner);
  if (node.kind === 'case') return of(node.subject) + Math.max(...resultsOf(node).map(of));
  const term = node.kind === 'dice' ? terms.get(node) : undefined;
  const own = term?.count ? term.count * Math.log(term.chances.growth(z)) : 0;
  return childrenOf(node).reduce((sum, child) => sum + of(child), own);
}

/**
 * Chernoff's bound: for any z above 1, P(draws ≥ n) ≤ E[z^draws] / z^n. It falls and then rises as z
 * grows, so a ternary search finds a z that proves the roll safe, usually with its first guess.
 */
function drawsFewEnough(logGrowth: (z: number) => number): boolean {
  // The search is over log(log z), since the best z may be 1.003 or 10^12.
  const logBound = (place: number) =>
    logGrowth(Math.exp(Math.exp(place))) - (LIMITS.diceInRoll + 1) * Math.exp(place);
  const enough = Math.log(RISK / 2);

  for (let [low, high] = [-7, 4]; high - low > 0.001;) {
    const [left, right] = [low + (high - low) / 3, high - (high - low) / 3];
    const atLeft = logBound(left);
    if (atLeft <= enough) return true;
    if (logBound(right) < atLeft) low = left;
    else high = right;
  }
  return false;
}
