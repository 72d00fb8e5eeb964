// Foundry applies modifiers in the order written, and ours have one order: reroll, explode, clamp,
// keep, count. Each function here applies a modifier, or says why the total would then differ.
import { keptCount } from '../../effects';
import { applyModifier, type Problem } from '../../syntax/modifiers';
import type { Dice, Group } from '../../syntax/tree';
import { failsASuccess, roundedFor, sizeOf, strictCondition } from '../nodes';

/** `x8` has a target with no operator. */
interface Modifier {
  name: string;
  operator: string;
  target?: number;
}

/** `earlier` has the names of the modifiers before it on the term. */
export function applyInOrder(pool: Dice | Group, modifier: Modifier, earlier: string[]): Problem {
  const { name, operator, target } = modifier;
  if (/^(even|odd|sf|ms)$/.test(name)) return 'is not supported';
  if (isIgnored(pool, name)) return 'does nothing to such a term in FOUNDRY';
  if (name === 'df') return deductFailures(pool, modifier, earlier);
  if (/^[kd]/.test(name)) return keepOrDrop(pool, modifier);
  if (/^[rx]/.test(name)) {
    if (earlier[0])
      return 'is supported only as the first modifier, since FOUNDRY runs each in turn';
    if (name.startsWith('r'))
      return applyModifier(
        pool,
        name === 'r' ? 'ro' : 'rr',
        strictCondition(operator, target ?? 1),
      );
    const condition = target === undefined ? undefined : strictCondition(operator, target);
    return applyModifier(pool, name === 'x' ? '!' : '!o', condition);
  }

  // What is left is a count, or a clamp.
  const isCount = name.startsWith('c');
  if (target === undefined || (operator && !isCount))
    return `takes a number, as in ${name}${isCount ? '>=5' : 3}`;
  const undone = earlier.find((each) => each.startsWith('c') || (isCount && each.startsWith('m')));
  if (undone) return `undoes the ${undone} before it in FOUNDRY`;
  if (!isCount) return applyModifier(pool, name, target);
  if (pool.kind === 'group') pool.members = pool.members.map((each) => roundedFor(operator, each));
  return applyModifier(pool, '', strictCondition(operator, target));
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
  if (pool.kind === 'group' && pool.members.length < 2)
    return 'chooses among the totals of a group in FOUNDRY, and this group has only one';
  const fewest = keptCount(pool.selections, Math.max(1, sizeOf(pool).fewest));
  if (name.startsWith('d') && amount >= fewest)
    return 'could drop every die, and FOUNDRY then drops none';
  return applyModifier(pool, name, amount);
}

/** Our tree counts what `cf` matches as successes, but `df` would turn those into -1. */
function deductFailures(pool: Dice | Group, { operator, target }: Modifier, earlier: string[]) {
  if (!earlier.includes('cs') || earlier.includes('df'))
    return 'is supported only once, after cs, as in 5d10cs>=8df1';
  const counting = pool.counting!;
  const { operator: sign, value } = counting.success;
  if (target === undefined && sign === '=') return 'needs a target, as in df1';
  // With no target, every die that is not a success fails.
  counting.failure = strictCondition(
    target === undefined ? (sign === '>=' ? '<' : '>') : operator,
    target ?? value,
  );
  return failsASuccess(counting) ? 'overlaps the cs before it, which is not supported' : undefined;
}
