import { badOption, type FollowError } from './errors';

export interface Socket {
  close(): void;
  /** The package ws has it. Its `close` would wait 30 seconds for a silent server to agree. */
  terminate?(): void;
}

export type SocketClass = new (url: string, protocol: string) => Socket;

export interface FollowOptions {
  /** The server's /graphql, as http, https, ws or wss. In a page it may be relative. */
  url: string | URL;
  /** A seat's token, or the API key together with `seat`. */
  token: string;
  /** The id of the seat that the API key acts as. */
  seat?: string;
  /** A subscription that takes `$after` and selects `sequence`, or one to `tableChanged`. */
  query: string;
  /** The query's variables other than `$after`. */
  variables?: Record<string, unknown>;
  /** The last sequence that you have. Without it, you get the rolls from now on. */
  after?: number | null;
  /** The WebSocket class, where there is no global one. On Node.js 20, that of the package ws. */
  webSocketImpl?: SocketClass;
  /** Ends the loop, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** How long the server may take to answer a handshake or a ping. The default is 10,000. */
  timeoutMs?: number;
  /** Called each time that a connection is made. */
  onConnected?: () => void;
  /** Called with the cause, each time that it is going to try again. */
  onRetry?: (cause: FollowError) => void;
}

export type Settings = ReturnType<typeof readOptions>;

/** Refuses what would otherwise fail late, or lose rolls in silence. */
export function readOptions(options: FollowOptions) {
  const { query, timeoutMs = 10_000 } = options;
  const globals = globalThis as { WebSocket?: SocketClass; location?: { href: string } };

  if (typeof query !== 'string') {
    throw badOption('query', 'query must be text: for a parsed document, pass print(document)');
  }
  const followsLog = /\$after\b/.test(query);
  if (!followsLog && !/\btableChanged\b/.test(query)) {
    throw badOption('query', 'query must take $after, as in rolled(afterSequence: $after)');
  }
  if (!options.token) throw badOption('token', "token must be a seat's token, or the API key");
  if (!(timeoutMs > 0 && timeoutMs <= 3_600_000)) {
    throw badOption('timeoutMs', 'timeoutMs must be above 0, and at most an hour');
  }

  const base = globals.location?.href;
  const url = URL.canParse(String(options.url), base) ? new URL(options.url, base) : undefined;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol)) {
    throw badOption('url', 'url must begin with http://, https://, ws:// or wss://');
  }
  url.hash = '';

  const webSocketImpl = options.webSocketImpl ?? globals.WebSocket;
  if (!webSocketImpl) {
    throw badOption('webSocketImpl', "there is no WebSocket: pass ws's as webSocketImpl");
  }
  return { ...options, url: url.href, webSocketImpl, timeoutMs, followsLog };
}
