import { drawFromBag } from '../bag';
import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import { boundsOf, evaluatorOf, fewestDiceOf, nodesOf, readNotation, type Run } from '../notation';
import type { RandomSource } from '../random/sampler';
import { seededRandom } from '../random/sources';
import { weightedPicker } from '../random/weighted';
import type { RollSpec } from '../roll-spec';
import { chargeAllowance } from './budget';
import { Tallies, type Tally } from './tallies';

export interface SimulationRequest {
  spec: RollSpec;
  trials: number;
  seed: string;
  /** What the request's earlier simulations have left of the limit on dice. */
  diceAllowed: number;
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

/** A trial keeps no record, and so is about this many times as fast as a roll, but for fractions. */
const TRIAL_SPEED_UP = 10;

const tooManyDice = () =>
  limitExceeded(
    `the simulations of one request may draw at most ${formatNumber(LIMITS.simulatedDice)} dice`,
    { argument: 'trials' },
  );

/** A trial that always draws the same number of dice or items. */
function fixedTrial(count: number, nanoseconds: number, total: (random: RandomSource) => number) {
  const roll = (run: Run) => {
    run.diceDrawn = count;
    return total(run.random);
  };
  return { roll, fewestDice: count, nanoseconds };
}

function trialOf({ notation, probabilities, bag }: RollSpec) {
  if (bag) {
    return fixedTrial(
      bag.count,
      bag.count * (500 + bag.items.length),
      (random) => drawFromBag(bag, random).result.total,
    );
  }
  if (probabilities) {
    const pick = weightedPicker(probabilities);
    return fixedTrial(1, 100, (random) => pick(random) + 1);
  }

  const parsed = readNotation(notation);
  const usesFractions = nodesOf(parsed.expression).some((node) =>
    node.kind === 'number'
      ? typeof node.value !== 'number'
      : node.kind === 'binary' && node.operator === '/',
  );
  return {
    roll: evaluatorOf(parsed.expression),
    fewestDice: fewestDiceOf(parsed.expression),
    nanoseconds: boundsOf(parsed).nanoseconds / (usesFractions ? 1 : TRIAL_SPEED_UP),
  };
}

export function runTrials(request: SimulationRequest) {
  const { spec, trials, seed, diceAllowed } = request;
  const { roll, fewestDice, nanoseconds } = trialOf(spec);
  if (trials * fewestDice > diceAllowed) throw tooManyDice();
  chargeAllowance(trials * nanoseconds);

  const run: Run = { random: seededRandom(seed), diceDrawn: 0 };
  const tallies = new Tallies();
  let diceDrawn = 0;

  for (let trial = 0; trial < trials; trial++) {
    const total = roll(run) | 0;
    if ((diceDrawn += run.diceDrawn) > diceAllowed) throw tooManyDice();
    tallies.add(total);
  }

  const sorted = tallies.ascending();
  const average = (of: (total: number) => number) =>
    sorted.reduce((sum, { total, count }) => sum + of(total) * count, 0) / trials;
  const mean = average((total) => total);
  const standardDeviation = Math.sqrt(average((total) => (total - mean) * (total - mean)));
  const result: Simulation = { trials, seed, mean, standardDeviation, tallies: sorted };
  return { result, diceDrawn };
}
