import { LRUCache } from 'lru-cache';
import { ordinaryDiceOf } from '../../models/roll';
import type { RollToCount } from '../../storage/repositories/counting.repository';

const MAX_SIDES = 100;

/** The faces of a log's rolls, up to one of them. */
interface FaceCounts {
  /** For each size of die, how often each face has come up. */
  bySides: ReadonlyMap<number, readonly number[]>;
  last?: Pick<RollToCount, 'id' | 'sequence'>;
}

export const NOTHING_COUNTED: FaceCounts = { bySides: new Map() };

/**
 * By the id of a table or seat. A log only grows, so counting goes on from where it stopped, and a
 * roll pays nothing for statistics that no one asks for.
 */
export class CountedFaces extends LRUCache<string, FaceCounts> {
  constructor() {
    super({
      maxSize: 16_000_000,
      sizeCalculation: ({ bySides }) =>
        [...bySides.keys()].reduce((bytes, sides) => bytes + 100 + 8 * sides, 500),
    });
  }
}

export function withRolls(earlier: FaceCounts, rolls: RollToCount[]): FaceCounts {
  const last = rolls.at(-1);
  if (!last) return earlier;
  const bySides = new Map([...earlier.bySides].map(([sides, faces]) => [sides, [...faces]]));
  for (const { content } of rolls) {
    if (!content) continue;
    const isOrdinary = ordinaryDiceOf(content);
    for (const { term, sides, face, isHeld } of content.readDice()) {
      if (isHeld || sides > MAX_SIDES || !isOrdinary(term)) continue;
      if (!bySides.has(sides)) bySides.set(sides, Array<number>(sides).fill(0));
      bySides.get(sides)![face - 1]!++;
    }
  }
  return { bySides, last: { id: last.id, sequence: last.sequence } };
}
