import { BAG_LIMITS, type BagDraw, countsOf, isAnyStillOut, sumOf } from '../bag';
import { formatNumber } from '../limits';
import type { DrawPlace } from '../random/derivation';
import { hashOfFill } from './chain';
import type { LoggedFill, LoggedRoll } from './log-format';
import type { Remarks } from './remarks';

export interface DrawCheck {
  /** The bag as the draw found it. Absent when the roll is no draw, or is wrong. */
  bag?: BagDraw;
  /** True when the bag was covered, so that the draw must come from the secret of hidden rolls. */
  wasCovered?: boolean;
  /** True when the log withholds an item that was out of the bag. `bag.left` then still has it. */
  awaitsHiddenRoll?: boolean;
  problem?: string;
}

/** Follows one fill of a bag through its draws. */
class FillReplay {
  readonly #size: number;
  /** What no draw that the log shows has taken since the bag was last full. */
  #left: number[];
  #drawn = 0;
  /** How many had been drawn after the last draw that was made hidden, and the last withheld one. */
  #hiddenThrough = 0;
  #withheldThrough = 0;
  lastSequence = 0;

  constructor(readonly fill: LoggedFill) {
    this.#left = countsOf(fill.items);
    this.#size = sumOf(this.#left);
  }

  /** A bag that refills itself is never empty. */
  get isEmpty(): boolean {
    return !this.fill.refillsWhenEmpty && this.#drawn >= this.#size;
  }

  add(roll: LoggedRoll, { drawnBefore, count }: DrawPlace): DrawCheck {
    const { items, refillsWhenEmpty } = this.fill;
    const wasCovered = isAnyStillOut(this.fill, this.#hiddenThrough, this.#drawn);
    const awaitsHiddenRoll = isAnyStillOut(this.fill, this.#withheldThrough, this.#drawn);
    const bag = { items, refillsWhenEmpty, left: this.#left.slice(), count };
    const expectedBefore = this.#drawn;
    const itemProblem = this.#take(count, roll.content?.dice);

    this.lastSequence = roll.sequence;
    if (roll.visibility !== 'OPEN') this.#hiddenThrough = this.#drawn;
    if (!roll.content) this.#withheldThrough = this.#drawn;

    let problem = itemProblem;
    if (!refillsWhenEmpty && this.#drawn > this.#size) problem = 'it draws more than was left';
    if (drawnBefore !== expectedBefore) {
      problem = `it follows ${formatNumber(drawnBefore)} items from its fill, but the log has ${formatNumber(expectedBefore)}`;
    }
    return problem ? { wasCovered, problem } : { wasCovered, awaitsHiddenRoll, bag };
  }

  #take(count: number, dice: readonly { face: number }[] | undefined): string | undefined {
    const { items, refillsWhenEmpty } = this.fill;
    let problem: string | undefined;
    if (dice && dice.length !== count) problem = `it draws ${count}, but has ${dice.length} dice`;

    for (let place = 0; place < count; place++) {
      const face = dice?.[place]?.face;
      if (face !== undefined) {
        if (this.#left[face - 1]) this.#left[face - 1]!--;
        else problem ??= `it draws item ${face}, of which none was left`;
      }
      this.#drawn++;
      if (refillsWhenEmpty && this.#drawn % this.#size === 0) this.#left = countsOf(items);
    }
    return problem;
  }
}

/** Replays each bag from its fills. */
export class BagChecker {
  /** What is wrong with the list of fills itself. */
  readonly problems: string[] = [];
  readonly #fills = new Map<string, LoggedFill>();
  readonly #lastFillNumberOfBag = new Map<string, number>();
  readonly #replayOfBag = new Map<string, FillReplay>();

  constructor(
    fills: readonly LoggedFill[],
    private readonly remarks: Remarks,
  ) {
    const places = new Set<string>();
    for (const fill of fills) {
      const { hash, bagId, number } = fill;
      const place = `fill ${number} of the bag ${bagId}`;
      if (fill.items.length > BAG_LIMITS.kinds) {
        this.problems.push(`${place} has too many kinds of item`);
        continue;
      }
      if (hashOfFill(fill) !== hash) this.problems.push(`${place} does not match its hash`);
      else if (places.has(place)) this.problems.push(`it lists ${place} twice`);
      places.add(place);
      this.#fills.set(hash, fill);
      const last = this.#lastFillNumberOfBag.get(bagId) ?? 0;
      this.#lastFillNumberOfBag.set(bagId, Math.max(last, number));
    }
  }

  /** Takes the next roll, whether or not it is a draw. */
  add(roll: LoggedRoll): DrawCheck {
    const { draw, sourceId, sequence } = roll;
    if (!draw) {
      const namesBag = sourceId !== null && this.#lastFillNumberOfBag.has(sourceId);
      return namesBag ? { problem: 'it names a bag, but is not a draw' } : {};
    }
    const fill = this.#fills.get(draw.fill);
    if (!fill) return { problem: 'the log lacks the fill that it was drawn from' };
    if (fill.bagId !== sourceId) return { problem: "it was drawn from another bag's fill" };

    let replay = this.#replayOfBag.get(fill.bagId);
    if (replay?.fill !== fill) {
      if (replay && fill.number <= replay.fill.number) {
        return { problem: 'its fill had already been replaced by another' };
      }
      if (wasRefilledEarly(replay, fill.number)) {
        this.remarks.add('earlyRefill', 'Followed a refill of a bag that was not empty', sequence);
      }
      this.#replayOfBag.set(fill.bagId, (replay = new FillReplay(fill)));
    }
    return replay.add(roll, draw);
  }

  /** After the last roll. */
  finish(): void {
    for (const [bagId, replay] of this.#replayOfBag) {
      if (wasRefilledEarly(replay, this.#lastFillNumberOfBag.get(bagId)!)) {
        const message = 'Came last before a refill of a bag that was not empty';
        this.remarks.add('earlyRefill', message, replay.lastSequence);
      }
    }
  }
}

/** Whether a bag still had items at any refill from `replay` up to fill `number`. */
function wasRefilledEarly(replay: FillReplay | undefined, number: number): boolean {
  const refills = number - (replay?.fill.number ?? 0);
  // A fill that was skipped gave no draw, so it was full when it was replaced.
  return refills > 1 || (refills === 1 && replay?.isEmpty === false);
}
