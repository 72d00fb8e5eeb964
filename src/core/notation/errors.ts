import { DiceError, limitExceeded } from '../errors';
import { formatNumber, LIMITS, MAX_INT } from '../limits';
import { type Rational, toInteger } from './rational';

const placeOf = (column?: number) => ({ argument: 'notation', ...(column && { column }) });

/** One thing that an unclear text may mean: the text with what lies between two offsets replaced. */
export interface Suggestion {
  start: number;
  end: number;
  replacement: string;
  /** Completes "write TEXT to…". */
  meaning: string;
  /** What the hint must show, which the canonical text of the roll alone would leave out. */
  shows?: 'comment' | 'attributes';
}

/** Those that do not apply may be given as `false` or `undefined`. */
export type Suggestions = (Suggestion | false | undefined)[];

export class NotationError extends DiceError {
  constructor(
    problem: string,
    column?: number,
    readonly suggestions: Suggestions = [],
    /** Whether the text may have been written for another tool. */
    readonly mayBeDialect = false,
  ) {
    super('BAD_USER_INPUT', problem, placeOf(column));
  }
}

export const pastLimit = (message: string, column?: number) =>
  limitExceeded(message, placeOf(column));

/** What `read` gives, or undefined where it refuses its input. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DiceError) return undefined;
    throw error;
  }
}

export const tooManyDice = (column?: number) =>
  pastLimit(
    `a roll may draw at most ${formatNumber(LIMITS.diceInRoll)} dice, rerolls and explosions included, and this one could draw more`,
    column,
  );

export const tooManySides = (column?: number) =>
  pastLimit(`a die may have at most ${formatNumber(LIMITS.sides)} sides`, column);

export const tooDeep = (column?: number) =>
  pastLimit(`notation may be nested at most ${LIMITS.notationDepth} deep`, column);

export const tooLargeForInt = (what: string) =>
  pastLimit(`every possible ${what} must be within ±${formatNumber(MAX_INT)}`);

export const fitsInt = (value: number) => value <= MAX_INT && value >= -MAX_INT - 1;

/** Rounds a total down, and refuses one that an Int cannot hold. */
export function checkedTotal(value: Rational): number {
  const total = toInteger(value);
  if (!fitsInt(total)) throw tooLargeForInt('total');
  return total;
}

/** A listed face, or the number of a modifier. */
export function checkedInteger(value: number, column: number): number {
  // Adding 0 turns -0 into 0.
  if (Math.abs(value) <= MAX_INT) return value + 0;
  throw pastLimit(`a face or a modifier's number must be within ±${formatNumber(MAX_INT)}`, column);
}

export function checkedRepeats(times: number): number {
  if (times < 1) throw new NotationError('the number of repeats must be at least 1', 1);
  if (times <= LIMITS.repeats) return times;
  throw pastLimit(`a roll may be repeated at most ${formatNumber(LIMITS.repeats)} times`, 1);
}

export const tooLong = (when = '', column?: number) =>
  pastLimit(
    `notation may have at most ${formatNumber(LIMITS.notationLength)} characters${when}`,
    column,
  );

export const poolTooLarge = (column?: number) =>
  pastLimit(`a pool may hold at most ${formatNumber(LIMITS.diceInRoll)} values`, column);
