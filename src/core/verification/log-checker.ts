import { commitmentOf } from '../random/derivation';
import { BagChecker } from './bags';
import { CommitmentRuns, withheldRuns } from './commitment-runs';
import type { Evidence } from './evidence';
import { DOUBTS, EvidenceChecker } from './evidence-checker';
import { Findings } from './findings';
import { heldAsLogged, type HeldCheck, HeldDiceChecker } from './held-dice';
import { keepFirst } from './keep-first';
import { LinkChecker } from './links';
import { isVisible, type LoggedRoll, type LogHead, readRoll } from './log-format';
import { NameChecker } from './names';
import { NonceChecker } from './nonces';
import { differenceFromRecomputed, problemWithRequest, unlessImpossible } from './recompute';
import { attempt, ShapeError } from './shape';
import type { Doubt, Verification } from './verification';

function problemWithWithheld({ visibility }: LoggedRoll, secret: string | undefined) {
  if (visibility === 'OPEN') return 'it was made open, but the log withholds it';
  return secret && 'its secret is published, but the log withholds it';
}

/** Checks a log one roll at a time, keeping only what later rolls may refer to. */
export class LogChecker {
  readonly #secrets = new Map<string, string>();
  readonly #runs = new CommitmentRuns();
  readonly #nonces = new NonceChecker();
  readonly #names = new NameChecker();
  readonly #findings = new Findings();
  readonly #heldDice: HeldDiceChecker;
  readonly #bags: BagChecker;
  readonly #links: LinkChecker;
  readonly #evidenceChecker: EvidenceChecker;

  readonly #counts = { recomputed: 0, awaitingSecret: 0, hidden: 0, beforeChain: 0 };
  readonly #doubts = new Map<Doubt['kind'], number[]>();
  /** Of the recomputed rolls: how many are in doubt, and how many of those for their commitment. */
  readonly #doubted = { all: 0, forCommitment: 0 };
  #nextSequence = 1;
  #foundSecretLate = false;

  constructor(
    private readonly head: LogHead,
    private readonly evidence: Evidence,
  ) {
    this.#heldDice = new HeldDiceChecker(head);
    this.#bags = new BagChecker(head.fills, this.#findings);
    this.#links = new LinkChecker(head.table?.id);
    this.#evidenceChecker = new EvidenceChecker(evidence);

    for (const { commitment, secret } of head.secrets) {
      const ifWrong = `the secret listed for the commitment ${commitment} is not its own`;
      if (commitmentOf(secret) === commitment) this.#secrets.set(commitment, secret);
      else this.#findings.report(null, ifWrong);
    }
  }

