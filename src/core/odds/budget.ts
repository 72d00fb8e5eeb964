// Work is estimated and not timed, so odds are refused on every machine alike. A computation never
// yields, so one account serves all of its parts.
//
// A refusal should not wait for the work, so every computation begins as a rehearsal. That does about
// a tenth of a second's work in full, which is all that most odds need. From then on it only counts
// what each step would cost, and goes on with some of the step's values, whose weights it makes up.
// If those exceed a limit, so would the whole. If not, the computation starts again in earnest.
import { limitExceeded } from '../errors';
import { LIMITS } from '../limits';

/** Thrown when work is within the limits, but would take longer than its caller allowed. */
export class AllowanceSpent extends Error {}

const MAX_NANOSECONDS = LIMITS.computeSeconds * 1e9;
const MAX_BYTES = 150e6;
const BYTES_PER_ENTRY = 64;
/** The part of each limit that a rehearsal may use. It counts low, so what it lets through needs a margin. */
const REHEARSED_PART = 2 / 3;

// In nanoseconds: a step too small to skip, the work that a rehearsal does in full, and about the most
// that it does.
const SMALL_STEP = 0.2e6;
const FULL_WORK = 80e6;
const MOST_WORK = 200e6;

const openAccount = (allowance: number, isRehearsal: boolean) => ({
  allowance,
  isRehearsal,
  spent: 0,
  /** Of that, what was only counted, and what later cases of a loop need not pay again. */
  skipped: 0,
  reusable: 0,
  hasSkipped: false,
});

let account = openAccount(Infinity, false);

export const tooLarge = (what: 'time' | 'memory') =>
  limitExceeded(
    `these exact odds need more ${what} than the limit ` +
      `(${what === 'time' ? `${LIMITS.computeSeconds} seconds` : `${MAX_BYTES / 1e6} MB a step`}): ` +
      'use simulation for an estimate',
  );

/** Runs a computation on an account of its own, perhaps twice. The allowance is in nanoseconds. */
export function withBudget<T>(compute: () => T, allowance = Infinity): T {
  account = openAccount(allowance, true);
  const result = compute();
  if (!account.hasSkipped) return result;
  account = openAccount(allowance, false);
  return compute();
}

/** Whether this is a rehearsal whose result will be thrown away. */
export const hasSkipped = () => account.hasSkipped;

export function bitsOf(value: bigint): number {
  const rough = Math.abs(Number(value));
  return rough < Infinity ? Math.log2(rough + 1) : value.toString(16).length * 4;
}

/** The nanoseconds for `steps` of arithmetic on a weight of `bits` and a factor of `factorBits`. */
export const costOf = (steps: number, bits = 0, factorBits = 0) =>
  steps * (40 + (bits / 64) * (2 + Math.min(factorBits / 64, 100)));

const exceeds = (amount: number, limit: number) =>
  amount > (account.isRehearsal ? limit * REHEARSED_PART : limit);

export function checkMemory(entries: number, bits = 0): void {
  if (exceeds(entries * (BYTES_PER_ENTRY + bits / 8), MAX_BYTES)) throw tooLarge('memory');
}

/** Stops at once before work that is too much, and that will be charged later, step by step. */
export function checkTime(nanoseconds: number): void {
  if (exceeds(account.spent + nanoseconds, MAX_NANOSECONDS)) throw tooLarge('time');
  checkAllowance(nanoseconds);
}

/** Enough for a simulation, which has limits of its own. */
export function checkAllowance(nanoseconds: number): void {
  if (account.spent + nanoseconds > account.allowance) throw new AllowanceSpent();
}

export function charge(nanoseconds: number): void {
  checkTime(nanoseconds);
  account.spent += nanoseconds;
}

/** Charges for work that a rehearsal leaves out. */
export function skip(nanoseconds: number): void {
  charge(nanoseconds);
  account.skipped += nanoseconds;
  account.hasSkipped = true;
}

const workDone = () => account.spent - account.skipped;

export function hasTimeFor(nanoseconds: number): boolean {
  checkAllowance(nanoseconds);
  return !account.isRehearsal || nanoseconds < SMALL_STEP || workDone() + nanoseconds < FULL_WORK;
}

/** Charges for a step, and says whether to take it. */
export function takesStep(nanoseconds: number): boolean {
  const isTaken = hasTimeFor(nanoseconds);
  (isTaken ? charge : skip)(nanoseconds);
  return isTaken;
}

/** Gives a rehearsal a `part` of the time that it has left, and a function that says when that is up. */
export function startTimer(part: number): () => boolean {
  const end = workDone() + Math.max(SMALL_STEP, (MOST_WORK - workDone()) * part);
  return () => account.isRehearsal && workDone() > end;
}

/** For work whose result is remembered, and so says nothing of what other cases will cost. */
export function asReusable<T>(compute: () => T): T {
  const others = account.spent - account.reusable;
  const result = compute();
  account.reusable = account.spent - others;
  return result;
}

/**
 * Visits each index below `count`. A rehearsal stops once the cases so far show what the rest would
 * cost. So the order is spread out, and begins with the last case, which is often the largest. That
 * one is left out of the average, since it may do work that the others share.
 */
export function forEachCase(count: number, visit: (index: number) => void): void {
  let stride = Math.ceil(count * 0.618);
  while (wholeGcd(stride, count) > 1) stride++;

  let [afterFirst, skipped] = [0, 0];
  for (let done = 0, index = count - 1; done < count; done++, index = (index + stride) % count) {
    const spent = account.spent - account.reusable;
    if (done === 1) afterFirst = spent;
    if (done > 2 && account.isRehearsal && workDone() > FULL_WORK) {
      const rest = ((spent - afterFirst) / (done - 1)) * (count - done);
      checkTime(rest);
      // Cases that are themselves mostly counted are cheap, and each makes the count better.
      const goesOn = account.skipped > skipped && workDone() < MOST_WORK;
      if (rest > SMALL_STEP && !goesOn) return skip(rest);
    }
    ({ skipped } = account);
    visit(index);
  }
}

export const wholeGcd = (a: number, b: number): number =>
  b === 0 ? Math.abs(a) : wholeGcd(b, a % b);
