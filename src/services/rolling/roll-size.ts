// How large a roll can come out. It is worked out before anything is drawn, and from nothing that
// is hidden, so that a refusal or a charge tells nothing and gives no second try.
import { limitExceeded } from '../../core/errors';
import { formatNumber, LIMITS } from '../../core/limits';
import { boundsOf, type Notation } from '../../core/notation';
import { isReadable } from '../../metering/roll-prices';
import { bytesOfText } from '../../metering/units';
import { oncePerList } from '../../models/lists';

/** The most that a roll can have. */
export interface RollSize {
  dice: number;
  breakdownBytes: number;
  /** Of the labels or face names of all its dice together. */
  nameBytes: number;
  /** Of those names as they are stored, where a repeated one is written once. */
  storedNameBytes: number;
  nanoseconds: number;
}

/** A face of seven digits, with the brackets of a held die and a comma. */
const BREAKDOWN_BYTES_PER_DIE = 11;
const STORED_BYTES_PER_DIE = 12;
export const NANOSECONDS_PER_DIE = 300;
/** A blind roll that took longer than this could be told from a short one by its player. */
const MAX_BLIND_NANOSECONDS = 1_000_000;

const bytesOfLongest = oncePerList((names: readonly string[]) =>
  names.reduce((most, name) => Math.max(most, bytesOfText(name)), 0),
);

export function sizeOfDice(dice: number, faceNames: readonly string[] | null): RollSize {
  const longest = faceNames ? bytesOfLongest(faceNames) : 0;
  return {
    dice,
    breakdownBytes: dice * BREAKDOWN_BYTES_PER_DIE,
    nameBytes: dice * longest,
    storedNameBytes: Math.min(dice, faceNames?.length ?? 0) * longest,
    nanoseconds: dice * NANOSECONDS_PER_DIE,
  };
}

export function sizeOfNotation(notation: Notation): RollSize {
  const { dice, breakdownBytes, labelBytes, nanoseconds } = boundsOf(notation);
  // A label is stored once for each term, as it is written in the breakdown.
  const storedNameBytes = Math.min(labelBytes, breakdownBytes);
  return { dice, breakdownBytes, nameBytes: labelBytes, storedNameBytes, nanoseconds };
}

export const storedBytesOf = (size: RollSize, note: string | null) =>
  size.dice * STORED_BYTES_PER_DIE + size.breakdownBytes + size.storedNameBytes + bytesOfText(note);

/** A roll that no answer could hold would block its log for every reader. */
export function assertReadable({ dice, breakdownBytes, nameBytes }: RollSize): void {
  if (isReadable(dice, breakdownBytes + nameBytes)) return;
  throw limitExceeded(
    `with its label or name on each of up to ${formatNumber(dice)} dice, this roll could be too ` +
      'large to read back: use fewer dice, or shorter labels and names',
  );
}

/** How long a roll takes shows which arm of a `case` it took, unless every arm is quick. */
export function assertSmallEnoughToBeBlind({ dice, nanoseconds }: RollSize): void {
  if (dice <= LIMITS.diceInBlindRoll && nanoseconds <= MAX_BLIND_NANOSECONDS) return;
  throw limitExceeded(
    `a player's blind roll may have at most ${LIMITS.diceInBlindRoll} dice and a few hundred ` +
      'terms, so that the time it takes tells nothing',
    { argument: 'notation' },
  );
}
