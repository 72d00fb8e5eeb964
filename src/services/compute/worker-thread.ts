// What runs on a worker thread.
import { serialize } from 'node:v8';
import { DiceError, type ErrorCode, type ErrorDetails } from '../../core/errors';
import { type Job, runJob } from '../../core/odds/jobs';

/** A result as bytes, which take a fraction of its memory while it waits for room to be unpacked. */
export interface PackedResult {
  bytes: Uint8Array;
}

/** A thrown error would lose its code on the way back. */
export type Reply = PackedResult | { code: ErrorCode; message: string; details: ErrorDetails };

export function runInWorker(job: Job): Reply {
  try {
    return { bytes: serialize(runJob(job)) };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    return { code: error.code, message: error.message, details: error.extensions };
  }
}
