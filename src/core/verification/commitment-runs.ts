import type { LoggedRoll } from './log-format';
import type { CommitmentRun } from './verification';

/** What is known of a run before the log has ended. */
type Run = Omit<CommitmentRun, 'isRevealed' | 'isExpected'>;

/** Checks that a table keeps its two kinds of secret apart, and never goes back to a replaced one. */
export class CommitmentRuns {
  /** In the order of their first rolls. */
  readonly all: Run[] = [];
  readonly #commitments = new Set<string>();
  readonly #current: { open?: Run; hidden?: Run } = {};

  has(commitment: string): boolean {
    return this.#commitments.has(commitment);
  }

  /** Takes the next roll, and says what is wrong with its commitment. */
  add({ sequence, commitment }: LoggedRoll, isForHiddenRolls: boolean): string | undefined {
    const { open, hidden } = this.#current;
    const [current, other] = isForHiddenRolls ? [hidden, open] : [open, hidden];
    if (current?.commitment === commitment) {
      current.lastSequence = sequence;
      return undefined;
    }

    const run = { commitment, firstSequence: sequence, lastSequence: sequence, isForHiddenRolls };
    const wasUsed = this.has(commitment);
    this.#commitments.add(commitment);
    this.#current[isForHiddenRolls ? 'hidden' : 'open'] = run;
    this.all.push(run);
    if (other?.commitment === commitment) return 'its secret serves both open and hidden rolls';
    return wasUsed ? 'its secret had already been replaced by another' : undefined;
  }
}

/**
 * The runs whose secret the log should have, and lacks. A secret can be replaced and stay
 * unpublished, as after a restore, but publishing one publishes all the earlier ones of its kind.
 */
export const withheldRuns = (all: readonly CommitmentRun[]) =>
  [false, true].flatMap((isForHiddenRolls) => {
    const runs = all.filter((run) => run.isForHiddenRolls === isForHiddenRolls);
    const lastRevealed = runs.findLastIndex(({ isRevealed }) => isRevealed);
    return runs.filter(({ isRevealed }, index) => !isRevealed && index < lastRevealed);
  });
