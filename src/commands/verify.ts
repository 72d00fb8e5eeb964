import { setFlagsFromString } from 'node:v8';
import { formatNumber } from '../core/limits';
import { readEvidence } from '../core/verification/evidence';
import type { CommitmentRun, Verification } from '../core/verification/verification';
import { limitHeapGrowth } from '../metering/heap';
import { readJsonFile, verifyFile } from './log-file';
import { counted, printable } from './terminal';

const MAX_PROBLEMS_SHOWN = 20;
/** A wrong log exits with 1, as every failure of a command does. */
const EXIT_CODE_IF_UNPROVED = 2;

/** Such as `rolls 1 to 3, 7`. */
function describeRolls(sequences: readonly number[]): string {
  const ranges: { first: number; last: number }[] = [];
  for (const sequence of sequences) {
    const range = ranges.at(-1);
    if (range?.last === sequence - 1) range.last = sequence;
    else ranges.push({ first: sequence, last: sequence });
  }
  const texts = ranges.map(({ first, last }) => (first === last ? first : `${first} to ${last}`));
  return `${sequences.length === 1 ? 'roll' : 'rolls'} ${texts.join(', ')}`;
}

function describeRun(run: CommitmentRun): string {
  const { firstSequence: first, lastSequence: last } = run;
  const rolls = first === last ? `roll ${first}` : `rolls ${first} to ${last}`;
  const state = (run.isRevealed ? 'revealed' : 'not revealed') + (run.isExpected ? ', seen' : '');
  return `  ${run.commitment}  ${run.isForHiddenRolls ? 'hidden ' : ''}${rolls}, ${state}`;
}

function* describe(verification: Verification): Generator<string> {
  const { verified, awaitingSecret, hidden, beforeChain, doubts, remarks } = verification;
  yield `${counted(verified, 'roll')} verified, ${formatNumber(awaitingSecret)} awaiting their secret, ${formatNumber(hidden)} still hidden.`;
  for (const { message, sequences } of doubts) {
    yield `Unproved: ${describeRolls(sequences)}. ${message}.`;
  }
  if (beforeChain > 0) {
    yield `No hash pins the ${counted(beforeChain, 'roll')} from before the chain.`;
  }

  const { isValid, logHash, pinnedThrough, commitments } = verification;
  if (pinnedThrough !== null) {
    yield `The hash that you saw pins the log up to roll ${pinnedThrough}.`;
  } else if (isValid && logHash) {
    yield 'To prove that no roll was dropped, pass a logHash that you saw, in a journal or as --expect logHash=HASH.';
  }
  for (const hash of verification.assumedCommitments) {
    yield `The log has ${hash} as a commitment that no roll used. If you saw it as a logHash, the log is wrong.`;
  }

  if (commitments.some(({ isExpected }) => !isExpected)) {
    yield verification.isTimingChecked
      ? 'You did not see every commitment:'
      : 'Compare these commitments with the ones that you saw before rolling, or pass those to --expect:';
  } else if (commitments.length > 0) yield 'Every commitment is one that you saw:';
  yield* commitments.map(describeRun);

  const unrevealed = commitments.filter(({ isRevealed }) => !isRevealed);
  if (isValid && unrevealed.length > 0) {
    const needsHidden = unrevealed.some(({ isForHiddenRolls }) => isForHiddenRolls);
    const argument = needsHidden ? '(includingHidden: true)' : '';
    yield `To check the rest, have a host call revealSecret${argument}, and export again.`;
  }
  for (const { message, sequences } of remarks) {
    yield `${printable(message)}${sequences.length > 0 ? `: ${describeRolls(sequences)}` : ''}.`;
  }
}

export interface VerifyFlags {
  expect?: string[];
  journal?: string[];
}

export async function verify(file: string, { expect, journal: files = [] }: VerifyFlags) {
  // Commander would keep the last alone, and the log would seem to agree with them all.
  if (files.length > 1) throw new Error('give one --journal, and run verify again for each other');
  limitHeapGrowth();
  // After a large journal, V8 takes the rolls' short-lived objects for lasting ones too, and makes
  // them in the old heap, where they cost far more to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const journal = files[0] === undefined ? undefined : await readJsonFile(files[0]);
  const verification = await verifyFile(file, readEvidence({ journal, expect }));
  const { verdict, isTimingChecked, verified, commitments, problems } = verification;

  for (const line of describe(verification)) console.log(line);
  if (verdict === 'verified') {
    if (isTimingChecked) return console.log('Every roll is proved.');
    return console.log(
      'Every roll follows from its secret, but nothing shows when the secrets were chosen: pass --journal for that.',
    );
  }
  if (verdict === 'unproved') {
    const some = verified > 0 ? 'some rolls are unproved' : 'no roll is proved';
    console.log(`Nothing is wrong, but ${commitments.length > 0 ? some : 'the log has no rolls'}.`);
    process.exitCode = EXIT_CODE_IF_UNPROVED;
    return;
  }
  for (const { sequence, message } of problems.slice(0, MAX_PROBLEMS_SHOWN)) {
    const subject = sequence === null ? 'The log' : `Roll ${sequence}`;
    console.error(`${subject} is wrong: ${printable(message)}`);
  }
  throw new Error(`the log does not verify: ${counted(problems.length, 'problem')}`);
}
