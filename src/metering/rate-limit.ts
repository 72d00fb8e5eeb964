import { LRUCache } from 'lru-cache';
import { DiceError } from '../core/errors';
import { formatNumber } from '../core/limits';

const WINDOW_MS = 60_000;
const MAX_CLIENTS = 50_000;
/** A write of up to this size, such as any ordinary roll, is covered by its request. */
const ORDINARY_WRITE_BYTES = 2_000;
const STORED_BYTES_PER_REQUEST = 1_000;

export class RateLimited extends DiceError {
  constructor(
    limit: number,
    readonly retryAfterSeconds: number,
  ) {
    super(
      'RATE_LIMITED',
      `a client may make ${formatNumber(limit)} requests a minute, and each kB of a large write counts as one: try again in ${retryAfterSeconds} seconds`,
    );
  }
}

/** Counts each client's requests, and what they store, a minute at a time. */
export class RateLimit {
  readonly #windows = new LRUCache<string, { endsAt: number; count: number }>({ max: MAX_CLIENTS });

  /** A `perMinute` of 0 is no limit. */
  constructor(private readonly perMinute: number) {}

  /** An HTTP request, or a subscription on a socket. */
  countRequest(client: string): void {
    this.#count(client, 1);
  }

  countStored(client: string, bytes: number): void {
    const beyondOrdinary = bytes - ORDINARY_WRITE_BYTES;
    if (beyondOrdinary > 0) this.#count(client, beyondOrdinary / STORED_BYTES_PER_REQUEST);
  }

  /** The last thing counted may go past the limit, or a write larger than it could never be made. */
  #count(client: string, requests: number): void {
    if (this.perMinute === 0) return;
    const now = performance.now();
    let window = this.#windows.get(client);
    if (!window || window.endsAt <= now) {
      this.#windows.set(client, (window = { endsAt: now + WINDOW_MS, count: 0 }));
    }
    if (window.count >= this.perMinute) {
      throw new RateLimited(this.perMinute, Math.ceil((window.endsAt - now) / 1000));
    }
    window.count += requests;
  }
}
