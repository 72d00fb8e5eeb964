import { formatNumber, MAX_INT } from '../limits';
import { readNotation } from '../notation';
import { derivedRandom } from '../random/derivation';
import { type HeldDie, rollSpec } from '../roll-spec';
import type { VisibleRoll } from './log-format';

/** What follows from the secret. A face's name does not: only a seal has it. */
const DIE_FIELDS = [
  'term',
  'sides',
  'face',
  'value',
  'isKept',
  'isRerolled',
  'isExploded',
  'isHeld',
  'isSuccess',
  'isFailure',
] as const;

/** Says why no die, roller or notation could have been rolled as this roll claims, if none could. */
function problemWithRequest({ sourceId, content }: VisibleRoll): string | undefined {
  const { notation, probabilities, dice } = content;
  if (readNotation(notation).canonical !== notation) return 'its notation is not in canonical form';
  if (sourceId !== null && notation !== `${dice.length}d${dice[0]?.sides}`) {
    return 'it is a roll of a die or roller, but its notation does not describe its dice';
  }
  if (!probabilities) return undefined;
  if (sourceId === null || notation !== `1d${probabilities.length}`) {
    return 'it has weights, but is not a roll of a die with a side for each';
  }
  if (probabilities.some((weight) => weight < 0 || weight > MAX_INT)) {
    return `one of its weights is negative, or above ${formatNumber(MAX_INT)}`;
  }
  return probabilities.some((weight) => weight > 0) ? undefined : 'all of its weights are 0';
}

/**
 * Makes the roll again from its secret. Says how the logged one differs, if it does, and throws a
 * DiceError if it cannot be rolled.
 */
export function differenceFromRecomputed(
  roll: VisibleRoll,
  held: readonly HeldDie[],
  secret: string,
): string | undefined {
  const problem = problemWithRequest(roll);
  if (problem) return problem;

  const { notation, probabilities, note, nonceKind, nonce, rerollOf, dice } = roll.content;
  const random = derivedRandom(secret, {
    commitment: roll.commitment,
    seatId: roll.seatId,
    nonceKind,
    nonce,
    sourceId: rerollOf === null ? roll.sourceId : `reroll:${rerollOf}`,
    notation,
    probabilities,
    held,
    note,
  });
  const result = rollSpec({ notation, probabilities, faceNames: null, held }, random);

  if (dice.length !== result.dice.length) {
    return `it has ${dice.length} dice, but its secret gives ${result.dice.length}`;
  }
  for (const [index, expected] of result.dice.entries()) {
    const logged = dice[index]!;
    const field = DIE_FIELDS.find((name) => logged[name] !== expected[name]);
    if (field) {
      return `die ${index + 1} has ${field} ${logged[field]}, but its secret gives ${expected[field]}`;
    }
  }
  const { total, breakdown } = roll.content;
  if (total !== result.total) return `its total is ${total}, but its dice give ${result.total}`;
  return breakdown === result.breakdown ? undefined : 'its breakdown does not match its dice';
}