  /** Takes the next roll, as parsed JSON. */
  add(json: unknown): void {
    const roll = attempt(() => readRoll(json, this.head));
    if (roll instanceof ShapeError) {
      return this.#findings.report(this.#nextSequence++, `it is malformed (${roll.describe()})`);
    }

    const { sequence, logHash } = roll;
    if (sequence !== this.#nextSequence) {
      this.#findings.report(this.#nextSequence, `it is missing: roll ${sequence} is in its place`);
    }
    this.#nextSequence = sequence + 1;
    if (!logHash) this.#counts.beforeChain++;

    const { problem, status, doubt } = this.#check(roll);
    if (problem) return this.#findings.report(sequence, problem);
    this.#findings.remarkOn(roll);
    this.#counts[status]++;
    if (!doubt) return;
    keepFirst(this.#doubts, doubt, []).push(sequence);
    if (status !== 'recomputed') return;
    this.#doubted.all++;
    if (doubt.endsWith('Commitment')) this.#doubted.forCommitment++;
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
    const commitments = this.#runs.all.map((run) => ({
      ...run,
      isRevealed: this.#secrets.has(run.commitment),
      isExpected: this.#evidenceChecker.hasSeen(run.commitment),
    }));
    this.#bags.finish(rollCount);
    for (const { lastSequence } of withheldRuns(commitments)) {
      findings.report(
        lastSequence,
        'the log withholds its secret, though a later one is published',
      );
    }
    const last = this.#nextSequence - 1;
    if (last !== rollCount) {
      const message = `the log claims ${rollCount} rolls, but ends at ${last}`;
      findings.report(Math.min(last, rollCount) + 1, message);
    }

    const { logHash } = this.#links;
    const seen = this.#evidenceChecker.finish(this.head, commitments, logHash !== null, findings);
    // Only now is it known whether an expected hash without a label was a commitment.
    const doubts = seen.isTimingChecked ? [...this.#doubts] : [];
    const doubted = seen.isTimingChecked ? this.#doubted : { all: 0, forCommitment: 0 };
    const { recomputed, ...counts } = this.#counts;
    const verified = recomputed - doubted.all;
    const isValid = findings.problems.length === 0;
    const isProved = verified > 0 && verified === rollCount;
    return {
      verdict: !isValid ? 'wrong' : isProved ? 'verified' : 'unproved',
      isValid,
      verified,
      underOtherCommitment: doubted.forCommitment,
      ...counts,
      ...seen,
      logHash,
      pinnedThrough: (isValid && seen.pinnedThrough) || null,
      commitments,
      doubts: doubts.map(([kind, sequences]) => ({ kind, message: DOUBTS[kind], sequences })),
      remarks: [...findings.remarks.values()],
      problems: findings.problems,
    };
  }

  /** Every check that later rolls depend on takes every roll. Only its first problem is given. */
  #check(roll: LoggedRoll) {
    const secretProblem = this.#learnSecret(roll);
    const secret = this.#secrets.get(roll.commitment);
    const draw = this.#bags.add(roll);
    const isForHiddenRolls = roll.visibility !== 'OPEN' || draw.wasCovered === true;
    const runProblem = this.#runs.add(roll, isForHiddenRolls);
    const holding: HeldCheck = unlessImpossible(() => this.#heldDice.add(roll));
    const nonceProblem = isVisible(roll) ? this.#nonces.add(roll) : undefined;
    const linkProblem = this.#links.add(roll);
    const nameProblem = this.#names.add(roll);
    const fromEvidence = this.#evidenceChecker.add(roll, isForHiddenRolls, holding.reroll);

    // What a withheld roll decided is not known, so then the secret cannot give this roll either.
    const usableSecret = holding.held && !draw.awaitsHiddenRoll ? secret : undefined;
    const checkContent = () => {
      if (!isVisible(roll)) return { problem: problemWithWithheld(roll, secret) };
      const background = { held: holding.held ?? heldAsLogged(roll.content), bag: draw.bag };
      const problem = problemWithRequest(roll) ?? holding.problem;
      return { problem: problem ?? differenceFromRecomputed(roll, background, usableSecret) };
    };
    const problem =
      draw.problem ??
      runProblem ??
      secretProblem ??
      nonceProblem ??
      unlessImpossible(checkContent).problem ??
      linkProblem ??
      nameProblem ??
      (roll.rolledById === roll.seatId ? 'its rolledBy is its own seat' : fromEvidence.problem);
    const isRecomputed = usableSecret && !holding.awaitsHiddenRoll;
    const status = !roll.content ? 'hidden' : isRecomputed ? 'recomputed' : 'awaitingSecret';
    return { problem, status, doubt: fromEvidence.doubt } as const;
  }

  /** A secret shown on any roll serves all of its run, so hiding it on one roll hides nothing. */
  #learnSecret({ secret, commitment }: LoggedRoll): string | undefined {
    if (secret === null || secret === this.#secrets.get(commitment)) return undefined;
    const actual = commitmentOf(secret);
    if (!this.#secrets.has(actual) && this.#runs.has(actual)) this.#foundSecretLate = true;
    this.#secrets.set(actual, secret);
    return actual === commitment ? undefined : 'its secret does not match its commitment';
  }
}
