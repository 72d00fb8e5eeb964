// Exact odds are whole numbers that can be too large to send between threads, or to keep. So a server
// says beforehand what it will read of them, and gets just that, as plain data.
import type { Rows } from './rows';
import { isPercent, type Totals } from './totals';

export const LOOKUPS = ['atLeast', 'atMost', 'percentile'] as const;

/** One figure to look up in the totals, such as `atLeast(15)`. */
export type Lookup = [name: (typeof LOOKUPS)[number], argument: number];

/** What is worked out only when it is asked for. */
export interface OddsExtras {
  withOutcomes: boolean;
  withFractions: boolean;
  /** The mean and the standard deviation. */
  withMoments: boolean;
  lookups: Lookup[];
}

export interface OddsReport extends Pick<Totals, 'minimum' | 'maximum' | 'cutOff'> {
  outcomes: Rows | undefined;
  moments: ReturnType<Totals['moments']> | undefined;
  /** By `keyOfLookup`. A bad percent has no answer. */
  answers: Map<string, number | null>;
}

export const keyOfLookup = (lookup: Lookup) => lookup.join(' ');

export function reportOf(totals: Totals, extras: OddsExtras): OddsReport {
  const { minimum, maximum, cutOff } = totals;
  const answers = new Map<string, number | null>();
  for (const [name, argument] of extras.lookups) {
    if (name === 'percentile' && !isPercent(argument)) continue;
    answers.set(keyOfLookup([name, argument]), totals[name](argument));
  }
  return {
    minimum,
    maximum,
    cutOff,
    outcomes: extras.withOutcomes ? totals.rows(extras.withFractions) : undefined,
    moments: extras.withMoments ? totals.moments() : undefined,
    answers,
  };
}
