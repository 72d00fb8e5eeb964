import { setTimeout } from 'node:timers/promises';
import { Client, type ClientConfig } from 'pg';

export const CHANNEL = 'graphql_dice';

/** Another instance changed this table; with no id, any table may have changed. */
export type OnTableChanged = (tableId?: string) => void;

const RECONNECT_MS = 500;
const PING_MS = 10_000;

/** Passes on other instances' notifications, reconnecting for ever. Returns what stops it. */
export function listenForChanges(config: ClientConfig, onTableChanged: OnTableChanged) {
  let isStopped = false;
  let cut: AbortController;

  async function listenUntilCut(client: Client): Promise<never> {
    client.on('notification', ({ payload }) => onTableChanged(payload || undefined));
    await client.connect();
    await client.query(`listen ${CHANNEL}`);
    // Whatever was announced while nobody listened is gone.
    onTableChanged();
    for (;;) {
      await setTimeout(PING_MS, undefined, { signal: cut.signal });
      // A connection that died in silence shows itself only when it is used.
      await client.query('select 1');
    }
  }

  const running = (async () => {
    while (!isStopped) {
      const own = (cut = new AbortController());
      const client = new Client(config).on('error', () => own.abort());
      // Requests report an outage; here the only remedy is to try again.
      await listenUntilCut(client).catch(() => client.end());
      if (!isStopped) await setTimeout(RECONNECT_MS);
    }
  })();

  return () => {
    isStopped = true;
    cut.abort();
    return running;
  };
}
