import { type Notation, rollParsed } from '../../../core/notation';
import { specOfNotation } from '../../../core/roll-spec';
import { sizeOfNotation } from '../roll-size';
import type { RollPlan, RollTarget } from './target';

export const planOfNotation = (notation: Notation): RollPlan => ({
  spec: specOfNotation(notation.canonical),
  size: sizeOfNotation(notation),
  draw: (random) => rollParsed(notation, random),
});

export function notationTarget(notation: Notation): RollTarget {
  const plan = planOfNotation(notation);
  return {
    kind: 'notation',
    description: ['notation', notation.canonical],
    nanoseconds: () => plan.size.nanoseconds,
    plan({ access, table }) {
      access.permitByRule('roll notation', table?.playersMayRollNotation ?? true);
      return [plan];
    },
  };
}
