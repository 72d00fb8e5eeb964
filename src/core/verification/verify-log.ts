import { badInput } from '../errors';
import { readEvidence } from './evidence';
import { LogChecker } from './log-checker';
import { readLog } from './log-format';
import type { Verification } from './verification';

export interface VerifyOptions {
  /** What a seat saw and sent before the log was exported: a `Journal`, or its parsed JSON. */
  journal?: unknown;
  /**
   * Hashes that you saw during play, each as `logHash=HASH`, `commitment=HASH`,
   * `hiddenCommitment=HASH` or just `HASH`. The log must have each `logHash`. Once a commitment is
   * given, rolls under any other are unproved.
   */
  expect?: string | readonly string[];
}

/**
 * Checks a table's exported log, given as parsed JSON.
 * Throws a DiceError when it is not such a log at all, or the journal is malformed or another table's.
 */
export function verifyLog(json: unknown, options: VerifyOptions = {}): Verification {
  // Evidence passed in any other way would be ignored, and the log would seem to agree with it.
  const { journal, expect, ...others } = options ?? {};
  if (Object.keys(others).length > 0 || 'toJSON' in Object(options)) {
    throw badInput('the options of verifyLog are { journal, expect }', { argument: 'options' });
  }
  const saved = (journal as { toJSON?(): unknown } | undefined)?.toJSON?.() ?? journal;
  const evidence = readEvidence({ journal: saved, expect });
  const { rolls, ...head } = readLog(json);

  const checker = new LogChecker(head, evidence);
  for (const roll of rolls) checker.add(roll);
  const second = checker.checkerForSecondPass();
  if (second) for (const roll of rolls) second.add(roll);
  return (second ?? checker).finish();
}
