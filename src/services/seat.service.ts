import { randomUUID } from 'node:crypto';
import { forbidden, notFound } from '../auth/access';
import { hashOf, newSeatToken } from '../auth/tokens';
import type { Role, Seat, SeatGrant } from '../models/seat';
import { type Change, makeChange } from './request/change';
import type { Transaction } from './request/storage';
import { assertRoomAtTable } from './request/table-limits';
import { bytesOfRecords, Service } from './request/service';

export async function insertSeat(
  { seats }: Transaction,
  details: Pick<Seat, 'tableId' | 'name' | 'role' | 'tokenHash'> & { externalId?: string },
): Promise<Seat> {
  assertRoomAtTable(await seats.countActiveAtTable(details.tableId), 'seats');
  const seat = {
    id: randomUUID(),
    externalId: null,
    isRemoved: false,
    rollCount: 0,
    ...details,
  };
  await seats.insert(seat);
  return seat;
}

/**
 * A change that gives a seat a token. Only a hash of a token is stored, so a retry cannot give the
 * first token again. It gives a second one, which works for as long as the first does.
 */
export function grantOfToken(
  storeSeat: (transaction: Transaction, tokenHash: string) => Promise<Seat>,
): Change<SeatGrant> {
  const token = newSeatToken();
  return {
    async apply(transaction) {
      const { id, tokenHash } = await storeSeat(transaction, hashOf(token));
      return `${id} ${tokenHash}`;
    },
    async answer({ seats }, reference, isRetry) {
      const [id = '', tokenHash] = reference.split(' ');
      const seat = await seats.findActive(id);
      if (!seat) throw notFound('seat');
      if (seat.tokenHash !== tokenHash) {
        throw forbidden('this seat has been given a newer token since that key was first used');
      }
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

  findAtTable(tableId: string): Promise<Seat[]> {
    return this.storage.read(({ seats }) => seats.findActiveAtTable(tableId), bytesOfRecords);
  }

  async findTurnOrder(tableId: string): Promise<Seat[]> {
    const all = await this.storage.read(
      ({ seats }) => seats.findTurnOrder(tableId),
      bytesOfRecords,
    );
    return all.filter(({ isRemoved }) => !isRemoved);
  }

  async create(name: string, role: Role): Promise<SeatGrant> {
    const { tableId } = this.access.permitSeat('manage seats');
    const grant = grantOfToken((transaction, tokenHash) =>
      insertSeat(transaction, { tableId, name, role, tokenHash }),
    );
    return makeChange(this.scope, grant);
  }

  remove(id: string): Promise<string> {
    return makeChange(this.scope, {
      apply: async ({ seats }) => {
        const seat = this.access.found('seat', await seats.findActive(id));
        this.access.permit('manage seats');
        const all = await seats.findActiveAtTable(seat.tableId);
        if (!all.some((other) => other.role === 'HOST' && other.id !== id)) {
          throw forbidden('the last host cannot be removed: add another, or delete the table');
        }
        await seats.endTokens({ ...seat, isRemoved: true });
        return id;
      },
      answer: () => id,
    });
  }

  async reissueToken(id: string): Promise<SeatGrant> {
    const { tableId } = this.access.hasApiKey
      ? ((await this.findReferenced(id)) ?? {})
      : this.access.permitSeat('manage seats');
    const grant = grantOfToken(async ({ seats }, tokenHash) => {
      const seat = await seats.findActive(id);
      if (!seat || seat.tableId !== tableId) throw notFound('seat');
      await seats.endTokens({ ...seat, tokenHash });
      return { ...seat, tokenHash };
    });
    return makeChange(this.scope, { ...grant, tableId });
  }
}
