import { commitmentOf } from '../random/derivation';
import { BagChecker, type DrawCheck } from './bags';
import { CommitmentRuns } from './commitment-runs';
import type { Evidence } from './evidence';
import { DOUBTS, EvidenceChecker } from './evidence-checker';
import { heldAsLogged, type HeldCheck, HeldDiceChecker } from './held-dice';
import { LinkChecker } from './links';
import { isVisible, type LoggedRoll, type LogHead, readRoll, type VisibleRoll } from './log-format';
import { NameChecker } from './names';
import { NonceChecker } from './nonces';
import { differenceFromRecomputed, problemWithRequest, unlessImpossible } from './recompute';
import { Remarks } from './remarks';
import { ShapeError } from './shape';
import type { Doubt, Problem, Verification } from './verification';

type Status = 'recomputed' | 'awaitingSecret' | 'hidden';
type Finding = { status: Status; doubt?: Doubt['kind'] } | { problem: string };

function checkWithheld({ visibility }: LoggedRoll, secret: string | undefined): Finding {
  if (visibility === 'OPEN') return { problem: 'it was made open, but the log withholds it' };
  if (secret) return { problem: 'its secret is published, but the log withholds it' };
  return { status: 'hidden' };
}

/** Checks a log one roll at a time, keeping only what later rolls may refer to. */
export class LogChecker {
  readonly #secrets = new Map<string, string>();
  readonly #runs = new CommitmentRuns();
  readonly #nonces = new NonceChecker();
  readonly #names = new NameChecker();
  readonly #remarks = new Remarks();
  readonly #heldDice: HeldDiceChecker;
  readonly #bags: BagChecker;
  readonly #links: LinkChecker;
  readonly #evidenceChecker: EvidenceChecker;

  readonly #counts = { recomputed: 0, awaitingSecret: 0, hidden: 0, beforeChain: 0 };
  readonly #doubts = new Map<Doubt['kind'], { sequences: number[]; recomputed: number }>();
  readonly #problems: Problem[] = [];
  #nextSequence = 1;
  #foundSecretLate = false;

  constructor(
    private readonly head: LogHead,
    private readonly evidence: Evidence,
  ) {
    this.#heldDice = new HeldDiceChecker(head);
    this.#bags = new BagChecker(head.fills, this.#remarks, (problem) =>
      this.#report(null, problem),
    );
    this.#links = new LinkChecker(head.tableId);
    this.#evidenceChecker = new EvidenceChecker(evidence);

