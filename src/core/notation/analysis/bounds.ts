import { LIMITS } from '../../limits';
import { countsForItsFace } from '../die-model';
import type { Dice, Expression, Notation } from '../syntax/tree';
import {
  childrenOf,
  diceTermsOf,
  isPool,
  nodesOf,
  repeatsOf,
  statementsOf,
  targetsOf,
} from '../syntax/walk';
import { remembering } from '../text-cache';
import { drawBoundsOf, mostDiceOf } from './draw-bounds';
import { type Explosions, poolRangeOf, sidesOf } from './range';

/** The most that one roll of a notation can take, known before anything is drawn. */
export interface Bounds {
  /** With rerolls or explosions, the chance of more is below 1 in 10¹². */
  dice: number;
  breakdownBytes: number;
  /** Of the labels of all its dice together. */
  labelBytes: number;
  /** A rough figure for the work of rolling it. */
  nanoseconds: number;
}

// What a breakdown adds to the canonical text: ` = -2147483648; ` for a statement, spaces or `~~` for
// a node, `otherwise` for a case, and up to 24 characters of value for a name or a target.
const BYTES_PER_STATEMENT = 16;
const BYTES_PER_NODE: Partial<Record<Expression['kind'], number>> = {
  number: 3,
  binary: 5,
  case: 16,
  name: 32,
  each: 32,
  pattern: 32,
};
const BYTES_PER_OTHER_NODE = 6;

const NANOSECONDS = {
  roll: 2_000,
  node: 250,
  fraction: 400,
  digitSquared: 4,
  die: 300,
  valueRead: 30,
};

const bytesOf = (text = '') => new TextEncoder().encode(text).length;
const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** The part of the bounds that a simulation needs. */
export const workOf = /* @__PURE__ */ remembering(({ expression: root }: Notation) => {
  const nodes = nodesOf(root);
  const draws = drawBoundsOf(nodes);
  const dice = Math.min(mostDiceOf(root, draws), LIMITS.diceInRoll);
  const work = nodes.map((node) => nanosecondsOf(node, draws.explosions));
  // Fractions are slow, and slower as their digits add up.
  const digits = sumOf(nodes.map(digitsOfFraction));
  if (digits > 0)
    work.push(nodes.length * NANOSECONDS.fraction + digits * digits * NANOSECONDS.digitSquared);
  const nanoseconds = NANOSECONDS.roll + repeatsOf(root) * sumOf(work) + dice * NANOSECONDS.die;
  return { dice, nanoseconds, explosions: draws.explosions };
});

export const boundsOf = /* @__PURE__ */ remembering(computeBounds);

function computeBounds(notation: Notation): Bounds {
  const { expression: root, canonical, comment } = notation;
  const { dice, nanoseconds, explosions } = workOf(notation);

  // A text that is stored as it was typed gains up to `1` and `h1` for each term in its breakdown.
  const bytesOfRepeat =
    bytesOf(canonical) -
    bytesOf(comment) +
    BYTES_PER_STATEMENT * statementsOf(root).length +
    sumOf(
      nodesOf(root).map(
        (node) => (BYTES_PER_NODE[node.kind] ?? BYTES_PER_OTHER_NODE) + bytesOfOwn(node),
      ),
    );
  const bytesOfDie = Math.max(0, ...diceTermsOf(root).map((term) => bytesOfDraw(term, explosions)));

  return {
    dice,
    breakdownBytes: repeatsOf(root) * bytesOfRepeat + dice * bytesOfDie + bytesOf(comment) + 32,
    labelBytes: dice * longestLabelOfDice(root),
    nanoseconds,
  };
}

/** Modifiers may be longer in full than as typed, and arms are padded with spaces. */
function bytesOfOwn(node: Expression): number {
  const selections = 'selections' in node ? node.selections.length : 0;
  return 2 * selections + 2 * ('arms' in node ? node.arms.length : 0) + 12 * targetsOf(node).length;
}

/** At its longest, a die is `~[6!->5*f]~, `. */
function bytesOfDraw(dice: Dice, explosions: Explosions): number {
  const faces = 'faces' in dice.die ? dice.die.faces : [sidesOf(dice, explosions).high];
  return (
    9 +
    Math.max(...faces.map((face) => String(face).length)) +
    (countsForItsFace(dice.model) ? 0 : 14)
  );
}

function longestLabelOfDice(node: Expression, outerBytes = 0): number {
  const bytes = node.label === undefined ? outerBytes : bytesOf(node.label);
  const inner = childrenOf(node).map((child) => longestLabelOfDice(child, bytes));
  return Math.max(node.kind === 'dice' ? bytes : 0, ...inner);
}

/** About how many digits a node can add to a denominator. */
function digitsOfFraction(node: Expression): number {
  if (node.kind === 'number') return typeof node.value === 'number' ? 0 : node.text.length;
  if (node.kind === 'name') return sumOf(nodesOf(node.definition).map(digitsOfFraction));
  if (node.kind !== 'binary' || node.operator !== '/') return 0;
  return sumOf(nodesOf(node.right).map((part) => (part.kind === 'number' ? part.text.length : 2)));
}

function nanosecondsOf(node: Expression, explosions: Explosions): number {
  const pool =
    node.kind === 'name' ? node.definition.inner : 'pool' in node ? node.pool : undefined;
  if (!pool) return NANOSECONDS.node;
  if (!isPool(pool)) return sumOf(nodesOf(pool).map((each) => nanosecondsOf(each, explosions)));
  const passes = node.kind === 'each' ? node.arms.length : node.kind === 'pattern' ? 4 : 1;
  return (
    NANOSECONDS.node + passes * NANOSECONDS.valueRead * poolRangeOf(pool, explosions).size.high
  );
}
