import { commitmentOf } from '../random/derivation';
import { BagChecker, type DrawCheck } from './bags';
import { CommitmentRuns } from './commitment-runs';
import { type ExpectedHash, ExpectedHashChecker } from './expected-hashes';
import { heldAsLogged, HeldDiceChecker } from './held-dice';
import { LinkChecker } from './links';
import { isVisible, type LoggedRoll, type LogHead, readRoll, type VisibleRoll } from './log-format';
import { NameChecker } from './names';
import { NonceChecker } from './nonces';
import { differenceFromRecomputed, problemWithRequest, unlessImpossible } from './recompute';
import { Remarks } from './remarks';
import { ShapeError } from './shape';
import type { Problem, Verification } from './verification';

type Status = 'recomputed' | 'awaitingSecret' | 'hidden';
type Finding = { status: Status } | { problem: string };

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
  readonly #expected: ExpectedHashChecker;

  /** By commitment, since it is known only at the end which of them were expected. */
  readonly #recomputed = new Map<string, number>();
  readonly #counts = { awaitingSecret: 0, hidden: 0, beforeChain: 0 };
  readonly #problems: Problem[] = [];
  #nextSequence = 1;
  #foundSecretLate = false;

  constructor(
    private readonly head: LogHead,
    private readonly expectedHashes: readonly ExpectedHash[],
  ) {
    this.#heldDice = new HeldDiceChecker(head);
    this.#bags = new BagChecker(head.fills, this.#remarks);
    this.#links = new LinkChecker(head.tableId);
    this.#expected = new ExpectedHashChecker(expectedHashes);

    for (const { commitment, secret } of head.secrets) {
      if (commitmentOf(secret) === commitment) this.#secrets.set(commitment, secret);
      else this.#report(null, `the secret listed for the commitment ${commitment} is not its own`);
    }
    for (const problem of this.#bags.problems) this.#report(null, problem);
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

    const { sequence, commitment, link } = roll;
    if (sequence !== this.#nextSequence) {
      this.#report(this.#nextSequence, `it is missing: roll ${sequence} is in its place`);
    }
    this.#nextSequence = sequence + 1;
    if (link) this.#expected.addLink(sequence, link.logHash);
    else this.#counts.beforeChain++;

    const finding = this.#check(roll);
    if ('problem' in finding) return this.#report(sequence, finding.problem);
    this.#remarks.addRoll(roll);
    if (finding.status !== 'recomputed') this.#counts[finding.status]++;
    else this.#recomputed.set(commitment, (this.#recomputed.get(commitment) ?? 0) + 1);
  }

  /**
   * In format 1, a secret that was published during the export is missing from its first rolls. If
   * that happened, this gives a checker that has every secret from the start, to take the rolls again.
   */
  checkerForSecondPass(): LogChecker | undefined {
    if (!this.#foundSecretLate) return undefined;
    const secrets = [...this.#secrets].map(([commitment, secret]) => ({ commitment, secret }));
    return new LogChecker({ ...this.head, secrets }, this.expectedHashes);
  }

  finish(): Verification {
    this.#bags.finish();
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
    const expected = this.#expected.finish(this.head, commitments, logHash !== null);
    const trusted = new Set(commitments.flatMap((run) => (run.isExpected ? run.commitment : [])));
    let [verified, underOtherCommitment] = [0, 0];
    for (const [commitment, count] of this.#recomputed) {
      if (!expected.hasCommitment || trusted.has(commitment)) verified += count;
      else underOtherCommitment += count;
    }

    const problems = this.#problems.concat(expected.problems);
    const isValid = problems.length === 0;
    const isProved = verified > 0 && verified === rollCount;
    return {
      verdict: !isValid ? 'wrong' : isProved ? 'verified' : 'unproved',
      isValid,
      verified,
      underOtherCommitment,
      ...this.#counts,
      logHash,
      pinnedThrough: isValid ? this.#expected.pinnedThrough : null,
      commitments,
      assumedCommitments: expected.assumedCommitments,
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
    const runProblem = this.#runs.add(roll, {
      isRevealed: secret !== undefined,
      isForHiddenRolls: roll.visibility !== 'OPEN' || draw.wasCovered === true,
    });
    const finding = isVisible(roll)
      ? unlessImpossible(() => this.#checkVisible(roll, draw, secret))
      : this.#checkWithheld(roll, secret);
    const linkProblem = this.#links.add(roll);
    const nameProblem = this.#names.add(roll);

    const problem =
      draw.problem ??
      runProblem ??
      secretProblem ??
      ('problem' in finding ? finding.problem : undefined) ??
      linkProblem ??
      nameProblem ??
      (roll.rolledById === roll.seatId ? 'its rolledBy is its own seat' : undefined);
    return problem ? { problem } : finding;
  }

  /** A secret shown on any roll serves all of its run, so hiding it on one roll hides nothing. */
  #learnSecret({ secret, commitment }: LoggedRoll): string | undefined {
    if (secret === null || secret === this.#secrets.get(commitment)) return undefined;
    const actual = commitmentOf(secret);
    if (!this.#secrets.has(actual) && this.#runs.has(actual)) this.#foundSecretLate = true;
    this.#secrets.set(actual, secret);
    return actual === commitment ? undefined : 'its secret does not match its commitment';
  }

  #checkWithheld(roll: LoggedRoll, secret: string | undefined): Finding {
    this.#heldDice.add(roll);
    if (roll.visibility === 'OPEN')
      return { problem: 'it was made open, but the log withholds it' };
    if (secret) return { problem: 'its secret is published, but the log withholds it' };
    return { status: 'hidden' };
  }

  #checkVisible(roll: VisibleRoll, draw: DrawCheck, secret: string | undefined): Finding {
    const nonceProblem = this.#nonces.add(roll);
    const holding = this.#heldDice.add(roll);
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
