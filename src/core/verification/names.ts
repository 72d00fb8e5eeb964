import { keepFirst } from './keep-first';
import type { LoggedRoll } from './log-format';

/** No secret covers a name. But a log gives a seat one name, and faces are never renamed. */
export class NameChecker {
  readonly #seats = new Map<string, string>();
  /** For each die or roller: whether its faces have names, and the name of each that was seen. */
  readonly #hasNames = new Map<string, boolean>();
  readonly #faces = new Map<string, string | null>();

  /** Takes the next roll, and says which of its names is wrong. */
  add(roll: LoggedRoll): string | undefined {
    for (const { id, name } of roll.rolledBy ? [roll.seat, roll.rolledBy] : [roll.seat]) {
      const known = keepFirst(this.#seats, id, name);
      if (name !== known) return `it names a seat "${name}", which was "${known}" before`;
    }
    return this.#problemWithFaceNames(roll);
  }

  #problemWithFaceNames({ sourceId, draw, content }: LoggedRoll): string | undefined {
    // The names in a draw are checked against its fill.
    if (!content || draw) return undefined;
    const hasNames = content.dice.some(({ faceName }) => faceName !== null);
    if (sourceId === null) return hasNames ? 'it is notation, but has a named face' : undefined;

    const hadNames = keepFirst(this.#hasNames, sourceId, hasNames);
    const renamed = content.dice.find(
      ({ face, faceName }) =>
        faceName !== (hadNames ? keepFirst(this.#faces, `${face} ${sourceId}`, faceName) : null),
    );
    return renamed && `its face ${renamed.face} has changed its name`;
  }
}
