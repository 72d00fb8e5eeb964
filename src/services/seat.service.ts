import { randomUUID } from 'node:crypto';
import { existing, forbidden } from '../auth/access';
import { hashOf, newSeatToken } from '../auth/tokens';
import { badInput } from '../core/errors';
import { type Role, type Seat, type SeatGrant, takesTurns } from '../models/seat';
import { type Change, makeChange, tableIn } from './request/change';
import { listRead, Service } from './request/service';
import type { Transaction } from './request/storage';
import { assertRoomAtTable } from './request/table-limits';

/** What is left out, or null, stays as it is. */
export interface SeatChanges {
  name?: string | null;
  role?: Role | null;
}

export const SEATS_BY_EXTERNAL_ID = listRead(
  'seats by external id',
  ({ seats }, keys: [string, string][]) => seats.findByExternalIds(keys),
);
const SEATS = listRead('seats', ({ seats }, ids: string[]) => seats.findActiveAtTables(ids));
const TURN_ORDERS = listRead('turn orders', ({ seats }, ids: string[]) =>
  seats.findTurnOrders(ids),
);

export async function insertSeat(
  { seats }: Transaction,
  details: Pick<Seat, 'tableId' | 'name' | 'role' | 'tokenHash'> & Partial<Seat>,
): Promise<Seat> {
  assertRoomAtTable(await seats.countActiveAtTable(details.tableId), 'seats');
  const seat = {
    id: randomUUID(),
    externalId: null,
    isRemoved: false,
    isUnclaimed: false,
    rollCount: 0,
    ...details,
  };
  await seats.insert(seat);
  return seat;
}

export const wouldChange = (seat: Seat, { name, role }: SeatChanges) =>
  (name ?? seat.name) !== seat.name || (role ?? seat.role) !== seat.role;

/** Gives the seat's id. */
export async function changeSeat(transaction: Transaction, seat: Seat, changes: SeatChanges) {
  if (!wouldChange(seat, changes)) return seat.id;
  const changed = { ...seat, name: changes.name ?? seat.name, role: changes.role ?? seat.role };
  if (seat.role === 'HOST' && changed.role !== 'HOST') {
    await assertNotLastHost(transaction, seat, 'given another role');
    // It goes on seeing its own hidden rolls.
    if (seat.rollCount > 0) await transaction.tables.save(seat.tableId, { hasPlayerSecrets: true });
  }
  await transaction.seats.save(changed);
  return seat.id;
}

/** A back end can always give a table with an external id a new host. */
async function assertNotLastHost(transaction: Transaction, { id, tableId }: Seat, what: string) {
  if ((await tableIn(transaction, tableId)).externalId !== null) return;
  const [all = []] = await transaction.seats.findActiveAtTables([tableId]);
  if (all.some((other) => other.role === 'HOST' && other.id !== id)) return;
  throw forbidden(`the last host cannot be ${what}: add another, or delete the table`);
}

/**
 * A change that gives a seat a token. Only a hash of a token is stored, so a retry cannot give the
 * first token again. It gives a second one, which works for as long as the first does.
 *
 * `isAnonymous` is true where nothing but the idempotency key shows that a retry is its caller's.
 */
export function grantOfToken(
  storeSeat: (transaction: Transaction, tokenHash: string) => Promise<Seat>,
  isAnonymous = false,
): Change<SeatGrant> {
  const token = newSeatToken();
  return {
    async apply(transaction) {
      const { id, tokenHash } = await storeSeat(transaction, hashOf(token));
      return `${id} ${tokenHash}`;
    },
    async answer({ seats, lockTable }, reference, isRetry) {
      const [id = '', tokenHash] = reference.split(' ');
      const seat = existing('seat', await seats.findActive(id));
      if (isAnonymous && !seat.isUnclaimed) {
        throw forbidden(
          'the seat that this idempotency key made is in use, so the key gives no more tokens: for a new table, use a new key',
        );
      }
      if (seat.tokenHash !== tokenHash) {
        throw forbidden('this seat has been given a newer token since that key was first used');
      }
      // Without the lock, a retry could add its token just after a change has ended the seat's others.
      lockTable(seat.tableId);
      if (isRetry) await seats.insertExtraToken(id, hashOf(token));
      return { seat, token };
    },
  };
}

export class SeatService extends Service {
  viewer(): Seat | null {
    return this.access.seat;
  }

  /** The seat that a roll or a thing refers to, even if it has been removed. */
  findReferenced(id: string | null): Promise<Seat | undefined> | undefined {
    return id === null ? undefined : this.storage.load(({ seats }) => seats, id);
  }

  findAtTable(tableId: string, externalId?: string | null): Promise<Seat[]> {
    if (externalId == null) return this.storage.readOne(SEATS, tableId);
    this.access.permit('find a seat by its external id');
    return this.storage.readOne(SEATS_BY_EXTERNAL_ID, [tableId, externalId]);
  }

  async findTurnOrder(tableId: string): Promise<Seat[]> {
    return (await this.storage.readOne(TURN_ORDERS, tableId)).filter(takesTurns);
  }

  async create(name: string, role: Role): Promise<SeatGrant> {
    const { tableId } = this.access.permitSeat('add a seat');
    const grant = grantOfToken((transaction, tokenHash) =>
      insertSeat(transaction, { tableId, name, role, tokenHash }),
    );
    return makeChange(this.scope, grant);
  }

  async update(id: string, changes: SeatChanges): Promise<Seat> {
    const tableId = await this.#tableIdOf(id);
    const find = async ({ seats }: Transaction) => seatAt(tableId, (await seats.findMany([id]))[0]);
    return makeChange(this.scope, {
      tableId,
      apply: async (transaction) => {
        const seat = await find(transaction);
        const hasNewRole = wouldChange(seat, { role: changes.role });
        if (hasNewRole || id !== this.access.seat?.id) this.access.permit('manage seats');
        if (hasNewRole && seat.isRemoved) {
          throw badInput('a removed seat can be renamed, but has no role to change', {
            argument: 'role',
          });
        }
        return changeSeat(transaction, seat, changes);
      },
      answer: find,
    });
  }

  async remove(id: string): Promise<string> {
    const tableId = await this.#tableIdOf(id);
    return makeChange(this.scope, {
      tableId,
      apply: async (transaction) => {
        const seat = seatAt(tableId, await transaction.seats.findActive(id));
        this.access.permit('manage seats');
        if (seat.role === 'HOST') await assertNotLastHost(transaction, seat, 'removed');
        await transaction.seats.saveWithOneToken({ ...seat, isRemoved: true, externalId: null });
        return id;
      },
      answer: () => id,
    });
  }

  async reissueToken(id: string): Promise<SeatGrant> {
    this.access.permit('manage seats');
    const tableId = await this.#tableIdOf(id);
    const grant = grantOfToken(async ({ seats }, tokenHash) => {
      const seat = { ...seatAt(tableId, await seats.findActive(id)), tokenHash };
      await seats.saveWithOneToken(seat);
      return seat;
    });
    return makeChange(this.scope, { ...grant, tableId });
  }

  /** The table at which the caller may look for this seat. For the API key, that is any. */
  async #tableIdOf(seatId: string): Promise<string | undefined> {
    return (this.access.hasApiKey ? await this.findReferenced(seatId) : this.access.seat)?.tableId;
  }
}

const seatAt = (tableId: string | undefined, seat: Seat | undefined) =>
  existing('seat', seat?.tableId === tableId ? seat : undefined);
