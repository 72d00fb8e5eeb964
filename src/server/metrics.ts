import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

/** Of the event loop's lag. Shorter times keep an idle server busy. */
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

  readonly errors = this.#counter('dice_errors_total', 'Errors sent to callers, by code.', 'code');
  readonly rolls = this.#counter('dice_rolls_total', 'New rolls, by what was rolled.', 'kind');

  constructor() {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: SAMPLE_MS });
    // Node.js counts the time between two samples as lag. With none, it gives centuries or NaN.
    for (const figure of ['min', 'max', 'mean', 'stddev', 'p50', 'p90', 'p99']) {
      const excess = figure === 'stddev' ? 0 : SAMPLE_MS / 1e3;
      const gauge = this.registry.getSingleMetric(
        `nodejs_eventloop_lag_${figure}_seconds`,
      ) as Gauge;
      const set = gauge.set.bind(gauge);
      gauge.set = (_labels: unknown, seconds: number = NaN) =>
        set(seconds < 1e9 ? Math.max(0, seconds - excess) : 0);
    }
  }

  #counter(name: string, help: string, label: string): Counter {
    return new Counter({ name, help, labelNames: [label], registers: [this.registry] });
  }

  /** For a number that is kept elsewhere. Prometheus names those that only go up `_total`. */
  watch(name: string, help: string, read: () => number): void {
    const Kind = name.endsWith('_total') ? Counter : Gauge;
    const metric: Counter | Gauge = new Kind({ name, help, registers: [this.registry], collect });
    function collect() {
      metric.reset();
      metric.inc(read());
    }
  }
}