    for (const { commitment, secret } of head.secrets) {
      if (commitmentOf(secret) === commitment) this.#secrets.set(commitment, secret);
      else this.#report(null, `the secret listed for the commitment ${commitment} is not its own`);
    }
  }

  /** Takes the next roll, as parsed JSON. */
  add(json: unknown): void {
    let roll;
    try {
      roll = readRoll(json, this.head);
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      this.#report(this.#nextSequence++, `it is malformed (${error.describe()})`);
      return;
    }

    const { sequence, logHash } = roll;
    if (sequence !== this.#nextSequence) {
      this.#report(this.#nextSequence, `it is missing: roll ${sequence} is in its place`);
    }
    this.#nextSequence = sequence + 1;
    if (!logHash) this.#counts.beforeChain++;

    const finding = this.#check(roll);
    if ('problem' in finding) return this.#report(sequence, finding.problem);
    this.#remarks.addRoll(roll);
    this.#counts[finding.status]++;
    if (!finding.doubt) return;
    const doubted = this.#doubts.get(finding.doubt) ?? { sequences: [], recomputed: 0 };
    this.#doubts.set(finding.doubt, doubted);
    doubted.sequences.push(sequence);
    if (finding.status === 'recomputed') doubted.recomputed++;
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
    this.#bags.finish(this.head.rollCount);
    for (const { lastSequence } of this.#runs.withheld()) {
      this.#report(lastSequence, 'the log withholds its secret, though a later one is published');
    }
    const { rollCount } = this.head;
    const last = this.#nextSequence - 1;
    if (last !== rollCount) {
      const message = `the log claims ${rollCount} rolls, but ends at ${last}`;
      this.#report(Math.min(last, rollCount) + 1, message);
    }

    const commitments = this.#runs.all;
    const { logHash } = this.#links;
    const fromEvidence = this.#evidenceChecker.finish(this.head, commitments, logHash !== null);
    const { isTimingChecked, unanswered } = fromEvidence;
    if (unanswered) this.#remarks.add('noRoll', unanswered);

    const { recomputed, ...counts } = this.#counts;
    let [verified, underOtherCommitment] = [recomputed, 0];
    const doubts: Doubt[] = [];
    // Only now is it known whether an expected hash without a label was a commitment.
    for (const [kind, doubted] of isTimingChecked ? this.#doubts : []) {
      doubts.push({ kind, message: DOUBTS[kind], sequences: doubted.sequences });
      verified -= doubted.recomputed;
      if (kind.endsWith('Commitment')) underOtherCommitment += doubted.recomputed;
    }

    const problems = this.#problems.concat(fromEvidence.problems);
    const isValid = problems.length === 0;
    const isProved = verified > 0 && verified === rollCount;
    return {
      verdict: !isValid ? 'wrong' : isProved ? 'verified' : 'unproved',
      isValid,
      isTimingChecked,
      verified,
      underOtherCommitment,
      ...counts,
      logHash,
      pinnedThrough: isValid ? fromEvidence.pinnedThrough : null,
      commitments,
      assumedCommitments: fromEvidence.assumedCommitments,
      doubts,
      remarks: this.#remarks.all,
      problems,
    };
  }

  #report(sequence: number | null, message: string): void {
    this.#problems.push({ sequence, message });
  }

  /** Every check takes every roll, as later ones depend on it. Only its first problem is given. */
  #check(roll: LoggedRoll): Finding {
    const secretProblem = this.#learnSecret(roll);
    const secret = this.#secrets.get(roll.commitment);
    const draw = this.#bags.add(roll);
    const isForHiddenRolls = roll.visibility !== 'OPEN' || draw.wasCovered === true;
    const runProblem = this.#runs.add(roll, {
      isRevealed: secret !== undefined,
      isForHiddenRolls,
      isExpected: this.#evidenceChecker.hasSeen(roll.commitment),
    });
    const holding: HeldCheck = unlessImpossible(() => this.#heldDice.add(roll));
    const finding = isVisible(roll)
      ? unlessImpossible(() => this.#checkVisible(roll, draw, holding, secret))
      : checkWithheld(roll, secret);
    const fromEvidence = this.#evidenceChecker.add(roll, isForHiddenRolls, holding.reroll);
    const linkProblem = this.#links.add(roll);
    const nameProblem = this.#names.add(roll);

    const problem =
      draw.problem ??
      runProblem ??
      secretProblem ??
      ('problem' in finding ? finding.problem : undefined) ??
      linkProblem ??
      nameProblem ??
      (roll.rolledById === roll.seatId ? 'its rolledBy is its own seat' : fromEvidence.problem);
    return problem ? { problem } : Object.assign(finding, { doubt: fromEvidence.doubt });
  }

  /** A secret shown on any roll serves all of its run, so hiding it on one roll hides nothing. */
  #learnSecret({ secret, commitment }: LoggedRoll): string | undefined {
    if (secret === null || secret === this.#secrets.get(commitment)) return undefined;
    const actual = commitmentOf(secret);
    if (!this.#secrets.has(actual) && this.#runs.has(actual)) this.#foundSecretLate = true;
    this.#secrets.set(actual, secret);
    return actual === commitment ? undefined : 'its secret does not match its commitment';
  }

  #checkVisible(
    roll: VisibleRoll,
    draw: DrawCheck,
    holding: HeldCheck,
    secret: string | undefined,
  ): Finding {
    const nonceProblem = this.#nonces.add(roll);
    // What a withheld roll decided is not known, so then the secret cannot give this roll either.
    const usableSecret = holding.held && !draw.awaitsHiddenRoll ? secret : undefined;
    const background = { held: holding.held ?? heldAsLogged(roll.content), bag: draw.bag };
    const problem =
      draw.problem ??
      nonceProblem ??
      problemWithRequest(roll) ??
      holding.problem ??
      differenceFromRecomputed(roll, background, usableSecret);
    if (problem) return { problem };
    return { status: usableSecret && !holding.awaitsHiddenRoll ? 'recomputed' : 'awaitingSecret' };
  }
}
