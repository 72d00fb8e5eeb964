// Who sees what. Every roll, die, roller and bag passes through here on its way from storage to a
// resolver, and nothing else makes the classes that resolvers return.
import { HiddenRoll } from '../models/log-entry';
import type {
  BagRecord,
  DiceRollerRecord,
  DieRecord,
  RollableRecord,
  RollRecord,
  WholeRollRecord,
} from '../models/records';
import { Roll } from '../models/roll';
import type { Seat } from '../models/seat';
import { StoredDiceRoller, StoredDie } from '../models/stored';
import { StoredBag } from '../models/stored-bag';
import type { Table } from '../models/table';
import { forbidden } from './access';

export class View {
  constructor(
    private readonly seat: Seat | null,
    private readonly hasApiKey = false,
  ) {}

  maySee({ isHidden, visibility, seatId }: RollRecord): boolean {
    return !isHidden || this.#seesWhatIsHiddenBy(visibility === 'BLIND' ? null : seatId);
  }

  isCovered({ hiddenBy }: RollableRecord): boolean {
    return hiddenBy !== null && !this.#seesWhatIsHiddenBy(hiddenBy);
  }

  #seesWhatIsHiddenBy(seatId: string | null): boolean {
    return this.seat?.role === 'HOST' || this.seat?.id === seatId;
  }

  assertMaySee(record: RollRecord): void {
    if (!this.maySee(record)) throw forbidden('that roll is hidden from your seat');
  }

  externalIdOf({ externalId }: Seat | Table): string | null {
    return this.hasApiKey || this.seat?.role === 'HOST' ? externalId : null;
  }

  roll(record: WholeRollRecord): Roll {
    this.assertMaySee(record);
    return new Roll(record);
  }

  hiddenRoll(record: RollRecord): HiddenRoll {
    return new HiddenRoll(record);
  }

  die(record: DieRecord): StoredDie {
    if (!this.isCovered(record)) return new StoredDie(record);
    return new StoredDie({ ...record, dots: 0 }, true);
  }

  diceRoller(record: DiceRollerRecord): StoredDiceRoller {
    if (!this.isCovered(record)) return new StoredDiceRoller(record);
    return new StoredDiceRoller({ ...record, faces: [] }, true);
  }

  /** Even the seat that drew hidden is not shown what is left, since others may have too. */
  bag(record: BagRecord): StoredBag {
    if (!record.isCovered || this.seat?.role === 'HOST') return new StoredBag(record);
    return new StoredBag({ ...record, left: [] }, true);
  }
}

/** Seats that see the same things, and a seat to read as on behalf of them all. */
export interface Audience {
  name: string;
  seat: Seat;
}

export function audienceOf(seat: Seat, table: Table, roll: RollRecord | undefined): Audience {
  if (seat.role === 'HOST') return { name: 'hosts', seat };
  // A spectator still sees the hidden rolls that it made in another role.
  const mayHaveRolled = seat.role === 'PLAYER' || seat.rollCount > 0;
  const isOwnSecret = roll?.isHidden && roll.seatId === seat.id;
  if (isOwnSecret || (table.hasPlayerSecrets && mayHaveRolled)) return { name: seat.id, seat };
  // Not the seat itself, which may make a hidden roll while the others' response is being read.
  return { name: 'everyone', seat: { ...seat, id: '', role: 'SPECTATOR' } };
}
