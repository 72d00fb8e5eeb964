import { LRUCache } from 'lru-cache';
import { ordinaryTermsOf } from '../../core/notation';
import type {
  CountedLog,
  CountingRepository,
  RollToCount,
} from '../../storage/repositories/counting.repository';
import { decodeDice } from '../../storage/repositories/dice-encoding';

const MAX_SIDES = 100;

/** The faces of a log's rolls, up to one of them. */
interface FaceCounts {
  /** For each size of die, how often each face has come up. */
  bySides: ReadonlyMap<number, readonly number[]>;
  last?: Pick<RollToCount, 'id' | 'sequence'>;
  /** The number of the step that counted to the end of the log, or else 0. */
  endedAtStep: number;
}

/** A table or a seat, whose log a step after `since` must count to its end. */
export interface WantedLog {
  id: string;
  since: number;
}

const NOTHING_COUNTED: FaceCounts = { bySides: new Map(), endedAtStep: 0 };

/**
 * Counts the faces in the logs of tables and seats, for all requests together. A log only grows, so
 * counting goes on from where it stopped, and a roll pays nothing for statistics that no one asks for.
 */
export class FaceCounter {
  /** How many steps have begun. Only a later one is sure to have seen the rolls made until now. */
  steps = 0;

  readonly #counts = new LRUCache<string, FaceCounts>({
    maxSize: 16_000_000,
    sizeCalculation: ({ bySides }) =>
      [...bySides.keys()].reduce((bytes, sides) => bytes + 100 + 8 * sides, 500),
  });
  readonly #running = new Map<string, Promise<unknown>>();

  /**
   * Counts a little further in these logs, or waits while another request does. Gives their counts
   * as they then are.
   */
  async step(repository: CountingRepository, log: CountedLog, wanted: WantedLog[]) {
    const countsOf = (id: string) => this.#counts.get(id) ?? NOTHING_COUNTED;
    const unfinished = wanted.filter(({ id, since }) => countsOf(id).endedAtStep <= since);
    const behind = [...new Set(unfinished.map(({ id }) => id))];
    const free = behind.filter((id) => !this.#running.has(id));
    if (free.length > 0) {
      const counting = this.#count(repository, log, free, free.map(countsOf));
      for (const id of free) this.#running.set(id, counting);
      await counting.finally(() => free.forEach((id) => this.#running.delete(id)));
    } else await Promise.allSettled(behind.map((id) => this.#running.get(id)!));
    return wanted.map(({ id }) => countsOf(id));
  }

  async #count(repository: CountingRepository, log: CountedLog, ids: string[], all: FaceCounts[]) {
    const step = ++this.steps;
    const starts = ids.map((id, at): [string, number] => [id, all[at]!.last?.sequence ?? 1]);
    for (const [at, { rolls, isLast }] of (await repository.findSteps(log, starts)).entries()) {
      const earlier = all[at]!;
      // The last roll that was counted is read again. After a restore it is gone, or is another.
      if (earlier.last && rolls.shift()?.id !== earlier.last.id) this.#counts.delete(ids[at]!);
      else this.#counts.set(ids[at]!, withRolls(earlier, rolls, isLast ? step : 0));
    }
  }
}

function withRolls(earlier: FaceCounts, rolls: RollToCount[], endedAtStep: number): FaceCounts {
  const last = rolls.at(-1);
  if (!last) return { ...earlier, endedAtStep };
  const bySides = new Map([...earlier.bySides].map(([sides, faces]) => [sides, [...faces]]));
  for (const { notation, dice, hasUnequalChances } of rolls) {
    if (dice === null || hasUnequalChances) continue;
    const isOrdinary = ordinaryTermsOf(notation);
    for (const { term, sides, face, isHeld } of decodeDice(dice)) {
      if (isHeld || sides > MAX_SIDES || !isOrdinary(term)) continue;
      if (!bySides.has(sides)) bySides.set(sides, Array<number>(sides).fill(0));
      bySides.get(sides)![face - 1]!++;
    }
  }
  return { bySides, last: { id: last.id, sequence: last.sequence }, endedAtStep };
}
