import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Piscina } from 'piscina';
import { DiceError } from '../../core/errors';
import { tooLarge } from '../../core/odds/cost-budget';
import type { Job } from '../../core/odds/jobs';
import type { PackedResult, Reply } from './worker-thread';

const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));
const MAX_QUEUED = 32;

export const serverIsBusy = () =>
  new DiceError('UNAVAILABLE', 'the server is busy with other odds and simulations: try again');

/** The threads that heavy odds and simulations run on. */
export class Workers {
  /** Running or queued. */
  jobs = 0;

  readonly #pool = new Piscina({
    // A thread cannot load TypeScript, so it is given the built file even when this one is not.
    filename: join(__dirname, '../../../dist/services/compute/worker-thread.js'),
    name: 'runInWorker',
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 10_000,
    resourceLimits: { maxOldGenerationSizeMb: 512 },
    recordTiming: false,
  });

  get hasFreeThread(): boolean {
    return this.jobs < THREADS;
  }

  /** Aborting `signal` ends the thread, wherever it has got to. */
  async run(job: Job, signal: AbortSignal): Promise<PackedResult> {
    if (this.jobs >= THREADS + MAX_QUEUED) throw serverIsBusy();
    this.jobs++;
    try {
      const reply = (await this.#pool.run(job, { signal })) as Reply;
      if ('bytes' in reply) return reply;
      throw new DiceError(reply.code, reply.message, reply.details);
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? tooLarge('memory')
        : error;
    } finally {
      this.jobs--;
    }
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
