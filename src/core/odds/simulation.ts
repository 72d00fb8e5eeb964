import { badInput, limitExceeded } from '../errors';
import { formatNumber, isLongerThan, LIMITS } from '../limits';
import type { NotationOptions } from '../notation';
import { secureRandom } from '../random/sources';
import { withBudget } from './budget';
import { checkedOptions, type Rollable, specOfSubject } from './subject';
import { runTrials, type Simulation, type Tally } from './trials';

export type { Simulation, Tally };

export interface SimulationOptions extends NotationOptions {
  /** How many times to roll, up to 10,000,000. */
  trials: number;
  /** Any text. A number stands for its text. Without a seed, one is chosen. */
  seed?: string | number | null;
}

/** Sixteen random hex digits. */
export const newSeed = () =>
  Array.from({ length: 16 }, () => secureRandom.below(16).toString(16)).join('');

/** Rolls notation, a Die or a DiceRoller many times, or draws from a Bag, and leaves it as it was. */
export function simulation(subject: string | Rollable, options: SimulationOptions): Simulation {
  const { trials, seed } = checkedOptions(options, '{ trials: 1000 }');
  const request = {
    trials: checkedTrials(trials),
    seed: checkedSeed(seed ?? newSeed()),
    spec: specOfSubject(subject, options),
    diceAllowed: LIMITS.simulatedDice,
  };
  return withBudget(() => runTrials(request)).result;
}

function checkedTrials(trials = NaN): number {
  const details = { argument: 'trials' };
  if (!Number.isInteger(trials) || trials < 1) {
    throw badInput('trials must be an integer of at least 1', details);
  }
  if (trials > LIMITS.trials) {
    const most = formatNumber(LIMITS.trials);
    throw limitExceeded(`a simulation may have at most ${most} trials`, details);
  }
  return trials;
}

function checkedSeed(seed: string | number): string {
  const details = { argument: 'seed' };
  if (!['string', 'number', 'bigint'].includes(typeof seed)) {
    throw badInput('a seed must be text or a number', details);
  }
  const text = String(seed);
  if (isLongerThan(text, LIMITS.noteLength)) {
    const most = formatNumber(LIMITS.noteLength);
    throw limitExceeded(`a seed may have at most ${most} characters`, details);
  }
  if (/[\0\p{Cs}]/u.test(text)) {
    throw badInput('a seed must not contain U+0000 or half of a surrogate pair', details);
  }
  return text;
}
