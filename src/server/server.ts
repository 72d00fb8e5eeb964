import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { Authenticator } from '../auth/authenticator';
import { LIMITS } from '../core/limits';
import { secureRandom } from '../core/random/sources';
import { buildDiceSchema } from '../resolvers/schema';
import { FaceCounter } from '../services/compute/face-counter';
import type { Dependencies } from '../services/dependencies';
import { Feeds } from '../services/live/feeds';
import { createLoaders, seatFinderOf } from '../services/request/loaders';
import { LogCache } from '../services/request/log-cache';
import { environmentOf } from '../services/rolling/make-roll';
import { RollQueue } from '../services/rolling/roll-queue';
import { Workers } from '../services/compute/workers';
import { Database } from '../storage/database';
import { Documents } from './documents';
import { ErrorReporter } from './error-reporter';
import { startHousekeeping } from './housekeeping';
import { createHttpApp } from './http/app';
import { Resources } from '../metering/resources';
import { meterSchema } from '../metering/metered-schema';
import { Metrics } from './metrics';
import type { Settings } from './settings';

/** Longer than the slowest request, which computes for 10 seconds. */
const SHUTDOWN_MS = 15_000;

export interface Server {
  url: string;
  runtime: Dependencies;
  /** Finishes the requests in flight first. */
  close(): Promise<void>;
}

/** What tests replace. */
export type Overrides = Partial<Pick<Dependencies, 'clock' | 'random' | 'computeMilliseconds'>>;

/** The one place where the parts are wired together. */
export async function startServer(
  settings: Settings,
  log: Logger,
  overrides: Overrides = {},
): Promise<Server> {
  const database = await Database.open(settings.database, log);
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
  const { feeds, workers, rollQueue, loaders } = runtime;
  metrics.watch('dice_statements_total', 'Statements sent to storage.', () => database.statements);
  metrics.watch('dice_subscriptions', 'Open subscriptions.', () => feeds.subscribers);
  metrics.watch('dice_compute_jobs', 'Odds and simulations under way.', () => workers.jobs);

  const schema = meterSchema(buildDiceSchema());
  const app = await createHttpApp({
    settings,
    schema,
    documents: new Documents(schema),
    resources: new Resources(settings.rateLimit),
    runtime,
    authenticator: new Authenticator(settings, seatFinderOf(loaders)),
    errors: new ErrorReporter(log, metrics),
    metrics,
    log,
  });
  let stopHousekeeping = () => Promise.resolve();

  async function close(): Promise<void> {
    const deadline = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_MS);
    await app.close();
    clearTimeout(deadline);
    await Promise.all([stopHousekeeping(), workers.close(), rollQueue.idle()]);
    await database.close();
  }

  const { host, port } = settings;
  try {
    await app.listen({ host, port }).catch((cause: NodeJS.ErrnoException) => {
      const isTaken = cause.code === 'EADDRINUSE';
      const reason = isTaken
        ? 'the port is in use; choose another with PORT or --port'
        : cause.message;
      throw new Error(`cannot listen on ${host}:${port}: ${reason}`, { cause });
    });
    // Only now, or a second start by mistake would replace the secrets of the server that has the port.
    await database.start();
  } catch (error) {
    await close();
    throw error;
  }
  stopHousekeeping = startHousekeeping(runtime, log);

  const address = app.server.address() as AddressInfo;
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${address.port}/graphql`;
  return { url, runtime, close };
}
