// Who sees what. Every roll and thing passes through here on its way from storage to a
// resolver, and nothing else makes the classes that resolvers return.
import { HiddenRoll } from '../models/log-entry';
import type {
  RollableRecord,
  RollRecord,
  ThingKind,
  ThingRecords,
  WholeRollRecord,
} from '../models/records';
import { Roll } from '../models/roll';
import type { Seat } from '../models/seat';
import { StoredDiceRoller, StoredDie, StoredFactory } from '../models/stored';
import { StoredBag } from '../models/stored-bag';
import type { Table } from '../models/table';
import { forbidden } from './access';

/** The class that a caller gets for each kind of thing. */
export interface Shown {
  dice: StoredDie;
  diceRollers: StoredDiceRoller;
  factories: StoredFactory;
  bags: StoredBag;
}

const SHOW: { [Kind in ThingKind]: (record: ThingRecords[Kind], view: View) => Shown[Kind] } = {
  dice: (die, view) =>
    view.isCovered(die) ? new StoredDie({ ...die, dots: 0 }, true) : new StoredDie(die),
  diceRollers: (roller, view) =>
    view.isCovered(roller)
      ? new StoredDiceRoller({ ...roller, faces: [] }, true)
      : new StoredDiceRoller(roller),
  factories: (factory) => new StoredFactory(factory),
  // Even the seat that drew hidden is not shown what is left, since others may have too.
  bags: (bag, view) =>
    bag.isCovered && !view.isHost ? new StoredBag({ ...bag, left: [] }, true) : new StoredBag(bag),
};

export class View {
  constructor(
    private readonly seat: Seat | null,
    private readonly hasApiKey = false,
  ) {}

  get isHost(): boolean {
    return this.seat?.role === 'HOST';
  }

  maySee({ isHidden, visibility, seatId }: RollRecord): boolean {
    return !isHidden || this.#seesWhatIsHiddenBy(visibility === 'BLIND' ? null : seatId);
  }

  isCovered({ hiddenBy }: RollableRecord): boolean {
    return hiddenBy !== null && !this.#seesWhatIsHiddenBy(hiddenBy);
  }

  #seesWhatIsHiddenBy(seatId: string | null): boolean {
    return this.isHost || this.seat?.id === seatId;
  }

  assertMaySee(record: RollRecord): void {
    if (!this.maySee(record)) throw forbidden('that roll is hidden from your seat');
  }

  externalIdOf({ externalId }: Seat | Table): string | null {
    return this.hasApiKey || this.isHost ? externalId : null;
  }

  roll(record: WholeRollRecord): Roll {
    this.assertMaySee(record);
    return new Roll(record);
  }

  hiddenRoll(record: RollRecord): HiddenRoll {
    return new HiddenRoll(record);
  }

  thing<Kind extends ThingKind>(kind: Kind, record: ThingRecords[Kind]): Shown[Kind] {
    return SHOW[kind](record, this);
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
