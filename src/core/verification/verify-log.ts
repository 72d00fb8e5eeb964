import { badInput } from '../errors';
import { readExpectedHashes } from './expected-hashes';
import { LogChecker } from './log-checker';
import { readLog } from './log-format';
import type { Verification } from './verification';

export interface VerifyOptions {
  /**
   * Hashes that you saw during play, each as `logHash=HASH`, `commitment=HASH`,
   * `hiddenCommitment=HASH` or just `HASH`. The log must have each `logHash`. Once a commitment is
   * given, rolls under any other are unproved.
   */
  expect?: string | readonly string[];
}

/** Checks a table's exported log, given as parsed JSON. Throws when it is not such a log at all. */
export function verifyLog(json: unknown, options: VerifyOptions = {}): Verification {
  // A hash passed in any other way would be ignored, and the log would seem to have it.
  const given: unknown = options ?? {};
  if (typeof given !== 'object' || Object.keys(given!).some((key) => key !== 'expect')) {
    throw badInput('the only option of verifyLog is { expect: hashes }', { argument: 'options' });
  }
  const expectedHashes = readExpectedHashes(options?.expect);
  const { head, rolls } = readLog(json);

  let checker = new LogChecker(head, expectedHashes);
  for (const roll of rolls) checker.add(roll);
  const second = checker.checkerForSecondPass();
  if (second) {
    checker = second;
    for (const roll of rolls) checker.add(roll);
  }
  return checker.finish();
}
