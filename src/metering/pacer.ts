import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';

/** The work done in one turn, in values of a response: about ten milliseconds. */
export const TURN_COST = 8_000;

/** All pacers take their turns in order, one in each pass of the event loop. */
const turns = pLimit(1);

/**
 * Spreads one caller's work over turns, so that others get in between. Work that fits in the first
 * turn never waits. A pacer asks for its next turn only when it has had the one before, so callers
 * with much to do go round in a circle.
 */
export class Pacer {
  #costInLastTurn = 0;
  /** The last turn that work is waiting for; undefined when none is. */
  #lastTurn: Promise<void> | undefined;

  /** Gives undefined when work of this cost may start at once, or else the turn to wait for. */
  spend(cost: number): Promise<void> | undefined {
    const isFull = this.#costInLastTurn > 0 && this.#costInLastTurn + cost > TURN_COST;
    if (isFull) this.addTurn();
    this.#costInLastTurn += cost;
    return this.#lastTurn;
  }

  /** Makes all later work wait for a new turn, which does not come before `condition` resolves. */
  addTurn(condition?: Promise<void>): void {
    const turn = Promise.all([this.#lastTurn, condition])
      .then(() => turns(() => setImmediate()))
      .then(() => {
        if (this.#lastTurn === turn) this.#lastTurn = undefined;
      });
    this.#lastTurn = turn;
    this.#costInLastTurn = 0;
  }
}
