import { badInput } from '../../errors';
import { LIMITS } from '../../limits';
import type { RandomSource } from '../../random/sampler';
import { tooManyDice } from '../errors';

/** A die that keeps the face that it had in an earlier roll. */
export interface HeldDie {
  /** Its place in the earlier roll's `dice`, from 1. */
  dieNumber: number;
  face: number;
  /**
   * Which cascade it belongs to, from 0. A cascade is a first draw with the rerolls and explosions
   * that follow from it, so in a roller each die is a cascade of its own.
   */
  cascade: number;
}

const diceDoNotFit = () => badInput('the dice that are given do not fit the notation');

/** Gives the faces of one roll: the old ones in a held cascade, and fresh ones in any other. */
export class FaceSupply {
  /** Whether the current cascade is held. */
  isHeld = false;
  #cascade = -1;
  #drawn = 0;
  #heldUsed = 0;

  /** Fresh faces are drawn at random, or are given as a list. Both lists are in the order drawn. */
  constructor(
    private readonly fresh: RandomSource | readonly number[],
    private readonly held: readonly HeldDie[] = [],
  ) {}

  startCascade(): void {
    this.#cascade++;
    this.isHeld = this.held[this.#heldUsed]?.cascade === this.#cascade;
  }

  /** The next face of a die numbered from 1 to `sides`, or of one with `listedFaces`. */
  next(sides: number, listedFaces?: readonly number[]): number {
    if (++this.#drawn > LIMITS.diceInRoll) throw tooManyDice();
    const { fresh } = this;
    let face;
    if (this.isHeld) {
      const die = this.held[this.#heldUsed++];
      if (die?.cascade === this.#cascade) face = die.face;
    } else if ('below' in fresh) {
      const index = fresh.below(sides);
      return listedFaces ? listedFaces[index]! : index + 1;
    } else face = fresh[this.#drawn - this.#heldUsed - 1];

    if (face === undefined) throw diceDoNotFit();
    const isFace =
      listedFaces?.includes(face) ?? (Number.isInteger(face) && face >= 1 && face <= sides);
    if (!isFace) throw diceDoNotFit();
    return face;
  }

  /** After the roll: no face that was given may be left over. */
  finish(): void {
    const given = 'below' in this.fresh ? 0 : this.fresh.length;
    if (this.#heldUsed < this.held.length || this.#drawn - this.#heldUsed < given) {
      throw diceDoNotFit();
    }
  }
}
