import { limitExceeded } from '../errors';
import { formatNumber, LIMITS } from '../limits';
import { evaluatorOf, fewestDiceOf, nodesOf, readNotation, type Run } from '../notation';
import { seededRandom } from '../random/sources';
import { weightedPicker } from '../random/weighted';
import type { RollSpec } from '../roll-spec';
import { CostBudget } from './cost-budget';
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

const NANOSECONDS_PER_DIE = 40;

const tooManyDice = () =>
  limitExceeded(
    `the simulations of one request may draw at most ${formatNumber(LIMITS.simulatedDice)} dice`,
    { argument: 'trials' },
  );

function trialOf({ notation, probabilities }: RollSpec) {
  if (probabilities) {
    const pick = weightedPicker(probabilities);
    const roll = (run: Run) => {
      run.diceDrawn = 1;
      return pick(run.random) + 1;
    };
    return { roll, fewestDice: 1, nanoseconds: 100 };
  }

  const { expression } = readNotation(notation);
  const nodes = nodesOf(expression);
  const usesFractions = nodes.some((node) =>
    node.kind === 'number'
      ? typeof node.value !== 'number'
      : node.kind === 'binary' && node.operator === '/',
  );
  return {
    roll: evaluatorOf(expression),
    fewestDice: fewestDiceOf(expression),
    nanoseconds:
      (expression.kind === 'repeat' ? expression.times : 1) *
      nodes.length *
      (usesFractions ? 30 * notation.length : 20),
  };
}

export function simulate(request: SimulationRequest, budget = new CostBudget()) {
  const { spec, trials, seed, diceAllowed } = request;
  const { roll, fewestDice, nanoseconds } = trialOf(spec);
  if (trials * fewestDice > diceAllowed) throw tooManyDice();
  budget.spend(trials * (nanoseconds + fewestDice * NANOSECONDS_PER_DIE));

  const run: Run = { random: seededRandom(seed), diceDrawn: 0 };
  const tallies = new Tallies();
  let diceDrawn = 0;

  for (let trial = 0; trial < trials; trial++) {
    const total = roll(run) | 0;
    if ((diceDrawn += run.diceDrawn) > diceAllowed) throw tooManyDice();
    if (run.diceDrawn > fewestDice)
      budget.spend((run.diceDrawn - fewestDice) * NANOSECONDS_PER_DIE);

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
