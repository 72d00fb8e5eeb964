import { LIMITS } from '../core/limits';
import { FairSemaphore, type Release } from './fair-semaphore';
import { valuesOfBytes } from './units';

/** Smaller answers, which are nearly all, need no room of their own. */
const SMALL_ANSWER_VALUES = 5_000;
/** Less than this goes straight into the kernel's buffer. */
export const LARGE_MESSAGE_BYTES = 64_000;
/** An answer takes this many times its size while it is being made. */
const COPIES_WHILE_MADE = 3;
/** When others are waiting for memory, a client has this long to read an answer. */
const STALLED_MS = 5_000;

/** The memory for answers of up to `mostValues`, with room to make `atOnce` of them. */
function poolOf(mostValues: number, atOnce: number, queueLength: number) {
  const valuesWhileMade = mostValues * COPIES_WHILE_MADE;
  const capacity = valuesWhileMade * atOnce + 2 * mostValues;
  const busyMessage = 'the server is busy with other large answers';
  const shares = { capacity, perClient: capacity / 2, queueLength, busyMessage };
  return { mostValues, valuesWhileMade, semaphore: new FairSemaphore(shares) };
}

/**
 * Bounds the memory of all answers together, while they are made and until their clients have read
 * them. Pages have a pool apart from the very largest answers, so they never wait for those.
 */
export class AnswerMemory {
  readonly #pools = [poolOf(50_000, 8, 500), poolOf(LIMITS.answerValues, 2, 64)];

  /** The size that an answer may reach with no room, with room in the first pool, and so on. */
  readonly steps = [SMALL_ANSWER_VALUES, ...this.#pools.map(({ mostValues }) => mostValues)];

  /** Waits for room to make an answer that has outgrown `steps[step]`. */
  acquire(step: number, client: string, signal: AbortSignal): Promise<Release> {
    const { semaphore, valuesWhileMade } = this.#pools[step]!;
    return semaphore.acquire(client, valuesWhileMade, signal);
  }

  /** Counts a body until it has been sent. A client's sockets may share one. */
  holdUntilSent(client: string, body: Buffer, disconnect: () => void): Release {
    const values = Math.ceil(valuesOfBytes(body.length));
    const { semaphore } =
      this.#pools.find(({ mostValues }) => values <= mostValues) ?? this.#pools.at(-1)!;
    const release = semaphore.hold(client, values, body);
    const timer = setInterval(() => semaphore.isExhausted && disconnect(), STALLED_MS);
    return () => {
      clearInterval(timer);
      release();
    };
  }
}
