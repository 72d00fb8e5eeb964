import { timingSafeEqual } from 'node:crypto';
import { DiceError } from '../core/errors';
import type { Seat } from '../models/seat';
import { hashOf, SEAT_PREFIX } from './tokens';

/**
 * `anonymous` came with no token to a server that has no API key. A `visitor` came with none to a
 * server that has one, and may only read the schema.
 */
export type Caller = Seat | 'apiKey' | 'anonymous' | 'visitor';

const unauthenticated = (message: string) => new DiceError('UNAUTHENTICATED', message);

export const keyNeeded = () =>
  unauthenticated(
    "this server needs its API key or a seat's token: send Authorization: Bearer TOKEN",
  );

/** Each gives only a seat that has not been removed. */
export interface SeatFinder {
  byToken(tokenHash: string): Promise<Seat | undefined>;
  byId(id: string): Promise<Seat | undefined>;
}

export class Authenticator {
  readonly #keyHash: Buffer | undefined;

  constructor(
    apiKey: string | undefined,
    private readonly seats: SeatFinder,
  ) {
    this.#keyHash = apiKey === undefined ? undefined : Buffer.from(hashOf(apiKey));
  }

  /** `seatId` is the header `Dice-Seat`, with which the API key acts as that seat. */
  identify(authorization: unknown, seatId?: unknown): Promise<Caller> {
    return seatId == null ? this.#holderOf(authorization) : this.#actAs(seatId, authorization);
  }

  async #actAs(seatId: unknown, authorization: unknown): Promise<Seat> {
    if ((await this.#holderOf(authorization)) !== 'apiKey') {
      throw unauthenticated("only the server's API key may act as a seat with Dice-Seat");
    }
    const seat = typeof seatId === 'string' && (await this.seats.byId(seatId.trim()));
    if (seat) return { ...seat, isActedByKey: true };
    throw unauthenticated('Dice-Seat must be the id of a seat that has not been removed');
  }

  async #holderOf(authorization: unknown): Promise<Caller> {
    if (authorization == null || authorization === '') {
      return this.#keyHash ? 'visitor' : 'anonymous';
    }
    const token =
      typeof authorization === 'string' && /^ *bearer +(\S+)\s*$/i.exec(authorization)?.[1];
    if (!token) throw unauthenticated('expected authorization in the form Bearer TOKEN');

    const hash = hashOf(token);
    if (this.#keyHash && timingSafeEqual(this.#keyHash, Buffer.from(hash))) return 'apiKey';
    const seat = token.startsWith(SEAT_PREFIX) && (await this.seats.byToken(hash));
    if (seat) return seat;
    throw unauthenticated('this token is unknown, or its seat has been removed');
  }

  /** Whether the caller may see what concerns the whole server. */
  async isOperator(authorization: unknown): Promise<boolean> {
    return !this.#keyHash || (await this.identify(authorization)) === 'apiKey';
  }
}
