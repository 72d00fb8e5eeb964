import { countUpTo } from '../../random/weighted';
import { charge, checkMemory, costOf } from '../budget';

/**
 * Builds sets of faces from the lowest up. `Ways` is whatever it must remember of a part of a set to
 * count the rolls that give it.
 */
export interface SetBuilder<Ways> {
  size: number;
  empty: Ways;
  /** The lowest face above `after` that can stand at `position` in a whole set. */
  nextFace(ways: Ways, after: number, position: number): number | undefined;
  /** Puts a face at `position`, as the `repeat`th of its kind. Undefined where there is no way. */
  withFace(ways: Ways, face: number, position: number, repeat: number): Ways | undefined;
  countOf(ways: Ways): bigint;
}

/** Visits each set in ascending order. `faces` is one list, which changes after each visit. */
export function forEachFaceSet<Ways>(
  builder: SetBuilder<Ways>,
  visit: (faces: readonly number[], ways: bigint) => void,
): void {
  const { size } = builder;
  const faces = new Array<number>(size).fill(0);

  function complete(position: number, after: number, ways: Ways): void {
    if (position === size) return visit(faces, builder.countOf(ways));
    for (let face; (face = builder.nextFace(ways, face ?? after, position)) !== undefined;) {
      const afterRepeats = [ways];
      for (let at = position; at < size; at++) {
        const next = builder.withFace(afterRepeats[at - position]!, face, at, at - position + 1);
        if (next === undefined) break;
        afterRepeats.push(next);
        faces[at] = face;
      }
      // The more often a face is repeated, the earlier the set comes in ascending order.
      for (let repeats = afterRepeats.length - 1; repeats > 0; repeats--) {
        complete(position + repeats, face, afterRepeats[repeats]!);
      }
    }
  }
  complete(0, -Infinity, builder.empty);
}

/** Dice that share one list of faces, though each may stop short of its end: a d4 beside a d6. */
export interface Family {
  /** Ascending, each once. */
  faces: number[];
  /** Absent where every face has the weight 1. */
  weights?: Map<number, bigint>;
  /** The highest face of each die, ascending. */
  highest: number[];
}

const dividedBy = (ways: bigint, repeat: number) => (repeat > 1 ? ways / BigInt(repeat) : ways);

// How many rolls give a set of faces. Each face multiplies the ways by the number of dice that can
// show it, less those that the faces still to come will take. The second of two equal faces divides
// the ways by 2, the third by 3, and so on, since swapping them makes no new roll.
//
// For example, take `1d4+2d6` and the set 2, 2, 5. All three dice can show the first 2, but two are
// needed later: 1 way. The second 2 has three dice less one, and is a repeat: 1 × 2 / 2. Two dice
// can show the 5: 1 × 2. So there are 2 ways.
export function builderOfFamily({ faces, weights, highest }: Family): SetBuilder<bigint> {
  return {
    size: highest.length,
    empty: 1n,
    nextFace: (_, after, position) =>
      after < highest[position]! ? faces[countUpTo(faces, after)] : undefined,
    withFace(ways, face, position, repeat) {
      const dice = position + 1 - (face > highest[0]! ? countUpTo(highest, face - 1) : 0);
      const more = dice === repeat ? ways : dividedBy(ways * BigInt(dice), repeat);
      return weights ? more * weights.get(face)! : more;
    },
    countOf: (ways) => ways,
  };
}

/** One way to share out the faces chosen so far: how many dice of each family they have used. */
interface Allotment {
  used: number[];
  ways: bigint;
}

/** Where a face belongs to several families, each is tried, and their ways are added. */
export function builderOfFamilies(families: Family[], bits: number): SetBuilder<Allotment[]> {
  const builders = families.map(builderOfFamily);
  const canShow = ({ used }: Allotment, face: number) =>
    families.every(({ highest }, family) => (highest[used[family]!] ?? Infinity) >= face);

  return {
    size: builders.reduce((all, { size }) => all + size, 0),
    empty: [{ used: families.map(() => 0), ways: 1n }],
    nextFace(allotments, after) {
      let next = Infinity;
      for (const allotment of allotments.filter((each) => canShow(each, after + 1))) {
        builders.forEach((builder, family) => {
          next = Math.min(next, builder.nextFace(0n, after, allotment.used[family]!) ?? Infinity);
        });
      }
      return next < Infinity ? next : undefined;
    },
    withFace(allotments, face, _, repeat) {
      const steps = allotments.length * families.length;
      charge(costOf(steps * (12 + families.length), bits));
      checkMemory(steps * (2 + families.length), bits);

      const byUse = new Map<string, Allotment>();
      const possible = allotments.filter((allotment) => canShow(allotment, face));
      families.forEach(({ faces, highest }, family) => {
        if (faces[countUpTo(faces, face) - 1] !== face) return;
        for (const allotment of possible) {
          const position = allotment.used[family]!;
          if (position === highest.length) continue;
          const used = allotment.used.with(family, position + 1);
          const ways = builders[family]!.withFace(allotment.ways, face, position, 1)!;
          const key = used.join();
          byUse.set(key, { used, ways: ways + (byUse.get(key)?.ways ?? 0n) });
        }
      });
      for (const allotment of byUse.values()) allotment.ways = dividedBy(allotment.ways, repeat);
      return byUse.size > 0 ? [...byUse.values()] : undefined;
    },
    countOf: (allotments) => allotments.reduce((all, { ways }) => all + ways, 0n),
  };
}

/** Chooses `size` items, of which there are `counts[face - 1]` for each face. */
export function builderOfChoice(counts: readonly number[], size: number): SetBuilder<bigint> {
  const faces = counts.flatMap((count, kind) => (count > 0 ? kind + 1 : []));
  const fromFace = counts.slice();
  for (let kind = counts.length - 2; kind >= 0; kind--) fromFace[kind]! += fromFace[kind + 1]!;

  return {
    size,
    empty: 1n,
    nextFace(_, after, position) {
      const face = faces[countUpTo(faces, after)];
      return face && fromFace[face - 1]! >= size - position ? face : undefined;
    },
    withFace(ways, face, _, repeat) {
      const items = counts[face - 1]! - repeat + 1;
      return items > 0 ? dividedBy(ways * BigInt(items), repeat) : undefined;
    },
    countOf: (ways) => ways,
  };
}
