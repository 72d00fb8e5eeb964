import { versionOf } from '../random/derivation';
import { logHashOf, sealOf } from './chain';
import { isChained, type LoggedRoll, readChainedEntry } from './log-format';
import { ShapeError } from './shape';

/** Whether an entry of the API has the hash that follows from `previous`. False if it lacks a field. */
export function followsFrom(previous: string, tableId: string, json: unknown): boolean {
  try {
    const roll = readChainedEntry(json);
    return isChained(roll) && logHashOf(previous, tableId, roll) === roll.logHash;
  } catch (error) {
    if (error instanceof ShapeError) return false;
    throw error;
  }
}

/** Follows the chain of hashes. */
export class LinkChecker {
  /** The latest so far. */
  logHash: string | null = null;
  readonly #ids = new Set<string>();

  /** `tableId` is null in format 1, which has no chain. */
  constructor(private readonly tableId: string | null) {}

  /** Takes the next roll, and says what is wrong with its seal or its link. */
  add(roll: LoggedRoll): string | undefined {
    if (!isChained(roll) || this.tableId === null) return this.#problemWithUnchained(roll);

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
