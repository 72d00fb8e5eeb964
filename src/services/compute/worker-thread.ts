// What runs on a worker thread.
import { serialize } from 'node:v8';
import { DiceError, type ErrorCode, type ErrorDetails } from '../../core/errors';
import { type Job, runJob } from './jobs';

export { warmUp } from './warm-up';

/**
 * A result comes as bytes, which take a fraction of its memory while it waits to be unpacked. An
 * error is sent as data, since a thrown one would lose its code.
 */
export type Reply =
  { bytes: Uint8Array } | { code: ErrorCode; message: string; details: ErrorDetails };

export function runInWorker(job: Job): Reply {
  try {
    return { bytes: serialize(runJob(job)) };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    return { code: error.code, message: error.message, details: error.extensions };
  }
}
