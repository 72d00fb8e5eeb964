import { GraphQLError, type GraphQLResolveInfo } from 'graphql';
import { DiceError, limitExceeded } from '../core/errors';
import { LIMITS } from '../core/limits';
import type { Release } from './fair-semaphore';
import { Pacer } from './pacer';
import type { Resources, StorageQueue } from './resources';
import { ANSWER_LIMIT, SLICE_VALUES, valuesOfBytes } from './units';

/**
 * Thrown by every field that is left once an execution has been cut off. Having a path, it is used
 * as it is, where graphql-js would otherwise build a new error for each field.
 */
export const CUT_OFF = new GraphQLError('cut off', { path: [] });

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

/** What a service sees of its request's meter. */
export type Pacing = Pick<
  Meter,
  'client' | 'charge' | 'spend' | 'reserveMemory' | 'inQueue' | 'countStored' | 'scheduleBatch'
>;

/**
 * Keeps the account of one execution, paces it, and cuts it off when it must. All amounts but bytes
 * are in values: see units.ts.
 */
export class Meter {
  /** Why the execution was cut off, once it has been. */
  reason: DiceError | undefined;
  /** The root fields that were left unfinished, each with whether its resolver had run. */
  readonly unfinishedRoots = new Map<string, boolean>();
  /** Set while the answer waits for memory to grow into. */
  pendingMemory: Promise<unknown> | undefined;
  readonly pacer: Pacer;

  #values = 0;
  #bytes = 0;
  #isOver = false;
  /** How many of the memory's steps the answer has outgrown. */
  #step = 0;
  #memory: Promise<Release | undefined> | undefined;

  constructor(
    private readonly resources: Resources,
    readonly client: Client,
  ) {
    this.pacer = new Pacer(client.name);
  }

  /** Counts towards the limit on an answer. Past it, the next `spend` throws. */
  charge(values: number, bytes: number): void {
    this.#values += values;
    this.#bytes += bytes;
    const size = Math.max(this.#values, valuesOfBytes(this.#bytes));
    if (size <= LIMITS.answerValues) this.#growTo(size);
    else if (!this.#isOver) this.#cutOff(limitExceeded(ANSWER_LIMIT));
  }

  /**
   * Await it between pieces of work. It lets others in when the client has had its slice of time,
   * by these amounts or by the clock, and throws once the request is cut off or its caller has left.
   */
  spend(values: number): Promise<void> | undefined {
    this.assertRunning();
    return this.pacer.spend(values)?.then(() => this.assertRunning());
  }

  /** Await it before holding this many values in memory. */
  reserveMemory(values: number): Promise<void> | undefined {
    this.#growTo(Math.min(values, LIMITS.answerValues));
    return this.spend(Math.min(values / 8, SLICE_VALUES));
  }

  /** Runs `work` within the client's share of one of the queues to storage. */
  async inQueue<T>(queue: StorageQueue, amount: number, work: () => Promise<T>): Promise<T> {
    const { client } = this;
    const semaphore = this.resources.storage[queue];
    const release =
      semaphore.tryAcquire(client.name, amount) ??
      (await semaphore.acquire(client.name, amount, client.signal));
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Counts the most that one write could store against the rate limit. Throws RATE_LIMITED. */
  countStored(bytes: number): void {
    this.resources.rateLimit.countStored(this.client.name, bytes);
  }

  /** For a DataLoader, so that a list that is spread over many slices still makes one batch. */
  scheduleBatch(dispatch: () => void): void {
    this.pacer.whenCaughtUp(dispatch);
  }

  /** A field passes its `info`, so that its root field is known to be unfinished. */
  assertRunning(info?: GraphQLResolveInfo, hasResolved = false): void {
    if (!this.#isOver && this.client.isGone) this.#cutOff(callerLeft());
    if (!this.#isOver) return;
    let root = info?.path;
    while (root?.prev) root = root.prev;
    if (root) this.unfinishedRoots.set(String(root.key), hasResolved || root !== info!.path);
    throw CUT_OFF;
  }

  /** Also stops the fields that are still running under a result that an error has made null. */
  finish(): void {
    this.#isOver = true;
    // By the next pass of the event loop, the answer has been handed over and counts as unsent.
    void this.#memory?.then((release) => release && setImmediate(release));
  }

  #growTo(values: number): void {
    while (values > this.resources.answerMemory.steps[this.#step]! && !this.#isOver) {
      const memory = this.#exchangeMemory(this.#memory, this.#step++).finally(() => {
        if (this.pendingMemory === memory) this.pendingMemory = undefined;
      });
      this.#memory = this.pendingMemory = memory;
      this.pacer.addSlice(memory);
    }
  }

  async #exchangeMemory(smaller: Promise<Release | undefined> | undefined, step: number) {
    (await smaller)?.();
    if (this.#isOver) return undefined;
    return this.resources.answerMemory
      .acquire(step, this.client.name, this.client.signal)
      .catch((error: DiceError) => void this.#cutOff(error));
  }

  #cutOff(reason: DiceError): void {
    if (!this.#isOver) this.reason = reason;
    this.#isOver = true;
  }
}
