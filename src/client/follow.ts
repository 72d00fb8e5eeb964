import { listen, type Listening } from './listen';
import { badOption, FollowError, isTemporary } from './errors';
import { type FollowOptions, readOptions, type Settings } from './options';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8_000;
const MOST_PATIENCE = 16;

/**
 * Each event's `data`, once and in order, through any break in the connection. It throws an error
 * that trying again would not mend, and closes its socket when the loop is left.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as JSON.parse, until the caller names a type
export function follow<Data = any>(options: FollowOptions): AsyncIterableIterator<Data> {
  const settings = readOptions(options);
  const left = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, left.signal]) : left.signal;
  const events = reconnecting(settings, signal) as AsyncGenerator<Data, undefined>;

  // A generator's own return() would wait for the next roll, if next() were waiting for it.
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next: () =>
      events.next().catch((error: unknown) => {
        if (left.signal.aborted) return { done: true, value: undefined };
        throw error;
      }),
    return() {
      left.abort();
      return events.return(undefined);
    },
  };
}

async function* reconnecting(settings: Settings, signal: AbortSignal) {
  const { query, variables, followsLog } = settings;
  let { after } = settings;
  let failures = 0;
  let patience = 1;
  let hasEverConnected = false;

  for (;;) {
    let hasConnected = false;
    const listening: Listening = {
      ...settings,
      signal,
      timeoutMs: settings.timeoutMs * patience,
      onAlive: () => ([failures, patience] = [0, 1]),
      onConnected() {
        hasConnected = hasEverConnected = true;
        settings.onConnected?.();
      },
    };
    try {
      // Otherwise "from now on" would move with each new connection, until the first roll came.
      if (followsLog) after ??= await endOfLog(listening);
      for await (const data of listen(listening, { query, variables: { ...variables, after } })) {
        if (followsLog) after = sequenceOf(data);
        failures = 0;
        yield data;
      }
    } catch (error) {
      if (!isTemporary(error)) throw error;
      if (!hasEverConnected && error.code === 'CONNECTION_LOST') await checkUrl(listening);
      // On a slow line one large event looks like silence, and would never get through.
      if (hasConnected && error.code === 'CONNECTION_SILENT') {
        patience = Math.min(2 * patience, MOST_PATIENCE);
      }
      signal.throwIfAborted();
      settings.onRetry?.(error);
      await backOff(failures++, signal);
    }
  }
}

async function endOfLog(listening: Listening): Promise<number> {
  const query = 'subscription { tableChanged { rolls(first: 1) { totalCount } } }';
  const events = listen({ ...listening, onConnected: undefined }, { query });
  const { value } = await events.next();
  await events.return();
  return (value as { tableChanged: { rolls: { totalCount: number } } }).tableChanged.rolls
    .totalCount;
}

function sequenceOf(data: object): number {
  const [entry] = Object.values(data) as { sequence?: unknown }[];
  if (typeof entry?.sequence === 'number') return entry.sequence;
  throw badOption('query', 'query must select sequence for every event, under that name');
}

/** A failed handshake does not say why, so a wrong path would look like an outage for ever. */
async function checkUrl({ url, signal, timeoutMs }: Listening): Promise<void> {
  const giveUp = new AbortController();
  const endNow = afterTimeOrAbort(timeoutMs, signal, () => giveUp.abort());
  const response = await fetch(url.replace(/^ws/, 'http'), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"query":"{__typename}"}',
    signal: giveUp.signal,
  }).catch(() => undefined);
  // The status is all that is wanted, so this drops the body.
  endNow();
  if (response?.status !== 404) return;
  throw new FollowError('NOT_FOUND', 'nothing is served at that url: does it end in /graphql?');
}

/** Half of each wait is random, so that a restarted server's clients do not all return at once. */
function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const longest = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
  const wait = (longest * (1 + Math.random())) / 2;
  return new Promise((resolve) => afterTimeOrAbort(wait, signal, resolve));
}

/**
 * Calls `act` after a time, or sooner if the signal aborts or the returned function is called.
 * Node.js 20 collects a signal that only `AbortSignal.any` holds, which then never fires.
 */
function afterTimeOrAbort(milliseconds: number, signal: AbortSignal, act: () => void): () => void {
  const timer = setTimeout(now, milliseconds);
  function now(): void {
    clearTimeout(timer);
    signal.removeEventListener('abort', now);
    act();
  }
  if (signal.aborted) now();
  else signal.addEventListener('abort', now);
  return now;
}
