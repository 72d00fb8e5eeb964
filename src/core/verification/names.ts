import type { LoggedRoll } from './log-format';

/** No secret covers a name. But a log gives a seat one name, and faces are never renamed. */
export class NameChecker {
  readonly #seats = new Map<string, string>();
  /** For each die or roller: the names of the faces seen so far, or null if its faces have none. */
  readonly #facesOfSource = new Map<string, Map<number, string | null> | null>();

  /** Takes the next roll, and says which of its names is wrong. */
  add(roll: LoggedRoll): string | undefined {
    for (const { id, name } of roll.rolledBy ? [roll.seat, roll.rolledBy] : [roll.seat]) {
      const known = this.#seats.get(id) ?? name;
      this.#seats.set(id, known);
      if (name !== known) return `it names a seat "${name}", which was "${known}" before`;
    }
    return this.#problemWithFaceNames(roll);
  }

  #problemWithFaceNames({ sourceId, draw, content }: LoggedRoll): string | undefined {
    // The names in a draw are checked against its fill.
    if (!content || draw) return undefined;
    const hasNames = content.dice.some(({ faceName }) => faceName !== null);
    if (sourceId === null) return hasNames ? 'it is notation, but has a named face' : undefined;

    if (!this.#facesOfSource.has(sourceId)) {
      this.#facesOfSource.set(sourceId, hasNames ? new Map() : null);
    }
    const names = this.#facesOfSource.get(sourceId);
    for (const { face, faceName } of content.dice) {
      if (names?.has(face) === false) names.set(face, faceName);
      if (faceName !== (names?.get(face) ?? null)) return `its face ${face} has changed its name`;
    }
    return undefined;
  }
}
