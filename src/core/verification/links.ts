import { versionOf } from '../random/derivation';
import { logHashOf, sealOf } from './chain';
import { isChained, type LoggedRoll } from './log-format';

/** Follows the chain of hashes. */
export class LinkChecker {
  /** The latest so far. */
  logHash: string | null = null;
  readonly #ids = new Set<string>();

  /** Format 1 has no chain, and no `tableId`. */
  constructor(private readonly tableId = '') {}

  /** Takes the next roll, and says what is wrong with its seal or its link. */
  add(roll: LoggedRoll): string | undefined {
    if (!isChained(roll)) return this.#problemWithUnchained(roll);

    // The next roll is checked against the logged hash, so that one break is reported once.
    const previous = this.logHash;
    this.logHash = roll.logHash;

    if (this.#ids.has(roll.id)) return 'an earlier roll has its id';
    this.#ids.add(roll.id);
    if (roll.content && sealOf(roll.content) !== roll.seal)
      return 'its content does not match its seal';
    if (logHashOf(previous, this.tableId, roll) === roll.logHash) return undefined;
    return 'its logHash does not follow from it and the roll before it';
  }

  #problemWithUnchained(roll: LoggedRoll): string | undefined {
    if (this.logHash !== null) return 'it is not in the chain, though an earlier roll is';
    // These came with the chain or after it, so no roll from before it has them.
    const { visibility, groupId, content } = roll;
    if (visibility !== 'OPEN' || groupId !== null || (content && content.rerollOf !== null)) {
      return 'it is hidden, grouped or a reroll, but is not in the chain';
    }
    if (versionOf(roll) > 1) return 'it is a draw or was made for a seat, but is not in the chain';
    return undefined;
  }
}
