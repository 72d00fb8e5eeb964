import { OPERATORS, UNARY_FUNCTIONS } from '../../notation/rational';
import { combine, type Distribution, mapValues } from './distribution';

export type Rounding = Exclude<keyof typeof UNARY_FUNCTIONS, 'abs'>;

export function round(exact: Distribution, rounding: Rounding): Distribution {
  const isWhole = exact.values.every((value) => typeof value === 'number');
  return isWhole ? exact : mapValues(exact, UNARY_FUNCTIONS[rounding]);
}

/** Below this, a quotient of doubles is on the same side of every half as the exact one. */
const MAX_EXACT_DIVIDEND = 2 ** 50;

export function roundedQuotient(
  dividends: Distribution,
  divisors: Distribution,
  rounding: Rounding,
) {
  const roundExact = UNARY_FUNCTIONS[rounding];
  // Adding 0 turns -0 into 0.
  return combine(dividends, divisors, (a, b) =>
    typeof a === 'number' && typeof b === 'number' && Math.abs(a) < MAX_EXACT_DIVIDEND
      ? Math[rounding](a / b) + 0
      : roundExact(OPERATORS['/'](a, b)),
  );
}
