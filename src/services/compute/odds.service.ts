import { deserialize } from 'node:v8';
import pLimit, { type Limit } from 'p-limit';
import { DiceError, limitExceeded } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { AllowanceSpent, CostBudget } from '../../core/odds/cost-budget';
import { type Job, type JobName, type ResultOf, runJob } from '../../core/odds/jobs';
import { newSeed } from '../../core/odds/simulation';
import type { RollSpec } from '../../core/roll-spec';
import { type Combination, Odds } from '../../models/odds';
import type { Simulation } from '../../models/simulation';
import type { Dependencies, Pacing } from '../dependencies';
import { serverIsBusy } from './workers';

/** A job that is estimated to take longer than this goes to a thread. */
const MAX_INLINE_NANOSECONDS = 3e6;
const COST_PER_MILLISECOND = 800;
/** A result, once unpacked, takes about the memory of one value for this many of its bytes. */
const PACKED_BYTES_PER_VALUE = 16;

/** Called when its job's turn comes, so that jobs that wait hold no long lists. */
export type SpecSource = () => RollSpec | Promise<RollSpec>;

/** The parts of `Odds` that are computed only when a request has asked for them. */
export interface OddsExtras {
  withFractions: boolean;
  percents: number[];
}

export const callerLeft = () => new DiceError('UNAVAILABLE', 'the caller went away');

/** One request's odds and simulations. They run one at a time, on one budget of time and dice. */
export class OddsService {
  #jobs: Limit | undefined;
  #millisecondsSpent = 0;
  #diceAllowed: number = LIMITS.simulatedDice;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly pacing: Pacing,
  ) {}

  odds(source: SpecSource, extras: OddsExtras): Promise<Odds> {
    return this.#inTurn(source, async (spec) => {
      return new Odds(await this.#run({ name: 'odds', request: { spec, ...extras } }));
    });
  }

  combinations({ spec }: Odds): Promise<Combination[]> {
    return this.#inTurn(
      () => spec,
      () => this.#run({ name: 'combinations', request: { spec } }),
    );
  }

  simulation(source: SpecSource, trials: number, seed?: string | null): Promise<Simulation> {
    return this.#inTurn(source, async (spec) => {
      const request = { spec, trials, seed: seed ?? newSeed(), diceAllowed: this.#diceAllowed };
      const { result, diceDrawn } = await this.#run({ name: 'simulation', request });
      this.#diceAllowed -= diceDrawn;
      return result;
    });
  }

  #inTurn<T>(source: SpecSource, work: (spec: RollSpec) => Promise<T>): Promise<T> {
    return (this.#jobs ??= pLimit(1))(async () => {
      await this.pacing.spend(0);
      return work(await source());
    });
  }

  async #run<Name extends JobName>(job: Job<Name>): Promise<ResultOf<Name>> {
    if (this.#millisecondsSpent >= this.dependencies.computeMilliseconds) throw this.#tooSlow(job);
    const start = performance.now();
    try {
      return runJob(job, new CostBudget(MAX_INLINE_NANOSECONDS));
    } catch (error) {
      if (!(error instanceof AllowanceSpent)) throw error;
    } finally {
      const elapsed = performance.now() - start;
      this.#millisecondsSpent += elapsed;
      await this.pacing.spend(elapsed * COST_PER_MILLISECOND);
    }

    const { bytes } = await this.#runOnThread(job);
    await this.pacing.makeRoom(bytes.length / PACKED_BYTES_PER_VALUE);
    return deserialize(bytes) as ResultOf<Name>;
  }

  async #runOnThread(job: Job) {
    const { workers, computeMilliseconds } = this.dependencies;
    const [gone, stop] = [this.pacing.signal, new AbortController()];
    if (gone.aborted) throw callerLeft();
    const left = Math.max(0, computeMilliseconds - this.#millisecondsSpent);

    // Time spent in the queue is not the request's fault, and a retry may well succeed.
    const isQueued = !workers.hasFreeThread;
    const timer = setTimeout(
      () => stop.abort(isQueued ? serverIsBusy() : this.#tooSlow(job)),
      left,
    );
    const onGone = () => stop.abort(callerLeft());
    gone.addEventListener('abort', onGone);
    const start = performance.now();
    try {
      return await workers.run(job, stop.signal);
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      gone.removeEventListener('abort', onGone);
      this.#millisecondsSpent += stop.signal.aborted ? Infinity : performance.now() - start;
    }
  }

  #tooSlow({ name }: Job): DiceError {
    const seconds = this.dependencies.computeMilliseconds / 1000;
    return limitExceeded(
      `the odds and simulations of one request may compute for at most ${seconds} seconds: ` +
        (name === 'simulation' ? 'use fewer trials' : 'use simulation for an estimate'),
    );
  }
}
