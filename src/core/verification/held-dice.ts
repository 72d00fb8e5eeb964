import { DiceError } from '../errors';
import { allHeld } from '../notation';
import { specOfReroll } from '../roll-spec';
import type { Visibility } from './chain';
import { isVisible, type LoggedRoll, type LogHead, type VisibleRoll } from './log-format';
import { type Background, cannotBeRolled, heldAsLogged } from './recompute';
import { attempt } from './shape';

/** Stands for a roll whose content the log withholds. */
const WITHHELD = Symbol('withheld');

/** Any roll of notation may be rerolled later, so each is kept, as a text of a few bytes a die. */
type PackedRoll = [seatId: string, Visibility, notation: string, dice: [number, number, number][]];

function pack({ seatId, visibility, content: { notation, dice } }: VisibleRoll): string {
  const draws = dice.map((die) => [die.face, Number(die.isRerolled), Number(die.isExploded)]);
  return JSON.stringify([seatId, visibility, notation, draws]);
}

function unpack(packed: string) {
  const [seatId, visibility, notation, draws] = JSON.parse(packed) as PackedRoll;
  const dice = draws.map(([face, rerolled, exploded]) => ({
    face,
    isRerolled: rerolled === 1,
    isExploded: exploded === 1,
  }));
  return { seatId, visibility, notation, dice };
}

const facesOf = (dice: readonly { face: number }[]) => dice.map(({ face }) => face);

/** Compares the dice that a roller or a reroll holds with the earlier roll that they came from. */
export class HeldDiceChecker {
  readonly #notationOfSource = new Map<string, string>();
  readonly #facesOfSource = new Map<string, number[] | typeof WITHHELD>();
  /** By sequence. Null once it has been rerolled. */
  readonly #rerollable = new Map<number, string | typeof WITHHELD | null>();

  constructor(private readonly head: LogHead) {}

  /** Takes the next roll that is not a draw. */
  add(roll: LoggedRoll): Background {
    const { sequence, sourceId } = roll;
    if (!isVisible(roll)) {
      if (sourceId === null) this.#rerollable.set(sequence, WITHHELD);
      else this.#facesOfSource.set(sourceId, WITHHELD);
      return {};
    }

    const { rerollOf } = roll.content;
    if (sourceId !== null && rerollOf === null) return this.#addToSource(roll, sourceId);
    // Format 1 has no rerolls.
    if (this.head.version > 1) this.#rerollable.set(sequence, pack(roll));
    return rerollOf === null ? { held: [] } : this.#addReroll(roll, rerollOf);
  }

  #addToSource({ content }: VisibleRoll, sourceId: string): Background {
    const { notation, dice } = content;
    const previousNotation = this.#notationOfSource.get(sourceId) ?? notation;
    const previousFaces = this.#facesOfSource.get(sourceId);
    this.#notationOfSource.set(sourceId, notation);
    this.#facesOfSource.set(sourceId, facesOf(dice));
    if (notation !== previousNotation) return { problem: 'its die or roller has changed size' };

    const held = heldAsLogged(content);
    if (previousFaces === WITHHELD) return { held, awaitsHiddenRoll: held.length > 0 };
    const changed = held.find(({ dieNumber, face }) => face !== previousFaces?.[dieNumber - 1]);
    if (!changed) return { held };
    return { problem: `held die ${changed.dieNumber} does not match the roller's previous roll` };
  }

  #addReroll({ sequence, seatId, content }: VisibleRoll, rerollOf: number): Background {
    const packed = rerollOf < sequence ? this.#rerollable.get(rerollOf) : undefined;
    if (packed === null) return { problem: `roll ${rerollOf} was already rerolled` };
    if (packed === undefined) {
      return { problem: `it rerolls roll ${rerollOf}, which is not an earlier roll of notation` };
    }
    this.#rerollable.set(rerollOf, null);
    if (packed === WITHHELD) return {};

    const old = unpack(packed);
    if (seatId !== old.seatId || content.notation !== old.notation) {
      return { problem: `its seat or notation is not that of roll ${rerollOf}, which it rerolls` };
    }

    // The log does not list the dice that were named. Both rolls have the same cascades, though of
    // other lengths: if 2d6! went from (6!, 2, 3) to ([6!], [2], 5), the second cascade is the fresh
    // one, and in the old roll that began at die 3.
    const logged = heldAsLogged(content);
    const heldCascades = new Set(logged.map(({ cascade }) => cascade));
    const dieNumbers = allHeld(old)
      .filter(({ cascade }, index, all) => cascade !== all[index - 1]?.cascade)
      .flatMap(({ cascade, dieNumber }) => (heldCascades.has(cascade) ? [] : dieNumber));
    const held = attempt(() => specOfReroll(old, dieNumbers).held);
    if (held instanceof DiceError) return { problem: cannotBeRolled(held) };
    const reroll = { dieNumbers, oldVisibility: old.visibility };
    if (facesOf(logged).join() === facesOf(held).join()) return { held, reroll };
    return { problem: `its held dice do not match roll ${rerollOf}, which it rerolls` };
  }
}
