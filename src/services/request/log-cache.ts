import { LRUCache } from 'lru-cache';
import type { RollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Table } from '../../models/table';

const MAX_ROLL_BYTES = 16_000_000;
const BYTES_PER_RECORD = 1_500;
const MAX_SEATS = 10_000;
const RECENT_ROLLS = 200;

/** Rolls further from the end of a log are seldom read twice, and keeping them slows everything. */
export const isRecent = ({ rollCount }: Table, sequence: number) =>
  rollCount - sequence < RECENT_ROLLS;

/**
 * The rolls and seats that tables' pages and subscribers have lately read. A roll changes only by
 * being revealed, and its table counts reveals and changes of seats. So every look-up takes a table
 * that has just been read, and what another instance has revealed or deleted is never served stale.
 *
 * A table is known by its hidden commitment, which a restore replaces before any number is used again.
 */
export class LogCache {
  readonly #rolls = new LRUCache<string, { roll: RollRecord; revealCount: number }>({
    maxSize: MAX_ROLL_BYTES,
    sizeCalculation: ({ roll }) => BYTES_PER_RECORD + (roll.content ? roll.size : 0),
  });
  readonly #seats = new LRUCache<string, { seat: Seat; seatChangeCount: number }>({
    max: MAX_SEATS,
  });

  roll({ hiddenCommitment, revealCount }: Table, sequence: number): RollRecord | undefined {
    const known = this.#rolls.get(hiddenCommitment + sequence);
    return known && (!known.roll.isHidden || known.revealCount >= revealCount)
      ? known.roll
      : undefined;
  }

  /** Those from `first` on, as far as `last` or the first one that is not here. */
  rollsFrom(table: Table, first: number, last: number): RollRecord[] {
    const rolls = [];
    for (let sequence = first; sequence <= last; sequence++) {
      const roll = this.roll(table, sequence);
      if (!roll) break;
      rolls.push(roll);
    }
    return rolls;
  }

  /** The rolls must have been read after the table. */
  addRolls(table: Table, rolls: RollRecord[]): void {
    const { hiddenCommitment, revealCount } = table;
    for (const read of rolls) {
      const roll = isRecent(table, read.sequence!) ? decodedOnce(read) : read;
      this.#rolls.set(hiddenCommitment + roll.sequence, { roll, revealCount });
    }
  }

  seat({ hiddenCommitment, seatChangeCount }: Table, id: string): Seat | undefined {
    const known = this.#seats.get(hiddenCommitment + id);
    return known && known.seatChangeCount >= seatChangeCount ? known.seat : undefined;
  }

  /** The seat must have been read after the table. */
  addSeat({ hiddenCommitment, seatChangeCount }: Table, seat: Seat): void {
    this.#seats.set(hiddenCommitment + seat.id, { seat, seatChangeCount });
  }
}

function decodedOnce(roll: RollRecord): RollRecord {
  const { content } = roll;
  if (!content) return roll;
  let dice: ReturnType<typeof content.readDice> | undefined;
  return { ...roll, content: { ...content, readDice: () => (dice ??= content.readDice()) } };
}
