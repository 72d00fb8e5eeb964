// Exact odds are whole numbers that can be too large to send between threads, or to keep. So a server
// says beforehand what it will read of them, and gets just that, as plain data.
import type { Rows } from './rows';
import { isPercent, type Totals } from './totals';

export const QUESTIONS = ['atLeast', 'atMost', 'percentile'] as const;

export type Question = [name: (typeof QUESTIONS)[number], argument: number];

/** What is worked out only when it is asked for. */
export interface OddsExtras {
  withOutcomes: boolean;
  withFractions: boolean;
  /** The mean and the standard deviation. */
  withMoments: boolean;
  questions: Question[];
}

export interface OddsReport extends Pick<Totals, 'minimum' | 'maximum' | 'cutOff'> {
  outcomes: Rows | undefined;
  moments: ReturnType<Totals['moments']> | undefined;
  /** By `keyOfQuestion`. A bad percent has no answer. */
  answers: Map<string, number | null>;
}

export const keyOfQuestion = (question: Question) => question.join(' ');

export function reportOf(totals: Totals, extras: OddsExtras): OddsReport {
  const { minimum, maximum, cutOff } = totals;
  const answers = new Map<string, number | null>();
  for (const [name, argument] of extras.questions) {
    if (name === 'percentile' && !isPercent(argument)) continue;
    answers.set(keyOfQuestion([name, argument]), totals[name](argument));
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
