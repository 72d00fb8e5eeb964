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
      for (let repeat = 1; position + repeat <= size; repeat++) {
        const next = builder.withFace(
          afterRepeats[repeat - 1]!,
          face,
          position + repeat - 1,
          repeat,
        );
        if (next === undefined) break;
        afterRepeats.push(next);
        faces[position + repeat - 1] = face;
      }
      // The more often a face is repeated, the earlier the set comes in ascending order.
      for (let repeats = afterRepeats.length - 1; repeats > 0; repeats--) {
        complete(position + repeats, face, afterRepeats[repeats]!);
      }
    }
  }
  complete(0, -Infinity, builder.empty);
}
