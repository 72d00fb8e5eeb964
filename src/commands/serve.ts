import { limitHeapGrowth } from '../metering/heap';
import { createLog } from '../server/log';
import { readSettings, type SettingTexts } from '../server/settings';

export async function serve(texts: SettingTexts): Promise<void> {
  limitHeapGrowth();
  // With any other value, graphql-js checks every type at every field for a second copy of itself.
  // It reads this as it loads, so the server is loaded afterwards.
  process.env.NODE_ENV = 'production';
  const { startServer } = await import('../server/server.js');
  const settings = readSettings(texts);
  const log = createLog(settings.logLevel);
  const server = await startServer(settings, log);
  server.runtime.workers.start();
  // Ctrl-C under npm arrives twice, so a second signal must not cut the shutdown short.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));

  console.log(`graphql-dice is ready at ${server.url}`);
  log.info({ url: server.url, needsApiKey: settings.apiKey !== undefined }, 'listening');

  log.info({ signal: await stopped }, 'finishing the requests in flight');
  await server.close();
  log.info('stopped');
}
