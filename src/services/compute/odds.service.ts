import { deserialize } from 'node:v8';
import pLimit, { type Limit } from 'p-limit';
import { type DiceError, limitExceeded } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { OddsExtras } from '../../core/odds/report';
import { combinationsOf, resultsOf } from '../../core/odds/rows';
import { newSeed } from '../../core/odds/simulation';
import type { RollSpec } from '../../core/roll-spec';
import { callerLeft, type Pacing } from '../../metering/meter';
import { valuesOfBytes } from '../../metering/units';
import { Odds } from '../../models/odds';
import { type Job, type JobName, type ResultOf, runIfQuick } from './jobs';
import { serverIsBusy, type Workers } from './workers';

/** A result takes about this many times its packed size, once its rows are objects. */
const UNPACKED_GROWTH = 6;
/** A job outlasts its caller by this long, since stopping it means starting a new thread. */
const GRACE_MS = 250;

/** Called when its job's turn comes, so that jobs that wait hold no long lists. */
export type SpecLoader = () => RollSpec | Promise<RollSpec>;

/** One request's odds and simulations. They run one at a time, on one budget of time and dice. */
export class OddsService {
  #jobs: Limit | undefined;
  #millisecondsLeft: number;
  #diceAllowed: number = LIMITS.simulatedDice;

  constructor(
    private readonly dependencies: { workers: Workers; computeMilliseconds: number },
    private readonly pacing: Pacing,
  ) {
    this.#millisecondsLeft = dependencies.computeMilliseconds;
  }

  /** Without `extras`, nothing is asked about the total, and so it is not worked out. */
  odds(loadSpec: SpecLoader, extras: OddsExtras | undefined) {
    return this.#inOrder(async () => {
      const spec = await loadSpec();
      const report = extras && (await this.#run({ name: 'odds', request: { spec, extras } }));
      return new Odds(spec, report);
    });
  }

  /** The lists that are worked out apart from the total. */
  list(name: 'combinations' | 'results', { spec }: Odds, withFractions: boolean) {
    const request = { spec, withFractions };
    return this.#inOrder<unknown[]>(async () =>
      name === 'results'
        ? resultsOf(await this.#run({ name, request }))
        : combinationsOf(await this.#run({ name, request }), spec),
    );
  }

  simulation(loadSpec: SpecLoader, trials: number, seed?: string | null) {
    return this.#inOrder(async () => {
      const [spec, diceAllowed] = [await loadSpec(), this.#diceAllowed];
      const request = { spec, trials, seed: seed ?? newSeed(), diceAllowed };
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
      const result = await this.#timed(() => runIfQuick(job));
      if (result) return result;
      bytes = await this.#runOnThread(job);
    }
    await this.pacing.reserveMemory(valuesOfBytes(bytes.length * UNPACKED_GROWTH));
    return deserialize(bytes) as ResultOf<Name>;
  }

  async #runOnThread(job: Job): Promise<Uint8Array> {
    const { workers } = this.dependencies;
    const acquire = (signal: AbortSignal) => workers.acquire(this.pacing.client.name, signal);
    const run = (signal: AbortSignal) => this.#timed(() => workers.run(job, signal));
    // Time in the queue is not the request's fault, and a retry may well succeed.
    const release = await this.#untilTimeIsUp(acquire, serverIsBusy, 0);
    return this.#untilTimeIsUp(run, () => this.#tooSlow(job), GRACE_MS).finally(release);
  }

  async #timed<T>(work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    try {
      return await work();
    } finally {
      this.#millisecondsLeft -= performance.now() - start;
    }
  }

  /** Gives `work` a signal that aborts when the time is up, or `graceMs` after the caller leaves. */
  async #untilTimeIsUp<T>(
    work: (signal: AbortSignal) => Promise<T>,
    reason: () => DiceError,
    graceMs: number,
  ): Promise<T> {
    const [gone, stop] = [this.pacing.client.signal, new AbortController()];
    gone.throwIfAborted();
    const onGone = () => setTimeout(() => stop.abort(callerLeft()), graceMs);
    const timer = setTimeout(
      () => {
        this.#millisecondsLeft = 0;
        stop.abort(reason());
      },
      Math.max(0, this.#millisecondsLeft),
    );
    gone.addEventListener('abort', onGone);
    return work(stop.signal).finally(() => {
      clearTimeout(timer);
      gone.removeEventListener('abort', onGone);
    });
  }

  #tooSlow({ name }: Job): DiceError {
    const seconds = this.dependencies.computeMilliseconds / 1000;
    return limitExceeded(
      `the odds and simulations of one request may compute for at most ${seconds} seconds: ` +
        (name === 'simulation' ? 'use fewer trials' : 'use simulation for an estimate'),
    );
  }
}
