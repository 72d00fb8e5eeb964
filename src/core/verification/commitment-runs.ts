import type { LoggedRoll } from './log-format';
import type { CommitmentRun } from './verification';

/** Checks that a table keeps its two kinds of secret apart, and never goes back to a replaced one. */
export class CommitmentRuns {
  /** In the order of their first rolls. */
  readonly all: CommitmentRun[] = [];
  readonly #commitments = new Set<string>();
  readonly #current: { open?: CommitmentRun; hidden?: CommitmentRun } = {};

  has(commitment: string): boolean {
    return this.#commitments.has(commitment);
  }

  /** Takes the next roll, and says what is wrong with its commitment. */
  add(
    { sequence, commitment }: LoggedRoll,
    secret: Pick<CommitmentRun, 'isRevealed' | 'isForHiddenRolls' | 'isExpected'>,
  ): string | undefined {
    const kind = secret.isForHiddenRolls ? 'hidden' : 'open';
    const current = this.#current[kind];
    if (current?.commitment === commitment) {
      current.lastSequence = sequence;
      return undefined;
    }

    const run = { commitment, firstSequence: sequence, lastSequence: sequence, ...secret };
    const isOfOtherKind =
      this.#current[kind === 'open' ? 'hidden' : 'open']?.commitment === commitment;
    const wasUsed = this.has(commitment);
    this.#commitments.add(commitment);
    this.#current[kind] = run;
    this.all.push(run);
    if (isOfOtherKind) return 'its secret serves both open and hidden rolls';
    return wasUsed ? 'its secret had already been replaced by another' : undefined;
  }

  /**
   * The runs whose secret the log should have, and lacks. A secret can be replaced and stay
   * unpublished, as after a restore, but publishing one publishes all the earlier ones of its kind.
   */
  withheld(): CommitmentRun[] {
    return [false, true].flatMap((isForHiddenRolls) => {
      const runs = this.all.filter((run) => run.isForHiddenRolls === isForHiddenRolls);
      const lastRevealed = runs.map(({ isRevealed }) => isRevealed).lastIndexOf(true);
      return runs.filter(({ isRevealed }, index) => !isRevealed && index < lastRevealed);
    });
  }
}
