import { sumOf } from '../bag';
import { DiceError } from '../errors';
import { commitmentOf } from '../random/derivation';
import { BagChecker } from './bags';
import type { Evidence } from './evidence';
import { DOUBTS, EvidenceChecker } from './evidence-checker';
import { Findings } from './findings';
import { keepFirst } from './first-seen';
import { HeldDiceChecker } from './held-dice';
import { History } from './history';
import { isVisible, type LoggedRoll, type LogHead, readRoll } from './log-format';
import { problemWithContent } from './recompute';
import { attempt } from './shape';
import type { CommitmentRun, Doubt, Verification } from './verification';

function problemWithWithheld({ visibility }: LoggedRoll, secret: string | undefined) {
  if (visibility === 'OPEN') return 'it was made open, but the log withholds it';
  return secret && 'its secret is published, but the log withholds it';
}

/**
 * The runs whose secret the log should have, and lacks. A secret can be replaced and stay
 * unpublished, as after a restore, but publishing one publishes all the earlier ones of its kind.
 */
const withheldRuns = (all: readonly CommitmentRun[]) =>
  [false, true].flatMap((isForHiddenRolls) => {
    const runs = all.filter((run) => run.isForHiddenRolls === isForHiddenRolls);
    const lastRevealed = runs.findLastIndex(({ isRevealed }) => isRevealed);
    return runs.filter(({ isRevealed }, index) => !isRevealed && index < lastRevealed);
  });

/** Checks a log one roll at a time, keeping only what later rolls may refer to. */
export class LogChecker {
  readonly #secrets = new Map<string, string>();
  readonly #findings = new Findings();
  readonly #heldDice: HeldDiceChecker;
  readonly #bags: BagChecker;
  readonly #history: History;
  readonly #evidenceChecker: EvidenceChecker;

  readonly #counts = { recomputed: 0, awaitingSecret: 0, hidden: 0, beforeChain: 0 };
  /** Each with how many of its rolls were recomputed. */
  readonly #doubts = new Map<Doubt['kind'], Doubt & { recomputed: number }>();
  #nextSequence = 1;
  #foundSecretLate = false;

  constructor(
    private readonly head: LogHead,
    private readonly evidence: Evidence,
  ) {
    this.#heldDice = new HeldDiceChecker(head);
    this.#bags = new BagChecker(head.fills, this.#findings);
    this.#history = new History(head.table?.id);
    this.#evidenceChecker = new EvidenceChecker(evidence, this.#findings);

    for (const { commitment, secret } of head.secrets) {
      const ifWrong = `the secret listed for the commitment ${commitment} is not its own`;
      if (commitmentOf(secret) === commitment) this.#secrets.set(commitment, secret);
      else this.#findings.report(null, ifWrong);
    }
  }

