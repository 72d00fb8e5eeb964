// Foundry applies modifiers in the order written, and ours have one order: reroll, explode, clamp,
// keep, count. Each function here applies a modifier, or says why the total would then differ.
import { clamps, drawsOnce } from '../../die-model';
import { keptCount } from '../../effects';
import { applyModifier, type Problem } from '../../syntax/modifiers';
import type { Dice, Group } from '../../syntax/tree';
import { failsASuccess, roundedFor, sizeOf, strictCondition } from '../nodes';

/** `x3>=8` has a cap of 3, and `x8` has a target with no operator. */
interface Modifier {
  name: string;
  cap?: number;
  operator: string;
  target?: number;
}

const NAMES = /even|odd|min|max|rr|xo|[kd][hl]|c[sf]|[ds]f|ms|[rxkd]/g;

/** The modifiers that a run of letters is made of, or none if it has other letters too. */
export function splitModifiers(letters: string): string[] {
  const names = letters.match(NAMES) ?? [];
  return names.join('') === letters ? names : [];
}

export function applyInOrder(pool: Dice | Group, modifier: Modifier): Problem {
  const { name, cap } = modifier;
  if (/^(even|odd|sf|ms)$/.test(name)) return 'is not supported';
  if (isIgnored(pool, name)) return 'does nothing to such a term in FOUNDRY';
  if (/^[kd][hl]?$/.test(name)) return keepOrDrop(pool, modifier);
  if (pool.kind === 'dice' && /^[rx]/.test(name)) return rerollOrExplode(pool, modifier);
  if (cap !== undefined) return 'has a number before its comparison, which FOUNDRY misreads';
  if (pool.kind === 'dice' && (name === 'min' || name === 'max'))
    return clamp(pool, name, modifier);
  return name === 'df' ? deductFailures(pool, modifier) : count(pool, modifier);
}

/** Groups, Fate dice and coins each know only some of the modifiers. */
function isIgnored(pool: Dice | Group, name: string): boolean {
  if (pool.kind === 'group') return !/^([kd][hl]?|c[sf])$/.test(name);
  if ('sides' in pool.die) return false;
  return pool.die.isFate ? !/^([kd][hl]?|rr?)$/.test(name) : pool.die.faces.length === 2;
}

function keepOrDrop(pool: Dice | Group, { name, operator, target: amount = 1 }: Modifier): Problem {
  if (operator) return 'takes a number of dice, and no comparison: cs counts the dice that match';
  if (amount === 0) return `is taken as ${name}1 in FOUNDRY`;
  if (pool.kind === 'group' && pool.members.length < 2) {
    return 'chooses among the totals of a group in FOUNDRY, and this group has only one';
  }
  const fewest = keptCount(pool.selections, Math.max(1, sizeOf(pool).fewest));
  if (name.startsWith('d') && amount >= fewest) {
    return 'could drop every die, and FOUNDRY then drops none';
  }
  return applyModifier(pool, name, amount);
}

function rerollOrExplode(dice: Dice, { name, cap, operator, target }: Modifier): Problem {
  if (cap !== undefined) return 'puts a cap on rerolls or explosions, which is not supported';
  if (!drawsOnce(dice.model)) {
    return 'follows another reroll or explosion, which is not supported: FOUNDRY runs each only once';
  }
  if (dice.selections.length > 0 || clamps(dice.model) || dice.counting) {
    return 'after a keep, drop, clamp or count is not supported: rerolls and explosions come first';
  }
  if (name.startsWith('r')) {
    return applyModifier(dice, name === 'r' ? 'ro' : 'rr', strictCondition(operator, target ?? 1));
  }
  const condition = target === undefined ? undefined : strictCondition(operator, target);
  return applyModifier(dice, name === 'x' ? '!' : '!o', condition);
}

const CLAMP_WITH_COUNT =
  'puts a clamp with a count, and in FOUNDRY the later one undoes the earlier';

function clamp(dice: Dice, end: 'min' | 'max', { operator, target }: Modifier): Problem {
  if (operator || target === undefined) return `takes a plain number, as in ${end}3`;
  return dice.counting ? CLAMP_WITH_COUNT : applyModifier(dice, end, target);
}

function count(pool: Dice | Group, { name, operator, target }: Modifier): Problem {
  if (target === undefined) return `needs a target, as in ${name}>=5`;
  if (pool.counting)
    return 'replaces the count before it in FOUNDRY: df takes failures off a count';
  if (pool.kind === 'dice' && clamps(pool.model)) return CLAMP_WITH_COUNT;
  if (pool.kind === 'group') pool.members = pool.members.map((each) => roundedFor(operator, each));
  pool.counting = { success: strictCondition(operator, target) };
  if (name === 'cf') countsFailures.add(pool);
  return undefined;
}

/** Our tree counts what `cf` matches as successes, but `df` would turn those into -1. */
const countsFailures = new WeakSet<Dice | Group>();

function deductFailures(pool: Dice | Group, { operator, target }: Modifier): Problem {
  const { counting } = pool;
  if (!counting || counting.failure || countsFailures.has(pool)) {
    return 'is supported only once, after cs, as in 5d10cs>=8df1';
  }
  if (target === undefined && counting.success.operator === '=') return 'needs a target, as in df1';
  // With no target, every die that is not a success fails.
  const { operator: sign, value } = counting.success;
  counting.failure = strictCondition(
    target === undefined ? (sign === '>=' ? '<' : '>') : operator,
    target ?? value,
  );
  return failsASuccess(counting) ? 'overlaps the cs before it, which is not supported' : undefined;
}
