import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { Database } from '../storage/database';
import { type Overrides, wire } from './dependencies';
import { startHousekeeping } from './housekeeping';
import { createHttpApp } from './http/app';
import type { Settings } from './settings';

/** Longer than the slowest request, which computes for 10 seconds. */
const SHUTDOWN_MS = 15_000;

export async function startServer(settings: Settings, log: Logger, overrides: Overrides = {}) {
  const database = await Database.open(settings.database, log);
  const dependencies = wire(settings, database, log, overrides);
  const { runtime } = dependencies;
  const app = await createHttpApp(dependencies);
  let stopHousekeeping = () => Promise.resolve();

  /** Finishes the requests in flight first. */
  async function close(): Promise<void> {
    const deadline = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_MS);
    await app.close();
    clearTimeout(deadline);
    await Promise.all([stopHousekeeping(), runtime.workers.close(), runtime.rollQueue.idle()]);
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
