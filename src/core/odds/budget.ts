// Work is estimated before it is done, and not timed. A refusal then comes before the work, and on
// every machine alike. A computation never yields, so one account serves all of its parts.
import { limitExceeded } from '../errors';
import { LIMITS } from '../limits';

/** Thrown when work is within the limits, but would take longer than its caller allowed. */
export class AllowanceSpent extends Error {}

/** Half of the limit, since an estimate may be low. */
const MAX_NANOSECONDS = LIMITS.computeSeconds * 0.5e9;
const MAX_BYTES = 100e6;
const BYTES_PER_ENTRY = 64;

let account = { spent: 0, allowance: Infinity };

export const tooLarge = (what: 'time' | 'memory') =>
  limitExceeded(
    `these exact odds need more ${what} than the limit ` +
      `(${what === 'time' ? `${LIMITS.computeSeconds} seconds` : `${MAX_BYTES / 1e6} MB a step`}): ` +
      'use simulation for an estimate',
  );

/** Runs a computation on an account of its own. The allowance is in nanoseconds. */
export function withBudget<T>(compute: () => T, allowance = Infinity): T {
  account = { spent: 0, allowance };
  return compute();
}

export function bitsOf(value: bigint): number {
  const rough = Math.abs(Number(value));
  return rough < Infinity ? Math.log2(rough + 1) : value.toString(16).length * 4;
}

/** The nanoseconds for `steps` of arithmetic on a weight of `bits` and a factor of `factorBits`. */
export const costOf = (steps: number, bits = 0, factorBits = 0) =>
  steps * (40 + (bits / 64) * (2 + Math.min(factorBits / 64, 100)));

/** Stops a computation that will take at least this long in all. */
export function checkTotalCost(nanoseconds: number): void {
  if (nanoseconds > MAX_NANOSECONDS) throw tooLarge('time');
  if (nanoseconds > account.allowance) throw new AllowanceSpent();
}

/** Stops at once before work that is too much, and that will be charged later, step by step. */
export const foresee = (nanoseconds: number) => checkTotalCost(account.spent + nanoseconds);

export function charge(nanoseconds: number): void {
  foresee(nanoseconds);
  account.spent += nanoseconds;
}

/** For a simulation, which has limits of its own. */
export function chargeAllowance(nanoseconds: number): void {
  if ((account.spent += nanoseconds) > account.allowance) throw new AllowanceSpent();
}

export function checkMemory(entries: number, bits = 0): void {
  if (entries * (BYTES_PER_ENTRY + bits / 8) > MAX_BYTES) throw tooLarge('memory');
}

/**
 * Works out cases from the last to the first, and refuses the rest as soon as a few show them to be
 * hopeless. The one worked out first is not counted, since it may do work that the others share.
 */
export function* foreseeing<T>(count: number, caseOf: (index: number) => T): Generator<T> {
  let afterFirst = 0;
  for (let done = 0; done < count; done++) {
    if (done === 1) afterFirst = account.spent;
    // The last cases are often the largest, so the others are taken to be a third as dear.
    if (done > 2) foresee((((account.spent - afterFirst) / (done - 1)) * (count - done)) / 3);
    yield caseOf(count - 1 - done);
  }
}
