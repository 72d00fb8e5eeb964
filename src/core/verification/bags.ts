import { BAG_LIMITS, countsOf, isCoveredAfter, sumOf } from '../bag';
import { formatNumber } from '../limits';
import type { DrawPlace } from '../random/derivation';
import { hashOfFill } from './chain';
import type { Findings } from './findings';
import type { LoggedFill, LoggedRoll } from './log-format';
import type { Background } from './recompute';

type Draw = LoggedRoll & { draw: DrawPlace };

const isDraw = (roll: LoggedRoll): roll is Draw => roll.draw !== null;

const nameOf = (bagId: string, number: number) => `fill ${number} of the bag ${bagId}`;

/** Follows one fill of a bag through its draws. */
class FillReplay {
  /** What no draw that the log shows has taken since the bag was last full. */
  #left: number[];
  /** How many items are left, with the draws that the log withholds counted too. */
  remaining: number;
  #drawn = 0;
  /** Whether an item is out that was drawn hidden, and one that the log withholds. */
  #isCovered = false;
  #awaitsHiddenRoll = false;
  lastSequence = 0;

  constructor(
    readonly fill: LoggedFill,
    keptOut: readonly Draw[],
  ) {
    this.#left = countsOf(fill.items);
    this.remaining = sumOf(this.#left);
    for (const roll of keptOut) this.#take(roll);
  }

  add(roll: Draw): Background {
    const { drawnBefore, count } = roll.draw;
    const [wasCovered, awaitsHiddenRoll] = [this.#isCovered, this.#awaitsHiddenRoll];
    const { items, refillsWhenEmpty } = this.fill;
    const bag = { items, refillsWhenEmpty, left: this.#left.slice(), count };
    let problem = this.#take(roll);
    if (drawnBefore !== this.#drawn) {
      problem = `it follows ${formatNumber(drawnBefore)} items from its fill, but the log has ${formatNumber(this.#drawn)}`;
    }
    this.#drawn += count;
    this.lastSequence = roll.sequence;
    if (problem) return { wasCovered, problem };
    return { held: awaitsHiddenRoll ? undefined : [], bag, wasCovered };
  }

  #take({ draw: { count }, visibility, content }: Draw): string | undefined {
    const { fill } = this;
    const place = { drawnBefore: this.#drawn, count };
    this.#isCovered = isCoveredAfter(fill, place, this.#isCovered, visibility !== 'OPEN');
    this.#awaitsHiddenRoll = isCoveredAfter(fill, place, this.#awaitsHiddenRoll, !content);

    const dice = content?.dice;
    let problem: string | undefined;
    if (dice && dice.length !== count) problem = `it draws ${count}, but has ${dice.length} dice`;
    for (let index = 0; index < count; index++) {
      const face = dice?.[index]?.face;
      if (face !== undefined) {
        if (this.#left[face - 1]) this.#left[face - 1]!--;
        else problem ??= `it draws item ${face}, of which none was left`;
      }
      if (--this.remaining === 0 && fill.refillsWhenEmpty) {
        this.#left = countsOf(fill.items);
        this.remaining = sumOf(this.#left);
      }
    }
    return this.remaining < 0 ? 'it draws more than was left' : problem;
  }
}

/** Replays each bag from its fills. */
export class BagChecker {
  readonly #fills = new Map<string, LoggedFill>();
  readonly #fillsByName = new Map<string, LoggedFill>();
  /** By sequence. Null until the log has come to a draw there. */
  readonly #keptDraws = new Map<number, Draw | null>();
  readonly #lastFillNumberOfBag = new Map<string, number>();
  readonly #replayOfBag = new Map<string, FillReplay>();

  constructor(
    fills: readonly LoggedFill[],
    private readonly findings: Findings,
  ) {
    for (const fill of fills) {
      const { hash, bagId, number } = fill;
      const place = nameOf(bagId, number);
      if (fill.items.length > BAG_LIMITS.kinds) {
        findings.report(null, `${place} has too many kinds of item`);
        continue;
      }
      if (hashOfFill(fill) !== hash) findings.report(null, `${place} does not match its hash`);
      else if (this.#fillsByName.has(place)) findings.report(null, `it lists ${place} twice`);
      for (const sequence of fill.keptOut) this.#keptDraws.set(sequence, null);
      this.#fillsByName.set(place, fill);
      this.#fills.set(hash, fill);
      const last = this.#lastFillNumberOfBag.get(bagId) ?? 0;
      this.#lastFillNumberOfBag.set(bagId, Math.max(last, number));
    }
  }

  isBag(sourceId: string | null): boolean {
    return sourceId !== null && this.#lastFillNumberOfBag.has(sourceId);
  }

  /** Takes the next roll that is a draw, or has a bag as its source. */
  add(roll: LoggedRoll): Background {
    if (!isDraw(roll)) return { problem: 'it names a bag, but is not a draw' };
    const { draw, sourceId, sequence } = roll;
    const fill = this.#fills.get(draw.fill);
    if (!fill) return { problem: 'the log lacks the fill that it was drawn from' };
    if (fill.bagId !== sourceId) return { problem: "it was drawn from another bag's fill" };

    let replay = this.#replayOfBag.get(fill.bagId);
    if (replay?.fill !== fill) {
      if (replay && fill.number <= replay.fill.number) {
        return { problem: 'its fill had already been replaced by another' };
      }
      if (wasRefilledEarly(replay, fill.number)) {
        const message = 'Followed a refill of a bag that was not empty';
        this.findings.remark('earlyRefill', message, sequence);
      }
      const keptOut = fill.keptOut.flatMap((kept) => this.#keptDraws.get(kept) ?? []);
      this.#replayOfBag.set(fill.bagId, (replay = new FillReplay(fill, keptOut)));
    }
    if (this.#keptDraws.has(sequence)) this.#keptDraws.set(sequence, roll);
    return replay.add(roll);
  }

  /** After the last roll. */
  finish(rollCount: number): void {
    const reshuffles = [...this.#fills.values()].filter(({ keptOut }) => keptOut.length > 0);
    for (const fill of reshuffles.sort((a, b) => a.keptOut.at(-1)! - b.keptOut.at(-1)!)) {
      const name = nameOf(fill.bagId, fill.number);
      const problem = this.#problemWithReshuffle(fill, rollCount);
      if (problem) this.findings.report(null, `${name} ${problem}`);
      const message = `Stayed out of the reshuffle that made ${name}`;
      for (const sequence of fill.keptOut) this.findings.remark('reshuffle', message, sequence);
    }
    for (const [bagId, replay] of this.#replayOfBag) {
      if (wasRefilledEarly(replay, this.#lastFillNumberOfBag.get(bagId)!)) {
        const message = 'Came last before a refill of a bag that was not empty';
        this.findings.remark('earlyRefill', message, replay.lastSequence);
      }
    }
  }

  #problemWithReshuffle(fill: LoggedFill, rollCount: number): string | undefined {
    const { bagId, number, keptOut } = fill;
    const previous = this.#fillsByName.get(nameOf(bagId, number - 1));
    // One that no draw has come to may have been made during the export, as may the one before it.
    const mayBeLate = number > (this.#replayOfBag.get(bagId)?.fill.number ?? 1);
    if (!previous) return mayBeLate ? undefined : 'keeps draws out, but follows no fill';
    if (fill.refillsWhenEmpty || previous.refillsWhenEmpty) {
      return 'keeps draws out of a bag that refills itself';
    }
    if (JSON.stringify(fill.items) !== JSON.stringify(previous.items)) {
      return 'keeps draws out, but has other items than the fill before it';
    }

    const keptBefore = new Set(previous.keptOut);
    for (const [index, sequence] of keptOut.entries()) {
      if (sequence <= (keptOut[index - 1] ?? 0)) return 'does not list its draws in order';
      if (mayBeLate && sequence > rollCount) continue;
      if (!keptBefore.has(sequence) && this.#keptDraws.get(sequence)?.draw.fill !== previous.hash) {
        return `keeps out roll ${sequence}, which was not out of that bag`;
      }
    }
    return undefined;
  }
}

/** Whether a bag still had items at any refill from `replay` up to fill `number`. */
function wasRefilledEarly(replay: FillReplay | undefined, number: number): boolean {
  const refills = number - (replay?.fill.number ?? 0);
  // A fill that was skipped gave no draw, so it was full when it was replaced.
  return refills > 1 || (refills === 1 && replay !== undefined && replay.remaining > 0);
}
