import { GraphQLError, type GraphQLResolveInfo } from 'graphql';
import { DiceError } from '../core/errors';
import { LIMITS } from '../core/limits';
import { SLICE_VALUES } from './event-loop';
import type { Release } from './fair-semaphore';
import { Pacer } from './pacer';
import type { Resources, StorageQueue } from './resources';
import { answerTooLarge, valuesOfBytes } from './units';

/**
 * Thrown by every field that is left once an execution has been cut off. Having a path, it is used
 * as it is, where graphql-js would otherwise build a new error for each field.
 */
export const CUT = new GraphQLError('cut', { path: [] });

export const callerLeft = () => new DiceError('UNAVAILABLE', 'the caller went away');

/** Whom an execution is for. */
export interface Client {
  /** The same for all the requests and sockets that have one share of the server. */
  readonly name: string;
  /** Aborts with `callerLeft()` when the caller goes away. */
  readonly signal: AbortSignal;
  /** As `signal.aborted`, for executions that need no signal made for them. */
  readonly isGone: boolean;
}

/** What a service sees of its request's meter. All amounts but bytes are in values: see units.ts. */
export interface Pacing {
  /** The client's name, for a FairSemaphore. */
  readonly client: string;
  /** Aborts when the caller goes away. */
  readonly signal: AbortSignal;
  /** Counts towards the limit on an answer. Past it, the next `spend` throws. */
  charge(values: number, bytes: number): void;
  /**
   * Await it between pieces of work. It lets others in when the client has had its slice of time,
   * by these amounts or by the clock, and throws once the request is cut off.
   */
  spend(values: number): Promise<void> | undefined;
  /** Await it before holding this many values in memory. */
  makeRoom(values: number): Promise<void> | undefined;
  /** Runs `work` within the client's share of one of the queues to storage. */
  inQueue<T>(queue: StorageQueue, amount: number, work: () => Promise<T>): Promise<T>;
  /** Counts the most that one write could store against the rate limit. Throws RATE_LIMITED. */
  countStored(bytes: number): void;
}

/** Keeps the account of one execution, paces it, and cuts it off when it must. */
export class Meter implements Pacing {
  /** Why the execution was cut off, once it has been. */
  reason: DiceError | undefined;
  /** The root fields that were left unfinished, each with whether its resolver had run. */
  readonly cutRoots = new Map<string, boolean>();

  /** Set while the answer waits for room to grow. */
  pendingRoom: Promise<unknown> | undefined;

  #values = 0;
  #bytes = 0;
  #isOver = false;
  /** How many of the memory's steps the answer has outgrown. */
  #step = 0;
  #room: Promise<Release | undefined> | undefined;
  readonly #pacer: Pacer;

  constructor(
    private readonly resources: Resources,
    private readonly caller: Client,
  ) {
    this.#pacer = new Pacer(caller.name);
  }

  get client(): string {
    return this.caller.name;
  }

  get signal(): AbortSignal {
    return this.caller.signal;
  }

  charge(values: number, bytes: number): void {
    this.#values += values;
    this.#bytes += bytes;
    const size = Math.max(this.#values, valuesOfBytes(this.#bytes));
    if (size > LIMITS.answerValues) this.#cutOff(answerTooLarge);
    else this.#growTo(size);
  }

  spend(values: number): Promise<void> | undefined {
    if (this.#isOver) throw CUT;
    return this.pace(values)?.then(() => {
      if (this.#isOver) throw CUT;
    });
  }

  makeRoom(values: number): Promise<void> | undefined {
    this.#growTo(Math.min(values, LIMITS.answerValues));
    return this.spend(Math.min(values / 8, SLICE_VALUES));
  }

  async inQueue<T>(queue: StorageQueue, amount: number, work: () => Promise<T>): Promise<T> {
    const semaphore = this.resources.storage[queue];
    const release =
      semaphore.tryAcquire(this.client, amount) ??
      (await semaphore.acquire(this.client, amount, this.signal));
    try {
      return await work();
    } finally {
      release();
    }
  }

  countStored(bytes: number): void {
    this.resources.rateLimit.countStored(this.client, bytes);
  }

  /** As `spend`, but it never throws: call `assertRunning` afterwards. */
  pace(values: number): Promise<void> | undefined {
    return this.#pacer.spend(values)?.then(() => {
      if (this.caller.isGone) this.#cutOff(callerLeft);
    });
  }

  assertRunning({ path }: GraphQLResolveInfo, hasResolved: boolean): void {
    if (!this.#isOver) return;
    const hasRootResolved = hasResolved || path.prev !== undefined;
    while (path.prev) path = path.prev;
    this.cutRoots.set(String(path.key), hasRootResolved);
    throw CUT;
  }

  /** Also stops the fields that are still running under a result that an error has made null. */
  finish(): void {
    this.#isOver = true;
    // By the next pass of the event loop, the answer has been handed over and counts as unsent.
    void this.#room?.then((release) => release && setImmediate(release));
  }

  #growTo(values: number): void {
    while (values > this.resources.answerMemory.steps[this.#step]! && !this.#isOver) {
      const room = this.#changeRoom(this.#room, this.#step++).finally(() => {
        if (this.pendingRoom === room) this.pendingRoom = undefined;
      });
      this.#room = this.pendingRoom = room;
      this.#pacer.addSlice(room);
    }
  }

  async #changeRoom(smaller: Promise<Release | undefined> | undefined, step: number) {
    (await smaller)?.();
    if (this.#isOver) return undefined;
    try {
      return await this.resources.answerMemory.acquire(step, this.client, this.signal);
    } catch (error) {
      this.#cutOff(() => error as DiceError);
      return undefined;
    }
  }

  #cutOff(reason: () => DiceError): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.reason = reason();
  }
}
