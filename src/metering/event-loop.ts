// The event loop is shared in time slices. Prices say beforehand how much work fits in one, and the
// clock catches whatever takes longer than its price, such as parsing a notation.
import { FairSemaphore } from './fair-semaphore';
import { valuesOfMilliseconds } from './units';

const SLICE_MILLISECONDS = 10;
const OVERRUN_MILLISECONDS = 20;
export const SLICE_VALUES = valuesOfMilliseconds(SLICE_MILLISECONDS);

/** What each client has started without waiting, since the event loop last looked for input. */
const recentWork = new Map<string, { since: number; values: number }>();

const eventLoop = new FairSemaphore({ capacity: 1, perClient: 1 });
/** When the work that has waited must next let new input in. */
let sliceEndsAt = 0;
/** The client whose work has waited, and is now running. */
let running: string | undefined;

/** Counts some light work, if the client has not used up a slice in this pass of the event loop. */
export function mayStartAtOnce(client: string, values: number): boolean {
  if (values > SLICE_VALUES) return false;
  if (client === running) return performance.now() < sliceEndsAt;
  const recent = recentWork.get(client);
  if (recent) {
    recent.values += values;
    return recent.values <= SLICE_VALUES && performance.now() - recent.since < SLICE_MILLISECONDS;
  }
  if (recentWork.size === 0) setImmediate(() => recentWork.clear());
  recentWork.set(client, { since: performance.now(), values });
  return true;
}

/** Resolves when the client may go on. Its work then runs alone, until it has to wait for anything. */
export async function waitForSlice(client: string): Promise<void> {
  const release = await eventLoop.acquire(client);
  if (performance.now() >= sliceEndsAt) {
    await new Promise(setImmediate);
    sliceEndsAt = performance.now() + SLICE_MILLISECONDS;
  }
  running = client;
  // A tick that is asked for in a promise's callback comes after all the callbacks that follow from it.
  process.nextTick(() => {
    running = undefined;
    // Some work cannot pause, such as writing a large answer as JSON. Others need several passes to
    // make a roll, and must not meet such work in each.
    if (performance.now() > sliceEndsAt + OVERRUN_MILLISECONDS)
      setTimeout(release, SLICE_MILLISECONDS);
    else release();
  });
}
