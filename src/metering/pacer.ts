import { mayStartAtOnce, SLICE_VALUES, waitForSlice } from './event-loop';

/**
 * Spreads one request's work over time slices, so that others get in between. It asks for its next
 * slice only when it has had the one before, so a client's long requests go round in a circle.
 */
export class Pacer {
  #total = 0;
  #valuesInLastSlice = 0;
  /** The last slice that work is waiting for; undefined when none is. */
  #lastSlice: Promise<void> | undefined;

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

  /** A back end is one client with many users, so its short requests do not wait for its long ones. */
  get #queueName(): string {
    return this.#total > SLICE_VALUES ? `${this.client} long` : this.client;
  }
}
