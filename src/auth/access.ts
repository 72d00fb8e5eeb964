// Who may do what. What each caller may see is in view.ts.
import { DiceError } from '../core/errors';
import type { Role, Seat } from '../models/seat';

/** `OUTSIDE` is any caller with no seat, and `KEY` one with the API key; `OWNER` is a player, acting on what it owns or has rolled. */
type Permitted = Role | 'OUTSIDE' | 'KEY' | 'OWNER';

const PERMITTED = {
  'create dice, rollers or factories': ['OUTSIDE', 'PLAYER', 'HOST'],
  'roll notation': ['OUTSIDE', 'PLAYER', 'HOST'],
  'roll this': ['OUTSIDE', 'OWNER', 'HOST'],
  'roll for another seat': ['HOST'],
  'give this away': ['OUTSIDE', 'OWNER', 'HOST'],
  'give things away': ['OUTSIDE', 'PLAYER', 'HOST'],
  'give a die weights': ['OUTSIDE', 'HOST'],
  'fill a bag': ['OUTSIDE', 'HOST'],
  'draw from this': ['OUTSIDE', 'OWNER', 'HOST'],
  delete: ['OUTSIDE', 'HOST'],
  'create a table': ['OUTSIDE'],
  'hide a roll': ['PLAYER', 'HOST'],
  reroll: ['PLAYER', 'HOST'],
  'reroll this': ['OWNER', 'HOST'],
  'reveal a roll': ['PLAYER', 'HOST'],
  'reveal this': ['OWNER', 'HOST'],
  'reveal a blind roll': ['HOST'],
  'add a seat': ['HOST'],
  'manage seats': ['KEY', 'HOST'],
  'find a seat by its external id': ['KEY', 'HOST'],
  'delete the table': ['KEY', 'HOST'],
  "set the table's rules": ['HOST'],
  'reveal the secret': ['HOST'],
  'follow a table': ['SPECTATOR', 'PLAYER', 'HOST'],
} satisfies Record<string, Permitted[]>;

export type Action = keyof typeof PERMITTED;

type SeatAction = {
  [Each in Action]: (typeof PERMITTED)[Each][number] extends Role ? Each : never;
}[Action];

export const forbidden = (message: string) => new DiceError('FORBIDDEN', message);

export const notFound = (noun: string) =>
  new DiceError('NOT_FOUND', `there is no ${noun} with that id`);

export function existing<T>(noun: string, found: T | undefined): T {
  if (found) return found;
  throw notFound(noun);
}

export const seatIsGone = () =>
  new DiceError(
    'UNAUTHENTICATED',
    'this seat has been removed or given a new token, or its table deleted',
  );

/** The caller's role has changed since it was read. What was decided by it must be decided again. */
export class RoleChanged extends Error {
  constructor(readonly role: Role) {
    super('the role of this seat has changed');
  }
}

/** Gives `current`, which is the caller's seat as it is now, if the caller still has the same rights. */
export function stillSeated(caller: Seat, current: Seat | undefined): Seat {
  if (!current || current.isRemoved) throw seatIsGone();
  // The API key outlasts a seat's tokens, and none of an unclaimed seat's has ended.
  const needsToken = !caller.isActedByKey && !current.isUnclaimed;
  if (needsToken && caller.tokenHash !== current.tokenHash) throw seatIsGone();
  if (current.role !== caller.role) throw new RoleChanged(current.role);
  return current;
}

export class Access {
  /** The caller's scope: its table, or null for what is outside every table. */
  readonly tableId: string | null;

  /** `hasApiKey` is false for a key that acts as a seat, which has only the seat's rights. */
  constructor(
    readonly seat: Seat | null,
    readonly hasApiKey = false,
  ) {
    this.tableId = seat?.tableId ?? null;
  }

  /** The table's rules bind only players. */
  get isPlayer(): boolean {
    return this.seat?.role === 'PLAYER';
  }

  /** What is in another scope looks exactly like what does not exist. */
  inScope<T extends { tableId: string | null }>(record: T | undefined): T | undefined {
    return record?.tableId === this.tableId ? record : undefined;
  }

  found<T extends { tableId: string | null }>(noun: string, record: T | undefined): T {
    return existing(noun, this.inScope(record));
  }

  permit(action: Action, ownerId?: string | null): void {
    const permitted: Permitted[] = PERMITTED[action];
    const { seat } = this;
    if (permitted.includes(seat?.role ?? 'OUTSIDE')) return;
    if (this.hasApiKey && permitted.includes('KEY')) return;
    if (!seat) throw forbidden(`it takes a seat's token to ${action}`);

    if (seat.role !== 'PLAYER' || !permitted.includes('OWNER')) {
      throw forbidden(`a ${seat.role.toLowerCase()} may not ${action}`);
    }
    if (ownerId !== seat.id) throw forbidden(`only its owner or a host may ${action}`);
  }

  /** For an action that is permitted only at a table. Gives the caller's seat. */
  permitSeat(action: SeatAction): Seat {
    this.permit(action);
    return this.seat!;
  }

  /** For what a host may always do, and a player only under one of the table's rules. */
  permitByRule(action: Action, playersMay: boolean): void {
    this.permit(action);
    if (this.isPlayer && !playersMay) {
      throw forbidden(`the rules of this table do not let a player ${action}`);
    }
  }

  permitApiKey(action: string): void {
    if (this.hasApiKey) return;
    throw forbidden(`it takes the server's API key, with no Dice-Seat header, to ${action}`);
  }
}
