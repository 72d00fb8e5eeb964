import { monitorEventLoopDelay } from 'node:perf_hooks';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

const SAMPLE_MS = 50;

/** Every label's values are a fixed set of ours, never a caller's text. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = new Histogram({
    name: 'dice_request_duration_seconds',
    help: 'HTTP requests to /graphql, by status.',
    labelNames: ['status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });

  readonly errors = new Counter({
    name: 'dice_errors_total',
    help: 'Errors sent to callers, by code.',
    labelNames: ['code'],
    registers: [this.registry],
  });

  readonly rolls = new Counter({
    name: 'dice_rolls_total',
    help: 'New rolls, by what was rolled.',
    labelNames: ['kind'],
    registers: [this.registry],
  });

  readonly statements = new Counter({
    name: 'dice_statements_total',
    help: 'Statements sent to the database.',
    registers: [this.registry],
  });

  constructor() {
    // Its own sampling of the event loop is all but turned off, and its figures are replaced.
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 60_000 });
    this.#addEventLoopLag();
  }

  /** Node.js counts the time between two samples as lag, and short times keep an idle server busy. */
  #addEventLoopLag(): void {
    const delays = monitorEventLoopDelay({ resolution: SAMPLE_MS });
    delays.enable();
    const lagOf = (nanoseconds: number) => Math.max(0, nanoseconds / 1e9 - SAMPLE_MS / 1e3);
    const figures = {
      min: () => lagOf(delays.count && delays.min),
      max: () => lagOf(delays.max),
      mean: () => lagOf(delays.count && delays.mean),
      stddev: () => delays.count && delays.stddev / 1e9,
      p50: () => lagOf(delays.percentile(50)),
      p90: () => lagOf(delays.percentile(90)),
      p99: () => lagOf(delays.percentile(99)),
    };
    for (const [figure, read] of Object.entries(figures)) {
      const name = `nodejs_eventloop_lag_${figure}_seconds`;
      this.registry.removeSingleMetric(name);
      this.addGauge(name, `The ${figure} of the event loop's lag since the last scrape.`, () => {
        setImmediate(() => delays.reset());
        return read();
      });
    }
  }

  addGauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.registry],
      collect: () => gauge.set(read()),
    });
  }
}
