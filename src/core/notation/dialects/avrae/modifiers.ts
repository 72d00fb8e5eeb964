// Each function here applies one of Avrae's modifiers, or says why the total would then differ.
import { clamps } from '../../die-model';
import { applyModifier, type Problem } from '../../syntax/modifiers';
import type { Dice, Group } from '../../syntax/tree';
import { strictCondition } from '../nodes';

export function keepOrDrop(
  pool: Dice | Group,
  operator: string,
  selector: string,
  amount: number,
  previous: string,
): Problem {
  if (selector !== 'h' && selector !== 'l') {
    const byRank =
      operator === 'k' ? `kh${amount} to keep the highest` : `pl${amount} to drop the lowest`;
    return `goes by face in AVRAE, which is not supported${selector ? '' : `: write ${byRank}`}`;
  }
  if (operator === previous) {
    return `joins the ${operator} before it in AVRAE, instead of following it, which is not supported`;
  }
  return applyModifier(pool, operator + selector, amount);
}

/** A reroll, an explosion or a clamp. */
export function changeDice(dice: Dice, operator: string, selector: string, value: number): Problem {
  if (operator === 'ra') return '(reroll and add) is not supported';
  if (selector === 'h' || selector === 'l') return 'chooses dice by rank, which is not supported';

  if (operator === 'mi' || operator === 'ma') {
    return selector
      ? `takes a plain number: write ${operator}${value}`
      : applyModifier(dice, operator, value);
  }

  if (dice.selections.length > 0 || clamps(dice.model)) {
    return 'after a keep, drop or clamp is not supported: rerolls and explosions come first';
  }
  if (dice.model.explosion && operator === 'e') {
    return 'is a second explosion, which is not supported: give a range, such as e>4';
  }
  if (dice.model.explosion || (dice.model.reroll && operator === 'e')) {
    return 'is not supported here: in AVRAE a reroll does not apply alike to dice that explosions add';
  }
  return applyModifier(dice, operator === 'e' ? '!' : operator, strictCondition(selector, value));
}
