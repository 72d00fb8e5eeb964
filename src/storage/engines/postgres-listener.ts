import { setTimeout } from 'node:timers/promises';
import { Client, type ClientConfig } from 'pg';

export const CHANNEL = 'graphql_dice';

/** Another instance changed this table; with no id, any table may have changed. */
export type OnTableChanged = (tableId?: string) => void;

const RECONNECT_MS = 500;
const PING_MS = 10_000;

/** Passes on other instances' notifications, reconnecting for ever. Returns what stops it. */
export function listenForChanges(config: ClientConfig, onTableChanged: OnTableChanged) {
  const stop = new AbortController();

  async function listenUntilLost(client: Client): Promise<void> {
    const lost = new AbortController();
    client.on('error', () => lost.abort());
    client.on('notification', ({ payload }) => onTableChanged(payload || undefined));
    await client.connect();
    await client.query(`listen ${CHANNEL}`);
    // Whatever was announced while nobody listened is gone.
    onTableChanged();

    const abandon = () => lost.abort();
    stop.signal.addEventListener('abort', abandon, { signal: lost.signal });
    try {
      while (!stop.signal.aborted) {
        await setTimeout(PING_MS, undefined, { signal: lost.signal });
        // A connection that died in silence shows itself only when it is used.
        await client.query('select 1');
      }
    } finally {
      lost.abort();
    }
  }

  const running = (async () => {
    while (!stop.signal.aborted) {
      const client = new Client(config);
      // Requests report an outage; here the only remedy is to try again.
      await listenUntilLost(client).catch(() => {});
      await client.end();
      await setTimeout(RECONNECT_MS, undefined, { signal: stop.signal }).catch(() => {});
    }
  })();

  return () => {
    stop.abort();
    return running;
  };
}
