import type { RollSpec } from '../roll-spec';
import { odds } from './odds';

export type OddsTable = ReturnType<typeof computeOdds>;

export function computeOdds({ spec, withFractions }: { spec: RollSpec; withFractions: boolean }) {
  const result = odds(spec, { fractions: withFractions });
  const totals = result.outcomes.map(({ total }) => total);
  return {
    ...result,
    totals,
    probabilities: result.outcomes.map(({ probability }) => probability),
    atLeast: totals.map((total) => result.atLeast(total)),
    atMost: totals.map((total) => result.atMost(total)),
  };
}
