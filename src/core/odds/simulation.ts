import { drawFromBag } from '../bag';
import { badInput, limitExceeded } from '../errors';
import { formatNumber, isLongerThan, LIMITS } from '../limits';
import {
  evaluatorOf,
  fewestDiceOf,
  type NotationOptions,
  readNotation,
  type Trial,
} from '../notation';
import type { RandomSource } from '../random/sampler';
import { secureRandom, seededRandom } from '../random/sources';
import { weightedPicker } from '../random/weighted';
import type { RollSpec } from '../roll-spec';
import { checkedOptions, type Rollable, specOfSubject } from './subject';

export interface SimulationOptions extends NotationOptions {
  /** How many times to roll, up to 10,000,000. */
  trials: number;
  /** Any text. A number stands for its text. Without a seed, one is chosen. */
  seed?: string | number | null;
}

export interface SimulationRequest {
  spec: RollSpec;
  trials: number;
  seed: string;
  /** What the request's earlier simulations have left of the limit on dice. */
  diceAllowed: number;
}

/** One total, and the number of trials that gave it. */
export interface Tally {
  total: number;
  count: number;
}

/** Many seeded rolls, tallied. */
export interface Simulation {
  trials: number;
  /** The seed given, or the one chosen: pass it again to repeat the run. */
  seed: string;
  mean: number;
  standardDeviation: number;
  /** Each total that came up, ascending. */
  tallies: Tally[];
}

/** Most totals are nearer to 0 than this, where an array counts them several times faster than a Map. */
const NEAR = 1024;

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
  return runTrials(request).result;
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

const tooManyDice = () =>
  limitExceeded(
    `the simulations of one request may draw at most ${formatNumber(LIMITS.simulatedDice)} dice`,
    { argument: 'trials' },
  );

/** A trial that always draws the same number of dice or items. */
function fixedTrial(count: number, total: (random: RandomSource) => number) {
  const roll = (trial: Trial) => {
    trial.diceDrawn = count;
    return total(trial.random);
  };
  return { roll, fewestDice: count };
}

function trialOf({ notation, probabilities, bag }: RollSpec) {
  if (bag) return fixedTrial(bag.count, (random) => drawFromBag(bag, random).result.total);
  if (probabilities) {
    const pick = weightedPicker(probabilities);
    return fixedTrial(1, (random) => pick(random) + 1);
  }
  const { expression } = readNotation(notation);
  return { roll: evaluatorOf(expression), fewestDice: fewestDiceOf(expression) };
}

/** `beforeRolling` is called once the request is known to be within the limits. */
export function runTrials(request: SimulationRequest, beforeRolling?: () => void) {
  const { spec, trials, seed, diceAllowed } = request;
  const { roll, fewestDice } = trialOf(spec);
  if (trials * fewestDice > diceAllowed) throw tooManyDice();
  beforeRolling?.();

  const trial: Trial = { random: seededRandom(seed), diceDrawn: 0 };
  const [near, far] = [new Int32Array(2 * NEAR), new Map<number, number>()];
  let diceDrawn = 0;
  for (let done = 0; done < trials && far.size <= LIMITS.totals; done++) {
    const total = roll(trial) | 0;
    if ((diceDrawn += trial.diceDrawn) > diceAllowed) throw tooManyDice();
    if (total >= -NEAR && total < NEAR) near[total + NEAR]!++;
    else far.set(total, (far.get(total) ?? 0) + 1);
  }

  const tallies = [...far].map(([total, count]) => ({ total, count }));
  near.forEach((count, at) => count > 0 && tallies.push({ total: at - NEAR, count }));
  if (tallies.length > LIMITS.totals) {
    const most = formatNumber(LIMITS.totals);
    throw limitExceeded(`a simulation may have at most ${most} different totals`);
  }
  tallies.sort((a, b) => a.total - b.total);
  const average = (of: (total: number) => number) =>
    tallies.reduce((sum, { total, count }) => sum + of(total) * count, 0) / trials;
  const mean = average((total) => total);
  const standardDeviation = Math.sqrt(average((total) => (total - mean) * (total - mean)));
  const result: Simulation = { trials, seed, mean, standardDeviation, tallies };
  return { result, diceDrawn };
}
