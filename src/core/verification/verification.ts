// What the verifier reports.

/**
 * `verified`: every roll was recomputed, and none is in doubt. `wrong`: there is a problem.
 * `unproved`: nothing is wrong so far, but some roll is not verified, or there is none.
 */
export type Verdict = 'verified' | 'unproved' | 'wrong';

export interface Problem {
  /** The roll at fault, or null when the fault is in no one roll. */
  sequence: number | null;
  message: string;
}

/** Something that the rules allow, but that a player may not have known of. */
export interface Remark {
  kind: 'weights' | 'listedFaces' | 'rolledBy' | 'earlyRefill' | 'reshuffle' | 'noRoll';
  /** Goes before a list of the rolls, such as `Used unequal weights`. It may hold seats' names. */
  message: string;
  /** Empty for `noRoll`. */
  sequences: number[];
}

/** Why the journal, or the commitments in `expect`, leave some rolls unproved. */
export interface Doubt extends Omit<Remark, 'kind'> {
  kind:
    | 'unseenCommitment'
    | 'otherCommitment'
    | 'noKey'
    | 'unsentKey'
    | 'unexpectedChances'
    | 'otherSeat';
}

/** The rolls that came from one secret. Open and hidden rolls have their own, so runs may overlap. */
export interface CommitmentRun {
  commitment: string;
  firstSequence: number;
  lastSequence: number;
  isRevealed: boolean;
  /** True when it was the table's `hiddenCommitment`, and false when it was its `commitment`. */
  isForHiddenRolls: boolean;
  /** True when it is in the journal, or among the hashes in `expect`. */
  isExpected: boolean;
}

export interface Verification {
  verdict: Verdict;
  /** True unless the verdict is `wrong`. It does not mean that any roll is proved. */
  isValid: boolean;
  /** False with no journal and no expected commitment: nothing then shows when a secret was chosen. */
  isTimingChecked: boolean;
  /** How many rolls were recomputed and found right, and are not in doubt. */
  verified: number;
  /** How many await their own secret, or depend on a roll that is still hidden. */
  awaitingSecret: number;
  /** How many the log withholds. Only their links are checked. */
  hidden: number;
  /** How many were recomputed, but from a secret whose commitment you did not see in time. */
  underOtherCommitment: number;
  /** How many, of all those, were made before the table's log was chained. No hash pins them. */
  beforeChain: number;
  /** The last hash of the chain, if it has begun. */
  logHash: string | null;
  /** In a valid log, the sequence of the latest roll whose hash you saw. */
  pinnedThrough: number | null;
  /** For players to compare with the commitments that they saw. */
  commitments: CommitmentRun[];
  /** Expected hashes that had no label, and that only the log's own word makes commitments. */
  assumedCommitments: string[];
  doubts: Doubt[];
  remarks: Remark[];
  problems: Problem[];
}
