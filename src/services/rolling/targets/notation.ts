import { fewestDiceOf, type Notation, rollParsed } from '../../../core/notation';
import { specOfNotation } from '../../../core/roll-spec';
import { MAX_LIGHT_COST } from '../roll-cost';
import type { RollTarget } from './target';

export function notationTarget(notation: Notation): RollTarget {
  const { canonical, expression } = notation;
  return {
    kind: 'notation',
    description: ['notation', canonical],
    isHeavy() {
      const repeats = expression.kind === 'repeat' ? expression.times : 1;
      const cost = canonical.length * Math.max(repeats, 4) + fewestDiceOf(expression) * 3;
      return cost > MAX_LIGHT_COST;
    },
    plan({ access }) {
      access.permit('roll notation');
      return [{ spec: specOfNotation(canonical), draw: (random) => rollParsed(notation, random) }];
    },
  };
}
