// The hashes that a player saw during play, which the log is held to.
import { badInput } from '../errors';
import type { LogHead } from './log-format';
import type { CommitmentRun, Problem } from './verification';

const LABELS = ['logHash', 'commitment', 'hiddenCommitment'] as const;

export interface ExpectedHash {
  hash: string;
  /** The field of the API that it was seen in. Without one, it is whatever the log has it as. */
  label: (typeof LABELS)[number] | undefined;
}

/** Reads `HASH` or `LABEL=HASH` as people paste it: in any case, and perhaps quoted or wrapped. */
function readExpectedHash(given: unknown): ExpectedHash {
  const text = typeof given === 'string' ? given.replace(/[\s"']/g, '').toLowerCase() : '';
  const [, name, hash] = /^(?:([a-z]+)[=:])?([0-9a-f]{64}),?$/.exec(text) ?? [];
  const label = LABELS.find((known) => known.toLowerCase() === name);
  if (hash && (label || !name)) return { hash, label };
  throw badInput(
    'expect takes a whole hash, which is 64 hex digits, alone or after logHash=, commitment= or hiddenCommitment=',
    { argument: 'expect' },
  );
}

export const readExpectedHashes = (expect: unknown): ExpectedHash[] =>
  (Array.isArray(expect) ? expect : expect === undefined ? [] : [expect]).map(readExpectedHash);

/** Looks for the expected hashes, first in the chain and then among the commitments. */
export class ExpectedHashChecker {
  /** The sequence of the latest roll that has an expected hash. */
  pinnedThrough: number | null = null;
  /** Those that may be a `logHash`, and that no roll so far has. */
  readonly #notInChain = new Set<string>();

  constructor(private readonly expected: readonly ExpectedHash[]) {
    for (const { hash, label = 'logHash' } of expected) {
      if (label === 'logHash') this.#notInChain.add(hash);
    }
  }

  addLink(sequence: number, logHash: string): void {
    if (this.#notInChain.delete(logHash)) this.pinnedThrough = sequence;
  }

  /** After the last roll. It sets `isExpected` on each run whose commitment was given. */
  finish(head: LogHead, runs: readonly CommitmentRun[], isChained: boolean) {
    const runOf = new Map(runs.map((run) => [run.commitment, run]));
    const published = new Set(head.secrets.map(({ commitment }) => commitment));
    const problems: Problem[] = [];
    const assumedCommitments = new Set<string>();
    let hasCommitment = false;

    for (const { hash, label } of this.expected) {
      const mayBeLogHash = label === undefined || label === 'logHash';
      if (mayBeLogHash && !this.#notInChain.has(hash)) continue;

      const run = runOf.get(hash);
      const isUsed = run !== undefined || published.has(hash);
      if (label === 'logHash' || (!label && !isUsed && !head.presentCommitments.includes(hash))) {
        problems.push({ sequence: null, message: whyMissing({ hash, label }, isChained) });
        continue;
      }

      hasCommitment = true;
      if (!label && !isUsed) assumedCommitments.add(hash);
      if (!run) continue;
      run.isExpected = true;
      // A server that could use either of its two secrets could choose between two results.
      if (label && run.isForHiddenRolls !== (label === 'hiddenCommitment')) {
        const kind = run.isForHiddenRolls ? 'open' : 'hidden';
        const message = `it came from the secret that you saw for ${kind} rolls`;
        problems.push({ sequence: run.firstSequence, message });
      }
    }
    return { problems, hasCommitment, assumedCommitments: [...assumedCommitments] };
  }
}

function whyMissing({ hash, label }: ExpectedHash, isChained: boolean): string {
  const reason = isChained
    ? "it was changed or cut short, was exported before that roll, or is another table's"
    : 'none of its rolls is chained';
  const advice = label
    ? ''
    : ' (if that is a commitment, put commitment= or hiddenCommitment= before it)';
  return `it lacks the expected hash ${hash}: ${reason}${advice}`;
}
