import { fewestDiceOf, readNotation } from '../../core/notation';
import { keyOfAddress } from '../loaders';
import type { RollRequest } from './roll-request';
import type { RollState } from './roll-state';

/** What it took to make a roll, as the pacer counts. Its breakdown has every die and every term. */
export const costOfRoll = ({ notation, breakdown }: { notation: string; breakdown: string }) =>
  notation.length * 4 + breakdown.length;

const MAX_LIGHT_COST = 1_000;

/** A guess, from before it is rolled, that a request will take far longer than most. */
export function isHeavy({ target, seat }: RollRequest, state: RollState): boolean {
  switch (target.kind) {
    case 'die':
      return Boolean(state.dice.get(target.id)?.unreadBytes);
    case 'dice':
      return target.ids.some((id) => state.dice.get(id)?.unreadBytes);
    case 'roller':
      return Boolean(state.rollers.get(target.id)?.unreadBytes);
    case 'reroll': {
      const roll = seat && state.rerollTargets.get(keyOfAddress([seat.tableId, target.sequence]));
      return roll ? costOfRoll(roll.content) > MAX_LIGHT_COST : false;
    }
    case 'notation': {
      const { notation } = target;
      if (notation.length * 4 > MAX_LIGHT_COST) return true;
      const { expression } = readNotation(notation);
      const repeats = expression.kind === 'repeat' ? expression.times : 1;
      return notation.length * repeats + fewestDiceOf(expression) * 3 > MAX_LIGHT_COST;
    }
  }
}
