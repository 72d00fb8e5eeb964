import { deserialize } from 'node:v8';
import pLimit, { type Limit } from 'p-limit';
import { type DiceError, limitExceeded } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { AllowanceSpent } from '../../core/odds/budget';
import type { OddsExtras } from '../../core/odds/report';
import { combinationsOf, resultsOf } from '../../core/odds/rows';
import { newSeed } from '../../core/odds/simulation';
import type { RollSpec } from '../../core/roll-spec';
import { callerLeft, type Pacing } from '../../metering/meter';
import { valuesOfBytes } from '../../metering/units';
import { type Combination, Odds, type Result } from '../../models/odds';
import type { Simulation } from '../../models/simulation';
import type { Dependencies } from '../dependencies';
import { type Job, type JobName, type ResultOf, runJob } from './jobs';
import { serverIsBusy } from './workers';

/** A job that is estimated to take longer than this goes to a thread. */
const MAX_INLINE_NANOSECONDS = 3e6;
/** A result takes about this many times its packed size, once its rows are objects. */
const UNPACKED_GROWTH = 6;

/** Called when its job's turn comes, so that jobs that wait hold no long lists. */
export type SpecSource = () => RollSpec | Promise<RollSpec>;

/** One request's odds and simulations. They run one at a time, on one budget of time and dice. */
export class OddsService {
  #jobs: Limit | undefined;
  #millisecondsSpent = 0;
  #diceAllowed: number = LIMITS.simulatedDice;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly pacing: Pacing,
  ) {}

  /** Without `extras`, nothing is asked about the total, and so it is not worked out. */
  odds(source: SpecSource, extras: OddsExtras | undefined): Promise<Odds> {
    return this.#inOrder(async () => {
      const spec = await source();
      return new Odds(
        spec,
        extras && (await this.#run({ name: 'odds', request: { spec, extras } })),
      );
    });
  }

  combinations({ spec }: Odds, withFractions: boolean): Promise<Combination[]> {
    return this.#inOrder(async () =>
      combinationsOf(
        await this.#run({ name: 'combinations', request: { spec, withFractions } }),
        spec,
      ),
    );
  }

  results({ spec }: Odds, withFractions: boolean): Promise<Result[]> {
    return this.#inOrder(async () =>
      resultsOf(await this.#run({ name: 'results', request: { spec, withFractions } })),
    );
  }

  simulation(source: SpecSource, trials: number, seed?: string | null): Promise<Simulation> {
    return this.#inOrder(async () => {
      const request = {
        spec: await source(),
        trials,
        seed: seed ?? newSeed(),
        diceAllowed: this.#diceAllowed,
      };
      const { result, diceDrawn } = await this.#run({ name: 'simulation', request });
      this.#diceAllowed -= diceDrawn;
      return result;
    });
  }

  #inOrder<T>(work: () => Promise<T>): Promise<T> {
    return (this.#jobs ??= pLimit(1))(async () => {
      await this.pacing.spend(0);
      return work();
    });
  }

  async #run<Name extends JobName>(job: Job<Name>): Promise<ResultOf<Name>> {
    if (this.#millisecondsLeft <= 0) throw this.#tooSlow(job);
    let bytes = this.dependencies.workers.cached(job);
    if (!bytes) {
      const start = performance.now();
      try {
        return runJob(job, MAX_INLINE_NANOSECONDS);
      } catch (error) {
        if (!(error instanceof AllowanceSpent)) throw error;
      } finally {
        this.#millisecondsSpent += performance.now() - start;
      }
      bytes = await this.#runOnThread(job);
    }
    await this.pacing.makeRoom(valuesOfBytes(bytes.length * UNPACKED_GROWTH));
    return deserialize(bytes) as ResultOf<Name>;
  }

  async #runOnThread(job: Job): Promise<Uint8Array> {
    const { workers } = this.dependencies;
    // Time in the queue is not the request's fault, and a retry may well succeed.
    const release = await this.#untilTimeIsUp(serverIsBusy, (signal) =>
      workers.acquire(this.pacing.client, signal),
    );
    const start = performance.now();
    try {
      return await this.#untilTimeIsUp(
        () => this.#tooSlow(job),
        (signal) => workers.run(job, signal),
      );
    } finally {
      release();
      this.#millisecondsSpent += performance.now() - start;
    }
  }

  /** Gives `work` a signal that aborts when the request's time is up, or its caller goes away. */
  async #untilTimeIsUp<T>(
    reason: () => DiceError,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const [gone, stop] = [this.pacing.signal, new AbortController()];
    if (gone.aborted) throw callerLeft();
    const onGone = () => stop.abort(callerLeft());
    const timer = setTimeout(
      () => {
        this.#millisecondsSpent = Infinity;
        stop.abort(reason());
      },
      Math.max(0, this.#millisecondsLeft),
    );
    gone.addEventListener('abort', onGone);
    try {
      return await work(stop.signal);
    } finally {
      clearTimeout(timer);
      gone.removeEventListener('abort', onGone);
    }
  }

  get #millisecondsLeft(): number {
    return this.dependencies.computeMilliseconds - this.#millisecondsSpent;
  }

  #tooSlow({ name }: Job): DiceError {
    const seconds = this.dependencies.computeMilliseconds / 1000;
    return limitExceeded(
      `the odds and simulations of one request may compute for at most ${seconds} seconds: ` +
        (name === 'simulation' ? 'use fewer trials' : 'use simulation for an estimate'),
    );
  }
}