  /** Takes the next roll, as parsed JSON. */
  add(json: unknown): void {
    const roll = attempt(() => readRoll(json, this.head));
    if (roll instanceof DiceError) {
      return this.#findings.report(this.#nextSequence++, `it is malformed (${roll.message})`);
    }

    const { sequence, logHash } = roll;
    if (sequence !== this.#nextSequence) {
      this.#findings.report(this.#nextSequence, `it is missing: roll ${sequence} is in its place`);
    }
    this.#nextSequence = sequence + 1;
    if (!logHash) this.#counts.beforeChain++;

    const { problem, status, doubt: kind } = this.#check(roll);
    if (problem) return this.#findings.report(sequence, problem);
    this.#findings.remarkOn(roll);
    this.#counts[status]++;
    if (!kind) return;
    const doubt = keepFirst(this.#doubts, kind, {
      kind,
      message: DOUBTS[kind],
      sequences: [],
      recomputed: 0,
    });
    doubt.sequences.push(sequence);
    if (status === 'recomputed') doubt.recomputed++;
  }

  /**
   * In format 1, a secret that was published during the export is missing from its first rolls. If
   * that happened, this gives a checker that has every secret from the start, to take the rolls again.
   */
  checkerForSecondPass(): LogChecker | undefined {
    if (!this.#foundSecretLate) return undefined;
    const secrets = [...this.#secrets].map(([commitment, secret]) => ({ commitment, secret }));
    return new LogChecker({ ...this.head, secrets }, this.evidence);
  }

  finish(): Verification {
    const { rollCount } = this.head;
    const findings = this.#findings;
    const commitments = this.#history.runs.map((run) => ({
      ...run,
      isRevealed: this.#secrets.has(run.commitment),
      isExpected: this.#evidenceChecker.hasSeen(run.commitment),
    }));
    this.#bags.finish(rollCount);
    const ifWithheld = 'the log withholds its secret, though a later one is published';
    for (const run of withheldRuns(commitments)) findings.report(run.lastSequence, ifWithheld);
    const last = this.#nextSequence - 1;
    if (last !== rollCount) {
      const message = `the log claims ${rollCount} rolls, but ends at ${last}`;
      findings.report(Math.min(last, rollCount) + 1, message);
    }

    const { logHash } = this.#history;
    const { stands, ...seen } = this.#evidenceChecker.finish(this.head, this.#history);
    const doubts = [...this.#doubts.values()].filter(stands);
    const countOf = (some: typeof doubts) => sumOf(some.map((doubt) => doubt.recomputed));
    const { recomputed, ...counts } = this.#counts;
    const verified = recomputed - countOf(doubts);
    const isValid = findings.problems.length === 0;
    const isProved = verified > 0 && verified === rollCount;
    return {
      verdict: !isValid ? 'wrong' : isProved ? 'verified' : 'unproved',
      isValid,
      verified,
      underOtherCommitment: countOf(doubts.filter(({ kind }) => kind.endsWith('Commitment'))),
      ...counts,
      ...seen,
      logHash,
      pinnedThrough: (isValid && seen.pinnedThrough) || null,
      commitments,
      doubts: doubts.map(({ kind, message, sequences }) => ({ kind, message, sequences })),
      remarks: [...findings.remarks.values()],
      problems: findings.problems,
    };
  }

  /** Every check takes every roll, since later rolls depend on it. Only the first problem is given. */
  #check(roll: LoggedRoll) {
    const secretProblem = this.#learnSecret(roll);
    const secret = this.#secrets.get(roll.commitment);
    const isFromBag = roll.draw || this.#bags.isBag(roll.sourceId);
    const background = (isFromBag ? this.#bags : this.#heldDice).add(roll);
    const kind = roll.visibility !== 'OPEN' || background.wasCovered ? 'hidden' : 'open';
    const usableSecret = background.held && secret;
    const fromEvidence = this.#evidenceChecker.add(roll, kind, background);

    const problem = [
      background.problem,
      this.#history.addCommitment(roll, kind),
      secretProblem,
      this.#history.addNonce(roll),
      isVisible(roll)
        ? problemWithContent(roll, background, usableSecret)
        : problemWithWithheld(roll, secret),
      this.#history.addLink(roll),
      this.#history.addNames(roll),
      fromEvidence.problem,
    ].find(Boolean);
    const isRecomputed = usableSecret && !background.awaitsHiddenRoll;
    const status = !roll.content ? 'hidden' : isRecomputed ? 'recomputed' : 'awaitingSecret';
    return { problem, status, doubt: fromEvidence.doubt } as const;
  }

  /** A secret shown on any roll serves all of its run, so hiding it on one roll hides nothing. */
  #learnSecret({ secret, commitment }: LoggedRoll): string | undefined {
    if (secret === null || secret === this.#secrets.get(commitment)) return undefined;
    const actual = commitmentOf(secret);
    this.#foundSecretLate ||= !this.#secrets.has(actual) && this.#history.commitments.has(actual);
    this.#secrets.set(actual, secret);
    return actual === commitment ? undefined : 'its secret does not match its commitment';
  }
}
