import pLimit, { type Limit } from 'p-limit';

const STARTING_AT_ONCE = 4;
/** An execution that takes longer is waiting for a thread or a place, or is taking turns. */
const START_MS = 50;

/**
 * Decides when the responses for one table's subscribers are made. They start a few at a time,
 * which bounds their memory. A slow one holds up only the other responses for its own seat.
 */
export class LiveExecutions {
  readonly #starting = pLimit(STARTING_AT_ONCE);
  readonly #seats = new Map<string, Limit>();

  /** Runs `work` after that seat's earlier work has ended. */
  inOrderOfSeat<T>(seatId: string, work: () => Promise<T>): Promise<T> {
    if (!this.#seats.has(seatId)) this.#seats.set(seatId, pLimit(1));
    return this.#seats.get(seatId)!(work);
  }

  async start<T>(execute: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const { result } = await this.#starting(async () => {
      const result = execute();
      await Promise.race([
        result,
        new Promise((resolve) => (timer = setTimeout(resolve, START_MS))),
      ]);
      return { result };
    }).finally(() => clearTimeout(timer));
    return result;
  }
}
