// What runs on a worker thread.
import { getHeapStatistics, serialize, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DiceError, type ErrorCode, type ErrorDetails } from '../../core/errors';
import { type Job, runJob, warmUpJobs } from './jobs';

const LARGE_HEAP_BYTES = 50e6;

/**
 * A result comes as bytes, which take a fraction of its memory while it waits to be unpacked. An
 * error is sent as data, since a thrown one would lose its code.
 */
export type Reply =
  { bytes: Uint8Array } | { code: ErrorCode; message: string; details: ErrorDetails };

export function runInWorker(job: Job): Reply {
  try {
    const bytes = serialize(runJob(job));
    if (getHeapStatistics().total_heap_size > LARGE_HEAP_BYTES) setImmediate(collectGarbage);
    return { bytes };
  } catch (error) {
    setImmediate(collectGarbage);
    if (!(error instanceof DiceError)) throw error;
    return { code: error.code, message: error.message, details: error.extensions };
  }
}

/** An idle thread would keep its last job's garbage for many seconds. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext("gc({ type: 'major', flavor: 'last-resort' })");
}

/** Its garbage is left, since collecting that would throw away the code that was optimized for it. */
export function warmUp(): void {
  for (const job of warmUpJobs()) runJob(job);
}
