import { CloseCode, createClient, type SubscribePayload } from 'graphql-ws/client';
import { FollowError } from './errors';
import type { Settings, Socket } from './options';

/** A reader that is this many events behind has its socket closed, so that memory stays flat. */
const MAX_WAITING = 1_000;

const MESSAGE_TOO_BIG = 1009;
/** After these, the same messages would be refused again. */
const REFUSALS: unknown[] = [
  MESSAGE_TOO_BIG,
  CloseCode.BadRequest,
  CloseCode.Unauthorized,
  CloseCode.Forbidden,
  CloseCode.SubprotocolNotAcceptable,
];

type Data = Record<string, unknown>;
type Errors = readonly { message: string; extensions?: Data }[];

export interface Listening extends Settings {
  signal: AbortSignal;
  /** Called when the server answers a ping. */
  onAlive: () => void;
}

/**
 * One subscription on a socket of its own. It gives all that arrived, and then throws what broke
 * it. It ends without an error only when its reader has fallen too far behind.
 */
export async function* listen(settings: Listening, payload: SubscribePayload) {
  const { signal } = settings;
  const waiting: Data[] = [];
  let end: { error?: Error } | undefined;
  let wake = () => {};

  function stop(error?: Error): void {
    if (end) return;
    end = { error };
    close();
    wake();
  }
  function take(data: Data): void {
    if (waiting.push(data) >= MAX_WAITING) stop();
    wake();
  }
  const abort = () => stop();

  signal.throwIfAborted();
  const close = open(settings, payload, take, stop);
  signal.addEventListener('abort', abort);
  try {
    for (;;) {
      signal.throwIfAborted();
      if (waiting.length > 0) yield waiting.shift()!;
      else if (end?.error) throw end.error;
      else if (end) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener('abort', abort);
    stop();
  }
}

/** Subscribes, and gives the function that closes the socket. */
function open(
  { url, token, seat, webSocketImpl, timeoutMs, onConnected, onAlive }: Listening,
  payload: SubscribePayload,
  onData: (data: Data) => void,
  onFailure: (error: Error) => void,
): () => void {
  let socket: Socket | undefined;
  let overdue: ReturnType<typeof setTimeout> | undefined;
  let isClosed = false;

  function awaitAnswer(): void {
    stopWaiting();
    if (isClosed) return;
    const message = `the server has not answered for ${timeoutMs} ms`;
    overdue = setTimeout(() => onFailure(new FollowError('CONNECTION_SILENT', message)), timeoutMs);
  }
  function stopWaiting(): void {
    clearTimeout(overdue);
    overdue = undefined;
  }
  const fail = (cause: unknown) =>
    onFailure(Array.isArray(cause) ? refusalOf(cause as Errors) : lossOf(cause as object));

  const unsubscribe = createClient({
    url,
    connectionParams: { authorization: `Bearer ${token}`, seat },
    // graphql-ws has no safe way to end a socket that is still connecting, so we keep hold of it.
    webSocketImpl: class extends webSocketImpl {
      constructor(address: string, protocol: string) {
        super(address, protocol);
        socket = this satisfies Socket;
      }
    },
    // Its own retry would send the first $after again.
    retryAttempts: 0,
    keepAlive: timeoutMs / 2,
    on: {
      connecting: awaitAnswer,
      connected: () => (stopWaiting(), onConnected?.()),
      ping: (wasReceived) => wasReceived || awaitAnswer(),
      pong: (wasReceived) => wasReceived && (stopWaiting(), onAlive()),
      // The pong may be queued behind many events, and each shows that the server is there.
      message: () => overdue && awaitAnswer(),
      // After a normal closure it would subscribe again by itself, whatever retryAttempts says.
      closed: fail,
    },
  }).subscribe(payload, {
    next: ({ data, errors }) => (errors ? fail(errors) : onData(data!)),
    error: fail,
    complete: () => fail({ reason: 'the server ended the subscription' }),
  });

  return () => {
    isClosed = true;
    stopWaiting();
    unsubscribe();
    if (socket?.terminate) socket.terminate();
    else socket?.close();
  };
}

function refusalOf([first]: Errors): FollowError {
  const { message, extensions } = first!;
  const code = (extensions?.code as string | undefined) ?? 'INTERNAL_SERVER_ERROR';
  return new FollowError(code, message, extensions);
}

/** From a socket's close event or error event. A browser says nothing in the second. */
function lossOf({ code, reason, message }: { code?: unknown; reason?: string; message?: string }) {
  const detail = reason || message || (typeof code === 'number' && `close code ${code}`);
  return REFUSALS.includes(code)
    ? new FollowError('BAD_REQUEST', `the server closed the socket: ${detail}`)
    : new FollowError('CONNECTION_LOST', `the connection failed${detail ? `: ${detail}` : ''}`);
}
