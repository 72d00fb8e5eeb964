import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Piscina } from 'piscina';
import { DiceError } from '../../core/errors';
import { tooLarge } from '../../core/odds/budget';
import { FairSemaphore, type Release } from '../../metering/fair-semaphore';
import { callerLeft } from '../../metering/meter';
import { type Job, runIfQuick, warmUpJobs } from './jobs';
import type { Reply } from './worker-thread';

/**
 * A job is never interrupted, so there are threads to spare, even beyond the cores: while two
 * clients have all that they may, a third still starts at once, and the system shares out the time.
 */
const THREADS = 5;
const THREADS_PER_CLIENT = 2;
const MAX_CACHED_BYTES = 8_000_000;

const busyMessage = 'the server is busy with other odds and simulations: try again';
export const serverIsBusy = () => new DiceError('UNAVAILABLE', busyMessage);

/** The threads that heavy odds and simulations run on, and the odds that they gave last. */
export class Workers {
  #running = 0;
  #isClosed = false;
  #pool: Piscina<Job | null, Reply> | undefined;
  readonly #threads = new FairSemaphore({
    capacity: THREADS,
    perClient: THREADS_PER_CLIENT,
    queueLength: 64,
    busyMessage,
  });
  readonly #cache = new LRUCache<string, Uint8Array>({
    max: 1_000,
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (bytes, key) => bytes.length + key.length,
  });

  /** Running or queued. */
  get jobs(): number {
    return this.#running + this.#threads.queued;
  }

  /** Gets a thread ready, and the event loop, which tries each job first. Without this, both start cold. */
  start(): void {
    // It fails only if the server closes meanwhile, or in a way that the first real job will report.
    this.#warmUp().catch(() => {});
  }

  async #warmUp(): Promise<void> {
    await this.#started.run(null, { name: 'warmUp' });
    for (const job of warmUpJobs()) runIfQuick(await setImmediate(job));
  }

  /** One thread is always kept, since starting it takes longer than most jobs do. */
  get #started(): Piscina<Job | null, Reply> {
    return (this.#pool ??= new Piscina({
      // A thread cannot load TypeScript, so it is given the built file even when this one is not.
      filename: join(__dirname, '../../../dist/services/compute/worker-thread.js'),
      name: 'runInWorker',
      minThreads: 1,
      maxThreads: THREADS,
      idleTimeout: 10_000,
      // A thread that waits in Atomics.wait never collects the garbage of its last job.
      atomics: 'disabled',
      resourceLimits: { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 24 },
      recordTiming: false,
    }));
  }

  cached(job: Job): Uint8Array | undefined {
    const key = cacheKeyOf(job);
    return key === undefined ? undefined : this.#cache.get(key);
  }

  /** Waits for the right to `run` one job. */
  acquire(client: string, signal: AbortSignal): Promise<Release> {
    return this.#threads.acquire(client, 1, signal);
  }

  /** Gives the packed result. Aborting `signal` ends the thread, wherever it has got to. */
  async run(job: Job, signal: AbortSignal): Promise<Uint8Array> {
    this.#running++;
    try {
      const reply = await this.#started.run(job, { signal });
      if (!('bytes' in reply)) throw new DiceError(reply.code, reply.message, reply.details);
      const key = cacheKeyOf(job);
      if (key !== undefined) this.#cache.set(key, reply.bytes);
      return reply.bytes;
    } catch (error) {
      signal.throwIfAborted();
      if (this.#isClosed) throw callerLeft();
      const isOutOfMemory = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
      throw isOutOfMemory ? tooLarge('memory') : error;
    } finally {
      this.#running--;
    }
  }

  /** Any job that is left has outlasted its caller. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#pool?.destroy();
  }
}

/** Only notation is kept. A quick answer would tell whether a guess at a covered bag was right. */
function cacheKeyOf(job: Job): string | undefined {
  const { bag, probabilities, faceNames } = job.request.spec;
  return job.name === 'simulation' || bag || probabilities || faceNames
    ? undefined
    : JSON.stringify(job);
}
