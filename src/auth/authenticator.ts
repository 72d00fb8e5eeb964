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

type Keys = Partial<Record<'apiKey' | 'previousApiKey' | 'metricsKey', string>>;

const hashesOf = (...keys: (string | undefined)[]) =>
  keys.filter((key) => key !== undefined).map((key) => Buffer.from(hashOf(key)));

const isAmong = (hashes: Buffer[], hash: string) =>
  hashes.some((each) => timingSafeEqual(each, Buffer.from(hash)));

function tokenIn(authorization: unknown): string | undefined {
  if (authorization == null || authorization === '') return undefined;
  const token =
    typeof authorization === 'string' && /^ *bearer +(\S+)\s*$/i.exec(authorization)?.[1];
  if (token) return token;
  throw unauthenticated('expected authorization in the form Bearer TOKEN');
}

export class Authenticator {
  readonly #apiKeys: Buffer[];
  readonly #metricsKeys: Buffer[];

  constructor(
    { apiKey, previousApiKey, metricsKey }: Keys,
    private readonly seats: SeatFinder,
  ) {
    this.#apiKeys = hashesOf(apiKey, previousApiKey);
    this.#metricsKeys = hashesOf(apiKey, previousApiKey, metricsKey);
  }

  /** `seatId` is the header `Dice-Seat`, with which the API key acts as that seat. */
  async identify(authorization: unknown, seatId?: unknown): Promise<Caller> {
    const holder = await this.#holderOf(authorization);
    if (seatId == null) return holder;
    if (holder !== 'apiKey') {
      throw unauthenticated("only the server's API key may act as a seat with Dice-Seat");
    }
    const seat = typeof seatId === 'string' && (await this.seats.byId(seatId.trim()));
    if (seat) return { ...seat, isActedByKey: true };
    throw unauthenticated('Dice-Seat must be the id of a seat that has not been removed');
  }

  async #holderOf(authorization: unknown): Promise<Caller> {
    const token = tokenIn(authorization);
    if (!token) return this.#apiKeys.length > 0 ? 'visitor' : 'anonymous';

    const hash = hashOf(token);
    if (isAmong(this.#apiKeys, hash)) return 'apiKey';
    const seat = token.startsWith(SEAT_PREFIX) && (await this.seats.byToken(hash));
    if (seat) return seat;
    throw unauthenticated('this token is unknown, or its seat has been removed');
  }

  /** The metrics are open only on a server that has no key of any kind. */
  permitMetrics(authorization: unknown): void {
    const keys = this.#metricsKeys;
    if (keys.length === 0 || isAmong(keys, hashOf(tokenIn(authorization) ?? ''))) return;
    throw unauthenticated('the metrics need the metrics key or the API key');
  }
}
