// Makes a logged roll again, from its secret or else from its own faces, and compares the two.
import { type BagDraw, notationOfDraw, resultOfDraw } from '../bag';
import { badInput, DiceError } from '../errors';
import { formatNumber, MAX_INT } from '../limits';
import { allHeld, readNotation, rollParsed, type RollResult } from '../notation';
import { derivedRandom, versionOf } from '../random/derivation';
import { type HeldDie, resultOfFaces, type RollSpec, rollSpec } from '../roll-spec';
import type { LoggedDie, SealedContent, Visibility } from './chain';
import { DIE_FIELDS, type VisibleRoll } from './log-format';
import { attempt } from './shape';

/** What a roll takes from the rolls before it. */
export interface Background {
  /** The dice that it holds. Absent when its secret cannot give it, for want of an earlier roll. */
  held?: readonly HeldDie[];
  /** For a draw: the bag as it was, with any items that withheld draws took still in it. */
  bag?: BagDraw;
  /** True when the bag was covered, so that the draw must come from the secret of hidden rolls. */
  wasCovered?: boolean;
  /** For a reroll: the dice of the old roll that were drawn again, and how that roll was made. */
  reroll?: { dieNumbers: number[]; oldVisibility: Visibility };
  /** True when a roller holds dice from a withheld roll, so that they cannot be compared yet. */
  awaitsHiddenRoll?: boolean;
  problem?: string;
}

/** The dice that a roll says that it holds, numbered by their places in that roll itself. */
export const heldAsLogged = (roll: SealedContent): HeldDie[] =>
  allHeld(roll).filter((_, index) => roll.dice[index]!.isHeld);

/** The names of a die's faces are not in the log, but those of a bag's items are. */
const ITEM_FIELDS = [...DIE_FIELDS, 'faceName'] as const;

/** Says why no server could have been asked for this roll, if none could. */
export function problemWithRequest(roll: VisibleRoll): string | undefined {
  const { sequence, sourceId, draw, visibility, content } = roll;
  const { notation, probabilities, dice, rerollOf } = content;
  if (content.version !== versionOf(roll)) return 'its proof has the wrong version';
  if (content.nonceKind === 'SEQUENCE' && content.nonce !== String(sequence)) {
    return 'its nonce is not its sequence number';
  }
  if ((content.salt === null) !== (visibility === 'OPEN')) {
    return 'it must have a salt if it was made hidden, and only then';
  }
  if (rerollOf !== null && sourceId !== null) {
    return 'it is a reroll, but also names a die or roller';
  }
  if (draw) {
    if (probabilities) return 'it is a draw, but has weights';
    return notation === notationOfDraw(draw.count) ? undefined : 'its notation is not its draw';
  }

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

export const cannotBeRolled = ({ message }: DiceError) => `it cannot be rolled: ${message}`;

/**
 * Says what is wrong with a roll's request, or how the roll differs from the one that its secret
 * gives. Without the secret its faces are taken as logged, and all else must follow from them.
 */
export function problemWithContent(roll: VisibleRoll, background: Background, secret?: string) {
  const problem = attempt(() => problemWithRequest(roll) ?? differenceOf(roll, background, secret));
  return problem instanceof DiceError ? cannotBeRolled(problem) : problem;
}

function differenceOf(roll: VisibleRoll, background: Background, secret?: string) {
  const { held = heldAsLogged(roll.content), bag } = background;
  const { notation, probabilities, dice, total, breakdown } = roll.content;
  const spec = bag ? { notation, held, bag } : { notation, held, probabilities, faceNames: null };
  const result = secret ? rollSpec(spec, randomOf(roll, held, secret)) : replay(spec, dice);
  const gives = secret ? 'its secret gives' : 'its request and faces give';

  if (dice.length !== result.dice.length) {
    return `it has ${dice.length} dice, but ${gives} ${result.dice.length}`;
  }
  for (const [index, expected] of result.dice.entries()) {
    const logged = dice[index]!;
    const field = (bag ? ITEM_FIELDS : DIE_FIELDS).find((name) => logged[name] !== expected[name]);
    if (field) {
      return `die ${index + 1} has ${field} ${logged[field]}, but ${gives} ${expected[field]}`;
    }
  }
  if (total !== result.total) return `its total is ${total}, but its dice give ${result.total}`;
  return breakdown === result.breakdown ? undefined : 'its breakdown does not match its dice';
}

function randomOf(roll: VisibleRoll, held: readonly HeldDie[], secret: string) {
  const { commitment, seatId, rolledById, draw, content } = roll;
  const sourceId = content.rerollOf === null ? roll.sourceId : `reroll:${content.rerollOf}`;
  const inputs = { commitment, seatId, rolledById, draw, sourceId, held };
  return derivedRandom(secret, Object.assign(inputs, content));
}

function replay(spec: RollSpec, dice: readonly LoggedDie[]): RollResult {
  const { bag, probabilities } = spec;
  const faces = dice.filter(({ isHeld }) => !isHeld).map(({ face }) => face);
  if (bag) return resultOfDraw(bag.items, faces);
  if (probabilities) {
    if (!probabilities[faces[0]! - 1]) throw badInput(`its face ${faces[0]} has no weight`);
    return resultOfFaces(spec, probabilities.length, faces);
  }

  return rollParsed(readNotation(spec.notation), faces, spec.held);
}
