import { allHeld, diceTermsOf, type DieResult, drawsOnce, readNotation } from '../notation';
import { type HeldDie, specOfReroll } from '../roll-spec';
import type { SealedContent, Visibility } from './chain';
import { isVisible, type LoggedRoll, type LogHead, type VisibleRoll } from './log-format';

/** What a reroll must have been asked for, going by the roll that it rerolls. */
export interface Reroll {
  /** The dice of that roll that were drawn again. */
  dieNumbers: number[];
  oldVisibility: Visibility;
}

export interface HeldCheck {
  reroll?: Reroll;
  /** The dice to recompute the roll with. Absent when they are wrong, or cannot be known yet. */
  held?: readonly HeldDie[];
  /** True when they come from a roll that the log withholds, so that they cannot be compared yet. */
  awaitsHiddenRoll?: boolean;
  problem?: string;
}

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

/** The indexes of the draws that begin a cascade: a first draw, with its rerolls and explosions. */
const cascadeStartsOf = (dice: readonly Pick<DieResult, 'isRerolled' | 'isExploded'>[]) =>
  dice.flatMap((_, index) =>
    dice[index - 1]?.isRerolled || dice[index - 1]?.isExploded ? [] : [index],
  );

/** The dice that a roll says that it holds, numbered by their places in that roll itself. */
export const heldAsLogged = (roll: SealedContent): HeldDie[] =>
  allHeld(roll).filter((_, index) => roll.dice[index]!.isHeld);

/** Whether a reroll's held dice may have had other places, as after a die that can explode. */
export function mayBeRenumbered({ rerollOf, notation, dice }: SealedContent): boolean {
  const firstFresh = dice.findIndex(({ isHeld }) => !isHeld);
  if (rerollOf === null || !dice.slice(firstFresh).some(({ isHeld }) => isHeld)) return false;
  const terms = diceTermsOf(readNotation(notation).expression);
  return terms.some(({ model }) => !drawsOnce(model));
}

/** Compares the dice that a roller or a reroll holds with the earlier roll that they came from. */
export class HeldDiceChecker {
  readonly #notationOfSource = new Map<string, string>();
  readonly #facesOfSource = new Map<string, number[] | typeof WITHHELD>();
  /** By sequence. Null once it has been rerolled. */
  readonly #rerollable = new Map<number, string | typeof WITHHELD | null>();

  constructor(private readonly head: LogHead) {}

  /** Takes the next roll. Throws a DiceError for a reroll that the rules forbid. */
  add(roll: LoggedRoll): HeldCheck {
    const { sequence, sourceId } = roll;
    if (roll.draw) return { held: [] };
    if (!isVisible(roll)) {
      if (sourceId === null) this.#rerollable.set(sequence, WITHHELD);
      else this.#facesOfSource.set(sourceId, WITHHELD);
      return {};
    }

    const { rerollOf } = roll.content;
    if (sourceId !== null) return this.#addToSource(roll, sourceId);
    // Format 1 has no rerolls.
    if (this.head.version > 1) this.#rerollable.set(sequence, pack(roll));
    return rerollOf === null ? { held: [] } : this.#addReroll(roll, rerollOf);
  }

  #addToSource({ content }: VisibleRoll, sourceId: string): HeldCheck {
    const { notation, dice } = content;
    const previousNotation = this.#notationOfSource.get(sourceId) ?? notation;
    const previousFaces = this.#facesOfSource.get(sourceId);
    const faces = dice.map(({ face }) => face);
    this.#notationOfSource.set(sourceId, notation);
    this.#facesOfSource.set(sourceId, faces);
    if (notation !== previousNotation) return { problem: 'its die or roller has changed size' };

    const held = heldAsLogged(content);
    if (previousFaces === WITHHELD) return { held, awaitsHiddenRoll: held.length > 0 };
    const changed = held.find(({ dieNumber, face }) => face !== previousFaces?.[dieNumber - 1]);
    if (!changed) return { held };
    return { problem: `held die ${changed.dieNumber} does not match the roller's previous roll` };
  }

  #addReroll({ sequence, seatId, content }: VisibleRoll, rerollOf: number): HeldCheck {
    const packed = rerollOf < sequence ? this.#rerollable.get(rerollOf) : undefined;
    if (packed === null) return { problem: `roll ${rerollOf} was already rerolled` };
    if (packed === undefined) {
      return { problem: `it rerolls roll ${rerollOf}, which is not an earlier roll of notation` };
    }
    this.#rerollable.set(rerollOf, null);
    if (packed === WITHHELD) return { awaitsHiddenRoll: true };

    const old = unpack(packed);
    if (seatId !== old.seatId || content.notation !== old.notation) {
      return { problem: `its seat or notation is not that of roll ${rerollOf}, which it rerolls` };
    }

    // The log does not list the dice that were named. Both rolls have the same cascades, though of
    // other lengths: if 2d6! went from (6!, 2, 3) to ([6!], [2], 5), the second cascade is the fresh
    // one, and in the old roll that began at die 3.
    const starts = cascadeStartsOf(content.dice);
    const dieNumbers = cascadeStartsOf(old.dice).flatMap((oldStart, cascade) =>
      content.dice[starts[cascade] ?? -1]?.isHeld ? [] : [oldStart + 1],
    );
    const { held } = specOfReroll(old, dieNumbers);
    const heldFaces = content.dice.filter(({ isHeld }) => isHeld).map(({ face }) => face);
    const reroll = { dieNumbers, oldVisibility: old.visibility };
    if (heldFaces.join() === held.map(({ face }) => face).join()) return { held, reroll };
    return { problem: `its held dice do not match roll ${rerollOf}, which it rerolls` };
  }
}
