import type { Logger } from 'pino';
import { Authenticator } from '../auth/authenticator';
import { LIMITS } from '../core/limits';
import { secureRandom } from '../core/random/sources';
import { meterSchema } from '../metering/metered-schema';
import { Resources } from '../metering/resources';
import { buildDiceSchema } from '../resolvers/schema';
import { FaceCounter } from '../services/compute/face-counter';
import { Workers } from '../services/compute/workers';
import type { Dependencies } from '../services/dependencies';
import { Feeds } from '../services/live/feeds';
import { createLoaders, seatFinderOf } from '../services/request/loaders';
import { LogCache } from '../services/request/log-cache';
import { environmentOf } from '../services/rolling/make-roll';
import { RollQueue } from '../services/rolling/roll-queue';
import type { Database } from '../storage/database';
import { Documents } from './documents';
import { ErrorReporter } from './error-reporter';
import { Metrics } from './metrics';
import type { Settings } from './settings';

/** What the HTTP and WebSocket sides share, so that they behave alike. */
export type ServerDependencies = ReturnType<typeof wire>;

/** What tests replace. */
export type Overrides = Partial<Pick<Dependencies, 'clock' | 'random' | 'computeMilliseconds'>>;

/** The one place where the parts are wired together. */
export function wire(settings: Settings, database: Database, log: Logger, overrides: Overrides) {
  const metrics = new Metrics();
  const logCache = new LogCache();
  const runtime: Dependencies = {
    database,
    loaders: createLoaders(database.repositories),
    rollQueue: new RollQueue(database, () => environmentOf(runtime)),
    logCache,
    feeds: new Feeds(database, logCache),
    workers: new Workers(),
    faceCounter: new FaceCounter(),
    clock: Date.now,
    random: secureRandom,
    computeMilliseconds: LIMITS.computeSeconds * 1000,
    onRolled: (kind) => metrics.rolls.inc({ kind }),
    ...overrides,
  };
  const { feeds, workers, loaders } = runtime;
  metrics.watch('dice_statements_total', 'Statements sent to storage.', () => database.statements);
  metrics.watch('dice_subscriptions', 'Open subscriptions.', () => feeds.subscribers);
  metrics.watch('dice_compute_jobs', 'Odds and simulations under way.', () => workers.jobs);

  const schema = meterSchema(buildDiceSchema());
  return {
    settings,
    schema,
    documents: new Documents(schema),
    resources: new Resources(settings.rateLimit),
    runtime,
    authenticator: new Authenticator(settings, seatFinderOf(loaders)),
    errors: new ErrorReporter(log, metrics),
    metrics,
    log,
  };
}
