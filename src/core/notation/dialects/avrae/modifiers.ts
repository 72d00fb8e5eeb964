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
    const byRank = `: write ${operator === 'k' ? 'kh' : 'pl'}${amount} to go by rank`;
    return `goes by face in AVRAE, which is not supported${selector ? '' : byRank}`;
  }
  if (operator === previous) {
    return `joins the ${operator} before it in AVRAE, which is not supported`;
  }
  return applyModifier(pool, operator + selector, amount);
}

/** A reroll, an explosion or a clamp. */
export function changeDice(dice: Dice, operator: string, selector: string, value: number): Problem {
  if (operator === 'ra' || selector === 'h' || selector === 'l') return 'is not supported';

  if (operator === 'mi' || operator === 'ma') {
    return selector
      ? `takes a plain number: write ${operator}${value}`
      : applyModifier(dice, operator, value);
  }

  // Avrae follows the order written, and does not reroll the dice that an explosion adds.
  const { model, selections } = dice;
  if (
    selections.length > 0 ||
    clamps(model) ||
    model.explosion ||
    (model.reroll && operator === 'e')
  )
    return 'is not supported here: rerolls, or else one explosion, come before other modifiers';
  return applyModifier(dice, operator === 'e' ? '!' : operator, strictCondition(selector, value));
}
