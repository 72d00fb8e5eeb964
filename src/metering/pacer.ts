// The event loop is shared in time slices. Prices say beforehand how much work fits in one, and the
// clock catches whatever takes longer than its price, such as parsing a notation.
import { FairSemaphore } from './fair-semaphore';
import { SLICE_MILLISECONDS, SLICE_VALUES } from './units';

const OVERRUN_MILLISECONDS = 20;
const RECENT_MILLISECONDS = 1_000;

/** What each client has started without waiting, since input was last let in. */
const recentWork = new Map<string, { since: number; values: number }>();

const eventLoop = new FairSemaphore({ capacity: 1, perClient: 1 });
/** When the work that has waited must next let new input in. */
let sliceEndsAt = 0;
/** The client whose work has waited, and is now running. */
let running: string | undefined;

/** A tick that is asked for in a promise's callback comes after all the callbacks that follow from it. */
const afterPromises = (callback: () => void) =>
  void Promise.resolve().then(() => process.nextTick(callback));

/** Those accepted in this pass of the event loop, or the last. */
let newConnections = 0;

export function countConnection(): void {
  newConnections++;
  setImmediate(() => setImmediate(() => newConnections--));
}

/**
 * Node.js accepts one connection in each pass of the event loop, so a newcomer would wait a slice
 * for every connection ahead of it. This goes on until there are none, or its time is up.
 */
async function letInputIn(milliseconds: number): Promise<void> {
  const deadline = performance.now() + milliseconds;
  do await new Promise(setImmediate);
  while (newConnections > 0 && performance.now() < deadline);
}

/** Counts some light work, if the client has not used up a slice since input was last let in. */
function mayStartAtOnce(client: string, values: number): boolean {
  if (values > SLICE_VALUES) return false;
  if (client === running) return performance.now() < sliceEndsAt;
  if (recentWork.size === 0) void letInputIn(RECENT_MILLISECONDS).then(() => recentWork.clear());
  const recent = recentWork.get(client) ?? { since: performance.now(), values: 0 };
  recentWork.set(client, recent);
  recent.values += values;
  return recent.values <= SLICE_VALUES && performance.now() - recent.since < SLICE_MILLISECONDS;
}

/** Resolves when the client may go on. Its work then runs alone, until it has to wait for anything. */
async function waitForSlice(client: string): Promise<void> {
  const release = await eventLoop.acquire(client);
  if (performance.now() >= sliceEndsAt) {
    await letInputIn(3 * SLICE_MILLISECONDS);
    sliceEndsAt = performance.now() + SLICE_MILLISECONDS;
  }
  running = client;
  afterPromises(() => {
    running = undefined;
    // Some work cannot pause, such as writing a large answer as JSON. Others need several passes to
    // make a roll, and must not meet such work in each.
    const hasOverrun = performance.now() > sliceEndsAt + OVERRUN_MILLISECONDS;
    if (hasOverrun) setTimeout(release, SLICE_MILLISECONDS);
    else release();
  });
}

/**
 * Spreads one request's work over time slices, so that others get in between. It asks for its next
 * slice only when it has had the one before, so a client's long requests go round in a circle.
 */
export class Pacer {
  #total = 0;
  #valuesInLastSlice = 0;
  /** The last slice that work is waiting for; undefined when none is. */
  #lastSlice: Promise<void> | undefined;
  readonly #callbacks: (() => void)[] = [];

  constructor(private readonly client: string) {}

  /** Gives undefined when this much work may start at once, or else what to wait for. */
  spend(values: number): Promise<void> | undefined {
    this.#total += values;
    const isFull = this.#valuesInLastSlice > 0 && this.#valuesInLastSlice + values > SLICE_VALUES;
    if (isFull || (!this.#lastSlice && !mayStartAtOnce(this.#queueName, values))) this.addSlice();
    this.#valuesInLastSlice += values;
    return this.#lastSlice;
  }

  /** Makes all later work wait for a new slice, which does not come before `condition` resolves. */
  addSlice(condition?: Promise<unknown>): void {
    const queueName = this.#queueName;
    const slice = Promise.all([this.#lastSlice, condition])
      .then(() => waitForSlice(queueName))
      .then(() => {
        if (this.#lastSlice === slice) this.#lastSlice = undefined;
      });
    this.#lastSlice = slice;
    this.#valuesInLastSlice = 0;
  }

  /** Calls back when all the work that has been held back has run as far as it can. */
  whenCaughtUp(callback: () => void): void {
    const check = () => {
      if (this.#lastSlice) void this.#lastSlice.then(() => afterPromises(check));
      else for (const each of this.#callbacks.splice(0)) each();
    };
    if (this.#callbacks.push(callback) === 1) afterPromises(check);
  }

  /** A back end is one client with many users, so its short requests do not wait for its long ones. */
  get #queueName(): string {
    return this.#total > SLICE_VALUES ? `${this.client} long` : this.client;
  }
}
